/** Converts between four lanes' values as memory holds them, one after another, and as registers do, a dword to a row. */

import { Int, type Scalar } from "../../values/index.ts";
import type { Effect } from "../../wasm/expression.ts";
import { type Instruction, i32, i32x4, i64, i64x2, shuffle, shuffleBytes } from "../../wasm/instructions.ts";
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

const byteOrder = (source: (byte: number) => number) =>
  mix(shuffleBytes(Array.from({ length: 16 }, (_, byte) => source(byte))));

/** The sizes of element that these functions take. */
export const canPack = (bytes: number): boolean => bytes !== 12;

/** The rows of four consecutive elements at `offset` past `pointer`. */
export function loadPacked(pointer: Scalar, offset: number, bytes: number, signed: boolean): Int[] {
  const vector = (index: number) => loadLanes(pointer, offset + 16 * index);
  if (bytes === 4) return [vector(0)];
  if (bytes === 16) return transpose([0, 1, 2, 3].map(vector));
  const first = vector(0);
  if (bytes === 8) {
    const second = vector(1);
    return [evens(first, second), odds(first, second)];
  }
  // Each element is repeated across its lane, and then shifted down from the top.
  const repeated = byteOrder((byte) => (byte >> 2) * bytes + (byte % bytes))(first, first);
  return [signed ? repeated.shrSigned(32 - 8 * bytes) : repeated.shr(32 - 8 * bytes)];
}

export function storePacked(pointer: Scalar, offset: number, bytes: number, rows: readonly Int[]): Effect[] {
  const [first, second] = rows as [Int, Int];
  if (bytes < 4) {
    const { node } = byteOrder((byte) => (4 * Math.floor(byte / bytes) + (byte % bytes)) % 16)(first, first);
    return [
      bytes === 1
        ? i32.store(offset, pointer.node, i32x4.extract(node, 0))
        : i64.store(offset, pointer.node, i64x2.extract(node, 0)),
    ];
  }
  const vectors =
    bytes === 4 ? [first] : bytes === 8 ? [zipLow(first, second), zipHigh(first, second)] : transpose(rows);
  return vectors.map((vector, index) => storeLanes(pointer, offset + 16 * index, vector));
}
