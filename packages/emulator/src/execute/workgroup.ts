import { DWORD_RANGE, FAST_MEMORY, Field, rowOffset, Slot, Status, waveBytes } from "../layout.ts";
import { alignUp } from "../numbers.ts";
import type { Dim3, InitialScalar, Plan } from "./plan.ts";
import { Wave } from "./wave.ts";

/** Where a dispatch's resident workgroups are kept. Each seat has its waves, then its LDS. */
export interface Seating {
  readonly seats: number;
  readonly start: number;
  /** A device address. */
  readonly scratch: number;
  readonly scratchBytesPerWave: number;
  readonly isScratchHome: boolean;
}

/** Past the LDS is a row's worth of room, since rows are read whole. */
export function seatBytes({ wavesPerGroup, waveSize, ldsBytes }: Plan): number {
  return wavesPerGroup * waveBytes(waveSize) + alignUp(ldsBytes, 64) + 256;
}

/** The coordinates of item `index` of a box that is filled along x first. */
export function coordinates(index: number, [width, height]: Dim3): Dim3 {
  return [index % width, Math.floor(index / width) % height, Math.floor(index / width / height)];
}

/** The last workgroup along an axis may be cut short. */
export function sizeOfGroup({ grid, groupSize }: Plan, position: Dim3): Dim3 {
  const along = (axis: 0 | 1 | 2) => Math.min(groupSize[axis], grid[axis] - position[axis] * groupSize[axis]);
  return [along(0), along(1), along(2)];
}

/** A view of the workgroup in one seat. */
export class Workgroup {
  readonly waves: readonly Wave[];
  readonly #plan: Plan;
  readonly #seating: Seating;
  readonly #seat: number;
  readonly #lds: number;

  constructor(words: Uint32Array, plan: Plan, seating: Seating, seat: number) {
    const start = seating.start + seat * seatBytes(plan);
    const stride = waveBytes(plan.waveSize);
    this.waves = Array.from(
      { length: plan.wavesPerGroup },
      (_, index) => new Wave(words, start + index * stride),
    );
    this.#plan = plan;
    this.#seating = seating;
    this.#seat = seat;
    this.#lds = start + plan.wavesPerGroup * stride;
  }

  get hasEnded(): boolean {
    return this.waves.every((wave) => wave.status === Status.ended);
  }

  /** The waves that can run. A barrier holds one until every other that is still alive has arrived as often. */
  runnable(hostClock: number): Wave[] {
    const alive = this.waves.filter((wave) => wave.status !== Status.ended);
    // By differences, so that the counts may wrap.
    let fewest = alive[0]?.arrivals ?? 0;
    for (const { arrivals } of alive) if (((arrivals - fewest) | 0) < 0) fewest = arrivals;
    return alive.filter((wave) =>
      wave.status === Status.atBarrier ? wave.arrivals === fewest : !wave.isHeldAt(hostClock),
    );
  }

  /** Seats workgroup number `index` of the grid. */
  start(index: number): void {
    const plan = this.#plan;
    const position = coordinates(index, plan.groups);
    const size = sizeOfGroup(plan, position);
    const threads = size[0] * size[1] * size[2];
    this.waves.forEach((wave, number) => {
      const lanes = Math.min(threads - number * plan.waveSize, plan.waveSize);
      wave.status = lanes > 0 ? Status.ready : Status.ended;
      if (lanes <= 0) return;
      this.#place(wave, number, position);
      this.#setScalars(wave, number, position, Math.ceil(threads / plan.waveSize));
      this.#setThreadIds(wave, number, size);
      wave.set(Field.exec, 2 ** Math.min(lanes, 32) - 1);
      wave.set(Field.exec + 4, 2 ** Math.max(lanes - 32, 0) - 1);
    });
  }

  #scratchOffset(number: number): number {
    return (this.#seat * this.#plan.wavesPerGroup + number) * this.#seating.scratchBytesPerWave;
  }

  #place(wave: Wave, number: number, position: Dim3): void {
    const { isa, ldsBytes, stackBytes } = this.#plan;
    const { scratch, isScratchHome } = this.#seating;
    const ownScratch = scratch + this.#scratchOffset(number);
    wave.set(Field.isa, isa);
    wave.set(Field.lds, this.#lds);
    wave.set(Field.ldsSize, ldsBytes);
    wave.setWide(Field.scratchAddress, ownScratch);
    wave.set(Field.scratch, isScratchHome ? ownScratch - FAST_MEMORY : 0);
    wave.set(Field.scratchSize, stackBytes);
    wave.set(Field.fastScratchSize, isScratchHome ? stackBytes : 0);
    [...position, number].forEach((value, at) => {
      wave.set(Field.position + 4 * at, value);
    });
  }

  #setScalars(wave: Wave, number: number, [x, y, z]: Dim3, waveCount: number): void {
    const { scalars, entry, mode } = this.#plan;
    const { scratch } = this.#seating;
    const values: Record<Exclude<InitialScalar, number>, number> = {
      scratchLow: scratch % DWORD_RANGE,
      scratchHigh: Math.floor(scratch / DWORD_RANGE),
      scratchOffset: this.#scratchOffset(number),
      groupX: x,
      groupY: y,
      groupZ: z,
      groupInfo: (number === 0 ? 1 << 31 : 0) | (number << 20) | (number << 6) | waveCount,
    };
    scalars.forEach((value, slot) => {
      wave.set(4 * slot, typeof value === "number" ? value : values[value]);
    });
    // gfx12 finds its place in the grid here.
    wave.set(4 * (Slot.ttmp + 7), (y & 0xffff) | (z << 16));
    wave.set(4 * (Slot.ttmp + 8), number << 25);
    wave.set(4 * (Slot.ttmp + 9), x);
    wave.setWide(Field.flatScratch, scratch + values.scratchOffset);
    wave.setWide(Field.pc, entry);
    wave.setWide(Field.jumpedFrom, entry);
    wave.set(Field.mode, mode);
    wave.set(Field.scc, 0);
    wave.set(Field.arrivals, 0);
    wave.set(Field.mostArrivals, 0);
    wave.set(Field.callDepth, 0);
  }

  #setThreadIds(wave: Wave, number: number, size: Dim3): void {
    const { waveSize, threadIds, packsThreadIds } = this.#plan;
    let [x, y, z] = coordinates(number * waveSize, size);
    const [first, second, third] = [rowOffset(0, waveSize), rowOffset(1, waveSize), rowOffset(2, waveSize)];
    for (let at = 0; at < 4 * waveSize; at += 4) {
      if (packsThreadIds) {
        wave.set(first + at, x | (threadIds > 1 ? y << 10 : 0) | (threadIds > 2 ? z << 20 : 0));
      } else {
        wave.set(first + at, x);
        if (threadIds > 1) wave.set(second + at, y);
        if (threadIds > 2) wave.set(third + at, z);
      }
      if (++x < size[0]) continue;
      x = 0;
      if (++y < size[1]) continue;
      y = 0;
      z++;
    }
  }
}
