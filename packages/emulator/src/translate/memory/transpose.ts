/** Converts between four lanes' values as memory holds them, one after another, and as registers do, a dword to a row. */

import { Int, type Scalar } from "../../values/index.ts";
import type { Effect } from "../../wasm/expression.ts";
import {
  type Instruction,
  i8x16,
  i16x8,
  i32,
  i32x4,
  i64,
  i64x2,
  shuffle,
  v128,
} from "../../wasm/instructions.ts";
import { loadLanes, storeLanes } from "../emit.ts";

const mix = (how: Instruction) => (a: Int, b: Int) => new Int(how(a.node, b.node));
const evens = mix(shuffle(0, 2, 4, 6));
const odds = mix(shuffle(1, 3, 5, 7));
const zipLow = mix(shuffle(0, 4, 1, 5));
const zipHigh = mix(shuffle(2, 6, 3, 7));
const lowHalves = mix(shuffle(0, 1, 4, 5));
const highHalves = mix(shuffle(2, 3, 6, 7));

/** Four vectors of four dwords. Doing this twice changes nothing. */
export function transpose(vectors: readonly Int[]): Int[] {
  const [a, b, c, d] = vectors as [Int, Int, Int, Int];
  const [ab, cd, highAb, highCd] = [zipLow(a, b), zipLow(c, d), zipHigh(a, b), zipHigh(c, d)];
  return [lowHalves(ab, cd), highHalves(ab, cd), lowHalves(highAb, highCd), highHalves(highAb, highCd)];
}

/** The sizes of element that these functions take. */
export const canPack = (bytes: number): boolean => bytes !== 12;

/** The rows of four consecutive elements at `offset` past `pointer`. */
export function loadPacked(pointer: Scalar, offset: number, bytes: number, signed: boolean): Int[] {
  const vector = (index: number) => loadLanes(pointer, offset + 16 * index);
  if (bytes === 4) return [vector(0)];
  if (bytes === 16) return transpose([0, 1, 2, 3].map(vector));
  if (bytes === 8) {
    const [first, second] = [vector(0), vector(1)];
    return [evens(first, second), odds(first, second)];
  }
  const sign = signed ? "s" : "u";
  if (bytes === 2) return [new Int(v128[`load16x4_${sign}`](offset, pointer.node))];
  return [new Int(i32x4[`extend_low_${sign}`](v128[`load8x8_${sign}`](offset, pointer.node)))];
}

export function storePacked(pointer: Scalar, offset: number, bytes: number, rows: readonly Int[]): Effect[] {
  const [first, second] = rows as [Int, Int];
  if (bytes < 4) {
    // Narrowing saturates, so the bits that are not stored are cleared first.
    const { node } = first.field(0, 8 * bytes);
    const halves = i16x8.narrow_u(node, node);
    if (bytes === 2) return [i64.store(offset, pointer.node, i64x2.extract(halves, 0))];
    return [i32.store(offset, pointer.node, i32x4.extract(i8x16.narrow_u(halves, halves), 0))];
  }
  const vectors =
    bytes === 4 ? [first] : bytes === 8 ? [zipLow(first, second), zipHigh(first, second)] : transpose(rows);
  return vectors.map((vector, index) => storeLanes(pointer, offset + 16 * index, vector));
}
