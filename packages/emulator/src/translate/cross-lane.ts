/** Instructions that move data between lanes, or between a lane and the scalar unit. */

import type { AluInstruction, Dpp, MemoryInstruction, Operand } from "../isa/index.ts";
import { Field, Hidden, rowBytes, rowOffset } from "../layout.ts";
import { Bool, Int, Scalar } from "../values/index.ts";
import { i32 } from "../wasm/instructions.ts";
import { type Context, NotEmulated } from "./context.ts";
import { forEachLane, load, loadLanes, store, storeLanes } from "./emit.ts";
import { assignScalar, readInt, readScalar, registerOf, required, writeVector } from "./operands.ts";

/** A source as other lanes hold it, and the lanes that may be written. */
export interface Exchange {
  readonly low: Int;
  readonly high: Int;
  readonly enabled: Bool;
}

type Bounds = Pick<Dpp, "boundControl" | "fetchInactive">;

const NO_LANE = 0xff;

export function rowAddress({ wave, waveSize }: Context, register: number): Scalar {
  return wave.add(rowOffset(register, waveSize));
}

/** Copies every lane, active or not. The registers must have been flushed. */
export function copyRow({ code, routines, waveSize }: Context, to: Scalar, from: Scalar): void {
  const copy = routines.call(`copy row ${waveSize}`, [to, from], (routine, [target, source]) => {
    for (let at = 0; at < rowBytes(waveSize); at += 16)
      routine.emit(storeLanes(target, at, loadLanes(source, at)));
  });
  code.emit(copy);
}

/** Sets a register aside, so that lanes can read each other's values while it is being overwritten. */
function snapshot(context: Context, register: number, into: number = Hidden.snapshots): (lane: Int) => Int {
  const { wave, waveSize, registers } = context;
  registers.flush();
  copyRow(context, rowAddress(context, into), rowAddress(context, register));
  return (lane) =>
    lane.map((from) => load(wave.add(from.and(waveSize - 1).shl(2)), rowOffset(into, waveSize)));
}

function isActive({ registers }: Context, lane: Int): Bool {
  const exec = registers.capture(registers.exec());
  return lane.map((which) => exec.shr(which).low.and(1)).ne(0);
}

/** A constant for each lane, where a negative one becomes {@link NO_LANE}. The registers must have been flushed. */
function laneConstants({ code, wave, registers }: Context, lanes: readonly number[]): Int {
  new Int32Array(Uint8Array.from(lanes, (lane) => (lane < 0 ? NO_LANE : lane)).buffer).forEach((four, at) => {
    code.emit(store(wave, Field.permutation + 4 * at, Scalar.of(four)));
  });
  return registers.laneId().map((lane) => new Scalar(i32.load8_u(Field.permutation, wave.add(lane).node)));
}

function exchange(context: Context, source: Operand, choose: () => Int, bounds: Bounds): Exchange {
  const readLow = snapshot(context, registerOf(source));
  const readHigh =
    source.dwords === 2 ? snapshot(context, registerOf(source) + 1, Hidden.snapshots + 1) : readLow;
  const from = choose();
  const inRange = from.ne(NO_LANE);
  const valid = bounds.fetchInactive ? inRange : inRange.and(isActive(context, from));
  return {
    low: valid.select(readLow(from), 0),
    high: valid.select(readHigh(from), 0),
    enabled: bounds.boundControl ? Bool.of(true) : valid,
  };
}

export function exchangeByDpp(context: Context, source: Operand, dpp: Dpp): Exchange {
  const { low, high, enabled } = exchange(context, source, () => laneConstants(context, dpp.lanes), dpp);
  return {
    low,
    high,
    enabled: enabled.and(context.registers.bitsOf(Scalar.of(dpp.writeMask, context.waveSize))),
  };
}

function permute(
  context: Context,
  to: Operand | undefined,
  from: Operand | undefined,
  choose: () => Int,
  bounds: Bounds,
) {
  const { low, enabled } = exchange(context, required(from), choose, bounds);
  writeVector(context, required(to), low, enabled);
}

/** Within rows of 16 lanes. `otherRow` is 16 to read from the neighbouring row. */
function permuteRows(otherRow: 0 | 16) {
  return (context: Context, { dst, src, permute: bounds }: AluInstruction) => {
    const choose = () => {
      const lane = context.registers.laneId();
      const first = readInt(context, required(src[1]));
      // Two scalars hold a nibble for each lane of a row. The `var` forms have a vector register instead.
      const column = src[2]
        ? lane.and(8).eq(0).select(first, readInt(context, src[2])).shr(lane.shl(2))
        : first;
      return Int.of(15).pickBits(column, lane.xor(otherRow));
    };
    permute(context, dst[0], src[0], choose, bounds ?? { boundControl: false, fetchInactive: false });
  };
}

