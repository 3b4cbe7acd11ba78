/** Vector comparisons of integers and floats, and `v_cmp_class`. */

import { Bool, type Floating, type Int, type Long } from "../values/index.ts";
import { inFormat, WIDTHS, type Width } from "./float/unit.ts";
import { type Family, familyOf, type VectorMeaning, type VectorOperation } from "./vocabulary.ts";

/** Two operands in some order, which may be no order at all if they are floats. */
interface Ordered {
  less(): Bool;
  greater(): Bool;
  equal(): Bool;
  lessOrEqual(): Bool;
  greaterOrEqual(): Bool;
}

type Relation = (operands: Ordered) => Bool;

const RELATIONS = {
  f: () => Bool.of(false),
  lt: (operands) => operands.less(),
  eq: (operands) => operands.equal(),
  le: (operands) => operands.lessOrEqual(),
  gt: (operands) => operands.greater(),
  lg: (operands) => operands.less().or(operands.greater()),
  ge: (operands) => operands.greaterOrEqual(),
  o: (operands) => operands.less().or(operands.greaterOrEqual()),
} satisfies Family<Relation>;

/** Every other relation is the opposite of one above. */
const OPPOSITES = {
  t: "f",
  u: "o",
  ne: "eq",
  neq: "eq",
  nlt: "lt",
  nle: "le",
  ngt: "gt",
  nlg: "lg",
  nge: "ge",
} as const;

function allRelations(): [name: string, relation: Relation][] {
  const opposites = Object.entries(OPPOSITES).map(([name, of]): [string, Relation] => [
    name,
    (operands) => RELATIONS[of](operands).not(),
  ]);
  return [...Object.entries(RELATIONS), ...opposites];
}

function totally<T extends { eq(other: T): Bool }>(a: T, b: T, less: (a: T, b: T) => Bool): Ordered {
  return {
    less: () => less(a, b),
    greater: () => less(b, a),
    equal: () => a.eq(b),
    lessOrEqual: () => less(b, a).not(),
    greaterOrEqual: () => less(a, b).not(),
  };
}

function partially<T extends Floating<T>>(a: T, b: T): Ordered {
  return {
    less: () => a.lt(b),
    greater: () => a.gt(b),
    equal: () => a.eq(b),
    lessOrEqual: () => a.le(b),
    greaterOrEqual: () => a.ge(b),
  };
}

function integers(op: VectorOperation, isSigned: boolean, bits: Width): Ordered {
  if (bits === 64)
    return totally<Long>(op.long(0), op.long(1), (a, b) => (isSigned ? a.ltSigned(b) : a.lt(b)));
  const read = (source: number) => op.int(source).shl(bits === 16 ? 16 : 0);
  return totally<Int>(read(0), read(1), (a, b) => (isSigned ? a.ltSigned(b) : a.lt(b)));
}

/** The bit of the second source that stands for the first one's class: NaNs, then from -∞ up to +∞. */
function classify(bits: Width): VectorMeaning {
  const exponentBits = bits === 16 ? 5 : bits === 32 ? 8 : 11;
  const smallestNormal = 2 ** (31 - exponentBits);
  const infinity = 2 ** 31 - smallestNormal;
  return (op) => {
    // A double's low dword only matters for being zero or not, which one bit can say.
    const word =
      bits === 64 ? op.long(0).high.or(op.long(0).low.min(1)) : op.int(0).shl(bits === 16 ? 16 : 0);
    const magnitude = word.and(0x7fffffff);
    const bySign = (negative: number, positive: number) =>
      word.ltSigned(0).select(1 << negative, 1 << positive);
    const finite = magnitude
      .lt(smallestNormal)
      .select(magnitude.eq(0).select(bySign(5, 6), bySign(4, 7)), bySign(3, 8));
    const nan = magnitude.lt(infinity + smallestNormal / 2).select(1 << 0, 1 << 1);
    const other = magnitude.eq(infinity).select(bySign(2, 9), nan);
    return magnitude.lt(infinity).select(finite, other).and(op.int(1)).ne(0);
  };
}

export const compare = (): Family<VectorMeaning> =>
  familyOf(WIDTHS, (bits) => ({
    [`v_cmp_class_f${bits}`]: classify(bits),
    ...familyOf(
      allRelations(),
      ([name, relation]): Family<VectorMeaning> => ({
        [`v_cmp_${name}_i${bits}`]: (op) => relation(integers(op, true, bits)),
        [`v_cmp_${name}_u${bits}`]: (op) => relation(integers(op, false, bits)),
        [`v_cmp_${name}_f${bits}`]: inFormat(bits, (unit) =>
          relation(partially(unit.source(0), unit.source(1))),
        ),
      }),
    ),
  }));
