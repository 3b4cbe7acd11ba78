/** Whole-wave operations that move data between lanes, or between a lane and the scalar unit. */

import type { Dpp } from "../isa/index.ts";
import { Bool, Int } from "../values/index.ts";
import { type Family, NotEmulated, type WaveMeaning, type WaveOperation } from "./vocabulary.ts";

type Bounds = Pick<Dpp, "boundControl" | "fetchInactive">;

const NO_LANE = 0xff;
const INACTIVE_READS_ZERO: Bounds = { boundControl: true, fetchInactive: false };
const ANY_LANE: Bounds = { boundControl: true, fetchInactive: true };

/** Each lane reads a source from lane `from`, or from none if that is {@link NO_LANE}. */
function pull(op: WaveOperation, source: number, from: Int, bounds: Bounds) {
  const inRange = from.ne(NO_LANE);
  const valid = bounds.fetchInactive ? inRange : inRange.and(op.isActive(from));
  const length = op.instruction.src[source]?.dwords ?? 1;
  return {
    dwords: Array.from({ length }, (_, dword) => valid.select(op.across(source, dword)(from), 0)),
    enabled: bounds.boundControl ? Bool.of(true) : valid,
  };
}

/** The first source of a lane-wise instruction that has DPP, and the lanes that its bounds let it write. */
export function pullByDpp(op: WaveOperation, dpp: Dpp): { dwords: Int[]; enabled: Bool } {
  return pull(op, 0, op.perLane(dpp.lanes.map((lane) => (lane < 0 ? NO_LANE : lane))), dpp);
}

/** Permutes within rows of 16 lanes. `otherRow` is 16 to read from the neighbouring row. */
function permuteRows(otherRow: 0 | 16): WaveMeaning {
  return (op) => {
    const { src, permute = ANY_LANE } = op.instruction;
    const lane = op.laneId();
    // Two scalars hold a nibble for each lane of a row. The `var` forms have a vector register instead.
    const column = src[2] ? lane.and(8).eq(0).select(op.int(1), op.int(2)).shr(lane.shl(2)) : op.int(1);
    return pull(op, 0, Int.of(15).pickBits(column, lane.xor(otherRow)), permute);
  };
}

/** Exchanges the odd groups of so many lanes in the destination with the even groups of the source. */
function swapGroups(lanes: 16 | 32): WaveMeaning {
  return (op) => {
    const isOdd = op.laneId().and(lanes).ne(0);
    const swapped = (own: number, other: number, where: Bool) => {
      const { dwords, enabled } = pull(op, other, op.laneId().xor(lanes), op.instruction.permute ?? ANY_LANE);
      return where.and(enabled).select(dwords[0] as Int, op.int(own));
    };
    return { dwords: [swapped(1, 0, isOdd), swapped(0, 1, isOdd.not())] };
  };
}

/** The lane that `ds_swizzle_b32` has `lane` read, by the modes in the manuals' "DS_SWIZZLE_B32 Details". */
function swizzled(pattern: number, lane: number): number {
  const Mode = { quad: 0x8000, rotate: 0xc000, fft: 0xe000 };
  const [and, or, xor] = [pattern & 31, (pattern >> 5) & 31, (pattern >> 10) & 31];
  const half = lane & 32;
  if (pattern >= Mode.fft) throw new NotEmulated("is not emulated in its FFT mode");
  if (pattern >= Mode.rotate) return half | (lane & and) | ((lane + (xor & 1 ? -or : or)) & 31 & ~and);
  if (pattern >= Mode.quad) return (lane & ~3) | ((pattern >> (2 * (lane & 3))) & 3);
  return half | (((lane & and) | or) ^ xor);
}

/** How many lanes can reach each other through LDS. */
const reach = ({ traits, waveSize }: WaveOperation) => Math.min(traits.crossbarLanes, waveSize);

/** The sources are a byte address that names a lane, the data, and an offset. */
function pullByAddress(bounds: Bounds): WaveMeaning {
  return (op) => {
    const index = op.int(0).add(op.int(2)).shr(2);
    return pull(op, 1, Int.of(reach(op) - 1).pickBits(index, op.laneId()), bounds);
  };
}

export const crossLane: Family<WaveMeaning> = {
  v_readlane_b32: (op) => ({ scalar: op.inLane(0, op.scalar(1)) }),
  // With no lane active, the count of zeros wraps around to lane 0, which is the one to read.
  v_readfirstlane_b32: (op) => ({ scalar: op.inLane(0, op.exec().trailingZeros()) }),
  v_writelane_b32: (op) => ({ lane: op.scalar(1), value: op.scalar(0) }),

  v_permlane16_b32: permuteRows(0),
  v_permlanex16_b32: permuteRows(16),
  v_permlane16_var_b32: permuteRows(0),
  v_permlanex16_var_b32: permuteRows(16),
  v_permlane16_swap_b32: swapGroups(16),
  v_permlane32_swap_b32: swapGroups(32),
  v_permlane64_b32: (op) =>
    op.waveSize === 32 ? { dwords: [] } : pull(op, 0, op.laneId().xor(32), ANY_LANE),

  ds_swizzle_b32(op) {
    const pattern = op.scalar(1).constant ?? 0;
    const lanes = Array.from({ length: op.waveSize }, (_, lane) => swizzled(pattern, lane));
    return pull(op, 0, op.perLane(lanes), INACTIVE_READS_ZERO);
  },
  ds_bpermute_b32: pullByAddress(INACTIVE_READS_ZERO),
  ds_bpermute_fi_b32: pullByAddress(ANY_LANE),
  ds_permute_b32(op) {
    const received = op.send(1, (sender) => {
      const index = op.inLane(0, sender).add(op.scalar(2)).shr(2);
      return index.and(reach(op) - 1).or(sender.and(-reach(op)));
    });
    return { dwords: [received] };
  },
};