function swap(context: Context, { dst, src }: AluInstruction): void {
  const [a, b] = [required(dst[0]), required(src[0])];
  const [oldA, oldB] = [readInt(context, a), readInt(context, b)];
  writeVector(context, a, oldB);
  writeVector(context, a.part ? { ...b, part: { ...a.part, shift: b.part?.shift ?? 0 } } : b, oldA);
}

export const crossLane: Readonly<Record<string, (context: Context, instruction: AluInstruction) => void>> = {
  v_readlane_b32(context, { dst, src }) {
    assignScalar(context, required(dst[0]), () =>
      context.registers.vectorLane(registerOf(required(src[0])), readScalar(context, required(src[1]))),
    );
  },
  v_readfirstlane_b32(context, { dst, src }) {
    const { registers } = context;
    // With no lane active, the count of zeros wraps around to lane 0, which is the one to read.
    assignScalar(context, required(dst[0]), () =>
      registers.vectorLane(registerOf(required(src[0])), registers.exec().trailingZeros()),
    );
  },
  v_writelane_b32(context, { dst, src }) {
    const { code, wave, waveSize, registers } = context;
    registers.flush();
    const lane = readScalar(context, required(src[1])).and(waveSize - 1);
    const row = rowOffset(registerOf(required(dst[0])), waveSize);
    code.emit(store(wave.add(lane.shl(2)), row, readScalar(context, required(src[0]))));
  },
  v_permlane16_b32: permuteRows(0),
  v_permlanex16_b32: permuteRows(16),
  v_permlane16_var_b32: permuteRows(0),
  v_permlanex16_var_b32: permuteRows(16),
  v_permlane64_b32(context, { dst, src }) {
    if (context.waveSize === 32) return;
    const otherHalf = () => context.registers.laneId().xor(32);
    permute(context, dst[0], src[0], otherHalf, { boundControl: true, fetchInactive: true });
  },
  v_swap_b32: swap,
  v_swap_b16: swap,
};

/** The lane that `ds_swizzle_b32` has `lane` read. Its offset holds the pattern. */
function swizzled(pattern: number, lane: number): number {
  const [and, or, xor] = [pattern & 31, (pattern >> 5) & 31, (pattern >> 10) & 31];
  const half = lane & 32;
  if (pattern >= 0xe000) throw new NotEmulated("is not emulated in its FFT mode");
  if (pattern >= 0xc000) return half | (lane & and) | ((lane + (pattern & 0x400 ? -or : or)) & 31 & ~and);
  if (pattern >= 0x8000) return (lane & ~3) | ((pattern >> (2 * (lane & 3))) & 3);
  return half | (((lane & and) | or) ^ xor);
}

/** The lanes that one lane can reach through LDS: gfx10 and gfx11 keep the halves of a wave64 apart. */
function reach({ generation, waveSize }: Context): number {
  return generation === "gfx10.3" || generation === "gfx11" ? 32 : waveSize;
}

const inactiveReadsZero: Bounds = { boundControl: true, fetchInactive: false };

function pull(bounds: Bounds) {
  return (context: Context, { dst, data, address, offset }: MemoryInstruction) => {
    const choose = () => {
      const index = readInt(context, required(address)).add(offset).shr(2);
      return Int.of(reach(context) - 1).pickBits(index, context.registers.laneId());
    };
    permute(context, dst, data[0], choose, bounds);
  };
}

export const crossbar: Readonly<Record<string, (context: Context, instruction: MemoryInstruction) => void>> =
  {
    ds_swizzle_b32(context, { dst, data, address, offset }) {
      const lanes = Array.from({ length: context.waveSize }, (_, lane) => swizzled(offset & 0xffff, lane));
      permute(context, dst, data[0] ?? address, () => laneConstants(context, lanes), inactiveReadsZero);
    },
    ds_bpermute_b32: pull(inactiveReadsZero),
    ds_bpermute_fi_b32: pull({ boundControl: true, fetchInactive: true }),
    ds_permute_b32(context, { dst, data, address, offset }) {
      const { code, wave, waveSize, registers } = context;
      const received = rowOffset(Hidden.data, waveSize);
      registers.flush();
      for (let at = 0; at < rowBytes(waveSize); at += 16)
        code.emit(storeLanes(wave, received + at, Int.of(0)));
      const send = (lane: Scalar) => {
        const index = registers
          .vectorLane(registerOf(required(address)), lane)
          .add(offset)
          .shr(2);
        const to = index.and(reach(context) - 1).or(lane.and(-reach(context)));
        code.emit(
          store(wave.add(to.shl(2)), received, registers.vectorLane(registerOf(required(data[0])), lane)),
        );
      };
      code.if(registers.exec().ne(0).node, () => forEachLane(code, registers.exec(), send));
      writeVector(context, required(dst), registers.vector(Hidden.data));
    },
  };
