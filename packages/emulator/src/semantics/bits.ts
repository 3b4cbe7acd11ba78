/** Bit fields, bit counts and byte shuffles in the vector unit. */

import { Int } from "../values/index.ts";
import { binary, type Family, int, ternary, unary, type VectorMeaning, vector } from "./vocabulary.ts";

const EACH_BYTE = 0x01010101;

function lowBits(count: Int): Int {
  return count.constant === undefined ? Int.of(1).shl(count).sub(1) : Int.of(2 ** (count.constant & 31) - 1);
}

function signedField(value: Int, offset: Int, width: Int): Int {
  const field = value.shrSigned(offset);
  if (width.constant !== undefined && width.constant & 31) return field.fieldSigned(0, width.constant & 31);
  const mask = lowBits(width);
  const sign = mask.andNot(mask.shr(1));
  return field.and(mask).xor(sign).sub(sign);
}

/** The low dword of `high:low >> count`. */
export function funnelShift(high: Int, low: Int, count: Int): Int {
  if (count.constant === undefined) return low.shr(count).or(high.shl(1).shl(count.not()));
  return count.constant & 31 ? low.shr(count).or(high.shl(32 - (count.constant & 31))) : low;
}

function reverse(value: Int): Int {
  const swap = (bits: Int, mask: number, by: number) => bits.shr(by).and(mask).or(bits.and(mask).shl(by));
  return swap(swap(swap(value.pickBytes(0x00010203), 0x0f0f0f0f, 4), 0x33333333, 2), 0x55555555, 1);
}

/** All ones in each byte whose bit number `bit` is set. */
function byteMask(value: Int, bit: number): Int {
  const flags = value.shr(bit).and(EACH_BYTE);
  return flags.shl(8).sub(flags);
}

/** Selectors 0 to 7 pick a byte, 8 to 11 the sign of an odd byte, 12 gives zero, and the rest all ones. */
function permute(high: Int, low: Int, selectors: Int): Int {
  const bytes = byteMask(selectors, 2).pickBits(high.pickBytes(selectors), low.pickBytes(selectors));
  if (selectors.constant !== undefined && (selectors.constant & 0xf8f8f8f8) === 0) return bytes;
  const atLeast = (limit: number) =>
    byteMask(
      selectors
        .and(0x7f * EACH_BYTE)
        .add((0x80 - limit) * EACH_BYTE)
        .or(selectors),
      7,
    );
  const oddBytes = Int.of(0xffff).pickBits(low.pickBytes(0x0301), high.pickBytes(0x03010000));
  const signs = byteMask(oddBytes, 7).pickBytes(selectors);
  return atLeast(12).pickBits(atLeast(13), atLeast(8).pickBits(signs, bytes));
}

/** -1 if there is no bit to find. */
const firstOne = (value: Int, from: "leadingZeros" | "trailingZeros") =>
  value.map((lane) => lane[from]()).or(value.eq(0).bits);

/** Looks each bit of the result up in a table, by that bit of each source. The first source is the most significant. */
function lookUpBits(table: number, [first, ...rest]: readonly Int[]): Int {
  if (!first) return Int.of(-(table & 1));
  const entries = 2 ** rest.length;
  const [low, high] = [table % 2 ** entries, table >> entries];
  return low === high ? lookUpBits(low, rest) : first.pickBits(lookUpBits(high, rest), lookUpBits(low, rest));
}

const byTruthTable = vector([int, int, int], (a, b, c, op) =>
  lookUpBits(op.instruction.truthTable ?? 0, [a, b, c]),
);

export const bits: Family<VectorMeaning> = {
  v_bfe_u32: ternary((value, offset, width) => value.shr(offset).and(lowBits(width))),
  v_bfe_i32: ternary(signedField),
  v_bfi_b32: ternary((mask, ones, zeros) => mask.pickBits(ones, zeros)),
  v_bfm_b32: binary((width, offset) => lowBits(width).shl(offset)),
  v_bfrev_b32: unary(reverse),
  v_alignbit_b32: ternary(funnelShift),
  v_alignbyte_b32: ternary((high, low, bytes) =>
    funnelShift(high, low, bytes.constant === undefined ? bytes.shl(3) : Int.of(bytes.constant << 3)),
  ),
  v_bitop3_b32: byTruthTable,
  v_bitop3_b16: byTruthTable,
  // This is one step of a linear feedback shift register.
  v_prng_b32: unary((state) => state.shl(1).xor(state.shrSigned(31).and(197))),
  v_perm_b32: ternary(permute),
  v_bcnt_u32_b32: binary((value, start) => value.countOnes().add(start)),
  v_clz_i32_u32: unary((value) => firstOne(value, "leadingZeros")),
  v_ctz_i32_b32: unary((value) => firstOne(value, "trailingZeros")),
  v_cls_i32: unary((value) => firstOne(value.xor(value.shrSigned(31)), "leadingZeros")),
};
