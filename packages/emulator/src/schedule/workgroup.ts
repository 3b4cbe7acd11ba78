import type { Core } from "../execute/core.ts";
import type { Plan } from "../execute/plan.ts";
import { Wave } from "../execute/wave.ts";
import { coordinates, type Dim3, dim3 } from "../grid.ts";
import { FAST_MEMORY, Field, Status, waveBytes } from "../layout.ts";
import { Header, type Residency, slotBytes } from "./residency.ts";
import { GridTtmp } from "./start-code.ts";
import { QUANTUM, SWITCH_COST, type TurnCode, TurnEnd, turnCodeFor } from "./turn-code.ts";

/** gfx12 keeps a wave's number from this bit of its register up. */
const WAVE_NUMBER_SHIFT = 25;

/** What a turn has done. */
export interface Turn {
  /** The work counts instructions. */
  readonly work: number;
  readonly finishedGroups: number;
  /** Whether the slot is left without a workgroup. */
  readonly isEmpty: boolean;
  /** Whether any wave did more than go back to sleep. */
  readonly wasAwake: boolean;
}

/** One thread's view of the workgroup in one slot. Only the thread that has claimed the slot may change it. */
export class Workgroup {
  readonly waves: readonly Wave[];
  /** Where its LDS is in the fast memory. */
  readonly lds: number;
  readonly #core: Core;
  readonly #code: TurnCode;
  readonly #plan: Plan;
  readonly #residency: Residency;
  readonly #slot: number;
  readonly #address: number;
  #hasPlacedWaves = false;

  constructor(core: Core, plan: Plan, residency: Residency, slot: number) {
    this.#address = residency.firstSlot + slot * slotBytes(plan);
    const waveAt = (number: number) => this.#address + Header.bytes + number * waveBytes(plan.waveSize);
    this.waves = Array.from(
      { length: plan.wavesPerGroup },
      (_, number) => new Wave(core.memory.words, waveAt(number)),
    );
    this.lds = waveAt(plan.wavesPerGroup);
    this.#core = core;
    this.#code = turnCodeFor(core);
    this.#plan = plan;
    this.#residency = residency;
    this.#slot = slot;
  }

  get position(): Dim3 {
    return dim3((axis) => this.#get(Header.position + 4 * axis));
  }

  get livingWaves(): Wave[] {
    return this.waves.filter((wave) => wave.status !== Status.ended);
  }

  /** Puts workgroup number `index` of the grid in the slot. */
  start(index: number): void {
    if (!this.#hasPlacedWaves) this.#placeWaves();
    coordinates(index, this.#plan.groups).forEach((at, axis) => {
      this.#set(Header.position + 4 * axis, at);
    });
    this.#code.start(this.#address);
  }

  /** Lets go the waves whose stores to a mailbox the host has had the time to see. */
  releaseHeldWaves(hostClock: number): void {
    for (const wave of this.waves) {
      if (wave.status === Status.waitingForHost && !wave.isHeldAt(hostClock)) wave.status = Status.ready;
    }
  }

  /** The waves that can run. A barrier holds one until every other that is still alive has arrived as often. */
  runnableWaves(): Wave[] {
    this.#code.passBarrier(this.#address);
    return this.waves.filter(({ status }) => status === Status.ready || status === Status.sleeping);
  }

  /**
   * Runs the workgroup for about `turnWork` instructions. If it finishes, up to `followers` more take its place in
   * turn. `attend` hears of each wave that left WebAssembly, and returns false to end the turn.
   */
  runTurn(turnWork: number, followers: number, attend: (wave: Wave) => boolean): Turn {
    this.#set(Header.remaining, followers);
    this.#set(Header.finished, 0);
    this.#set(Header.work, 0);
    this.#set(Header.workLimit, turnWork);
    this.#set(Header.wasAwake, 0);
    let end = this.#runFrom(this.#address + Header.bytes, turnWork);
    while (end === TurnEnd.interrupted) {
      const wave = this.#running;
      let work = QUANTUM - wave.fuel + SWITCH_COST;
      if (wave.status === Status.untranslated) work += this.#core.run(wave, wave.fuel);
      this.#set(Header.work, this.#get(Header.work) + work);
      if (!wave.isResting) this.#set(Header.wasAwake, 1);
      const next = wave.address + waveBytes(this.#plan.waveSize);
      end = attend(wave) ? this.#runFrom(next, turnWork) : TurnEnd.occupied;
    }
    return {
      work: this.#get(Header.work),
      finishedGroups: this.#get(Header.finished),
      isEmpty: end === TurnEnd.empty,
      wasAwake: this.#get(Header.wasAwake) !== 0,
    };
  }

  #runFrom(firstWave: number, turnWork: number): TurnEnd {
    try {
      return this.#code.run(this.#address, firstWave, turnWork);
    } catch (error) {
      const wave = this.#running;
      wave.status = this.#core.recover(wave, error);
      return TurnEnd.interrupted;
    }
  }

  get #running(): Wave {
    return new Wave(this.#core.memory.words, this.#get(Header.running));
  }

  /** Writes the fields that are the same for every workgroup that the slot will hold. */
  #placeWaves(): void {
    const { ldsBytes, stackBytes, wavesPerGroup } = this.#plan;
    const { templates, scratch, scratchBytesPerWave, hasFastScratch } = this.#residency;
    this.#set(Header.templates, templates);
    this.waves.forEach((wave, number) => {
      const ownScratch = scratch + (this.#slot * wavesPerGroup + number) * scratchBytesPerWave;
      wave.set(Field.lds, this.lds);
      wave.set(Field.ldsSize, ldsBytes);
      wave.setWide(Field.scratchAddress, ownScratch);
      wave.set(Field.scratch, hasFastScratch ? ownScratch - FAST_MEMORY : 0);
      wave.set(Field.scratchSize, stackBytes);
      wave.set(Field.fastScratchSize, hasFastScratch ? stackBytes : 0);
      wave.set(Field.position + 12, number);
      wave.set(GridTtmp.waveNumber, number << WAVE_NUMBER_SHIFT);
    });
    this.#hasPlacedWaves = true;
  }

  #get(field: number): number {
    return this.#core.memory.words[(this.#address + field) >>> 2] as number;
  }

  #set(field: number, value: number): void {
    this.#core.memory.words[(this.#address + field) >>> 2] = value;
  }
}
