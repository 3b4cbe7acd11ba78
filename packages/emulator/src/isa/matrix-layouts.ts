/**
 * Where a wave keeps the elements of a matrix instruction's operands. Every layout only rearranges the bits of an element's
 * coordinates, so it is a list of which bit goes where.
 */

import type { ElementType, MatrixShape } from "./operation.ts";
import type { Target } from "./targets.ts";

/** `i` counts the rows of A, C and D, `j` the columns of B, C and D, `k` the products, and `b` the blocks. */
export type Axis = "i" | "j" | "k" | "b";

/** One bit of one coordinate, as in `k2`. */
export type IndexBit = `${Axis}${number}`;

export interface Layout {
  /** The bits of the lane's number, lowest first. */
  readonly lane: readonly IndexBit[];
  /** The bits of the element's number among those that the lane holds. They lie side by side in its registers. */
  readonly element: readonly IndexBit[];
  /** The bits from one element to the next. */
  readonly stride: number;
}

export interface Layouts {
  readonly a: Layout;
  readonly b: Layout;
  /** C and D are laid out alike. */
  readonly sums: Layout;
}

export const ELEMENT_BITS: Readonly<Record<ElementType, number>> = {
  f64: 64,
  f32: 32,
  xf32: 32,
  i32: 32,
  f16: 16,
  bf16: 16,
  fp8: 8,
  bf8: 8,
  i8: 8,
  u8: 8,
  i4: 4,
  u4: 4,
};

/** The bits of a coordinate that has so many values. */
export const bitsOf = (axis: Axis, count: number): IndexBit[] =>
  Array.from({ length: Math.log2(count) }, (_, bit): IndexBit => `${axis}${bit}`);

export const dwordsOf = ({ element, stride }: Layout): number =>
  Math.ceil((2 ** element.length * stride) / 32);

/** Rows, then blocks, then runs of products fill the 64 lanes. */
function cdna({ m, n, k, blocks, factors, result }: MatrixShape): Layouts {
  const [products, block] = [bitsOf("k", k), bitsOf("b", blocks)];
  const inLane = Math.log2((m * k * blocks) / 64);
  const factor = (across: IndexBit[]): Layout => ({
    lane: [...across, ...block, ...products.slice(inLane)],
    element: products.slice(0, inLane),
    stride: ELEMENT_BITS[factors[0]],
  });
  // A lane has its sums in runs of four rows, unless they are doubles.
  const [rows, columns] = [bitsOf("i", m), bitsOf("j", n)];
  const run = result === "f64" ? [] : rows.slice(0, 2);
  const rest = result === "f64" ? [...columns, ...block, ...rows] : [...columns, ...rows.slice(2), ...block];
  const sums = { lane: rest.slice(0, 6), element: [...run, ...rest.slice(6)], stride: ELEMENT_BITS[result] };
  return { a: factor(rows), b: factor(columns), sums };
}

const [ROWS, COLUMNS] = [bitsOf("i", 16), bitsOf("j", 16)];

/** Each group of 16 lanes has a copy of A and B, and uses its own for the rows of D that it holds. */
function rdna3({ k, factors }: MatrixShape, { waveSize }: Target): Layouts {
  const group = bitsOf("i", waveSize / 16);
  const factor = (across: IndexBit[]): Layout => ({
    lane: [...across, ...group],
    element: bitsOf("k", k),
    stride: ELEMENT_BITS[factors[0]],
  });
  const sums = { lane: [...COLUMNS, ...group], element: ROWS.slice(group.length), stride: 32 };
  return { a: factor(ROWS), b: factor(COLUMNS), sums };
}

/** By the size of a factor and the number of products: the bit that a wave32 has in its lanes, and the one that a wave64 adds. */
const RDNA4_LANE_BITS: Readonly<Record<string, readonly IndexBit[]>> = {
  "16 16": ["k2", "k3"],
  "8 16": ["k3", "k2"],
  "4 16": ["k3"],
  "4 32": ["k4", "k3"],
};

function rdna4({ k, factors, result }: MatrixShape, { waveSize }: Target): Layouts {
  const layout = (
    across: IndexBit[],
    along: IndexBit[],
    inLanes: readonly IndexBit[],
    stride: number,
  ): Layout => {
    const group = inLanes.slice(0, waveSize / 32);
    return { lane: [...across, ...group], element: along.filter((bit) => !group.includes(bit)), stride };
  };
  const bits = ELEMENT_BITS[factors[0]];
  const factor = (across: IndexBit[]) =>
    layout(across, bitsOf("k", k), RDNA4_LANE_BITS[`${bits} ${k}`] ?? [], bits);
  return {
    a: factor(ROWS),
    b: factor(COLUMNS),
    sums: layout(COLUMNS, ROWS, ["i3", "i2"], ELEMENT_BITS[result]),
  };
}

export function layoutsOf(shape: MatrixShape, target: Target): Layouts {
  if (target.generation === "gfx11") return rdna3(shape, target);
  return target.generation === "gfx12" ? rdna4(shape, target) : cdna(shape);
}
