/** What the hardware only approximates. These results are at least as close as the manuals promise. */

import { type Double, type Floating, hostFunction } from "../../values/index.ts";
import type { Family, VectorMeaning } from "../vocabulary.ts";
import { round } from "./exact.ts";
import { biasedExponent, DOUBLE, SINGLE } from "./formats.ts";
import { FLUSHING, type FloatOperations, FloatUnit, floatFamily } from "./unit.ts";

type Approximation = <T extends Floating<T>>(value: T, unit: FloatUnit<T>) => T;

const inAnyMode =
  (compute: Approximation): FloatOperations[string] =>
  (unit) =>
    compute(unit.source(0), unit);

/** In single precision these flush denormals, whatever the mode. */
function approximate(compute: Approximation): FloatOperations[string] {
  return (unit) => {
    if (unit.format.precision !== SINGLE.precision) return compute(unit.source(0), unit);
    const flushing = unit.with(FLUSHING);
    return flushing.rounded(compute(flushing.source(0), flushing));
  };
}

const viaDouble =
  (compute: (value: Double) => Double): Approximation =>
  (value, { format: { carrier } }) =>
    carrier.fromDouble(compute(carrier.toDouble(value)));

const onHost = (name: string, compute: (value: number) => number) =>
  viaDouble(hostFunction(name, ["double"], "double", compute));

/** Any infinity that comes of a finite number counts as an overflow, even the logarithm of zero. */
const saturating = (compute: Approximation) =>
  approximate((value, unit) =>
    unit.saturated(compute(value, unit), value.abs().lt(Number.POSITIVE_INFINITY)),
  );

/** The angle is in turns. Reducing it first, which is exact, keeps the zeros where they belong. */
function sine(turns: number): number {
  if (turns === 0) return turns;
  const angle = turns - Math.round(turns);
  return Math.sin(2 * Math.PI * (Math.abs(angle) > 0.25 ? Math.sign(angle) / 2 - angle : angle));
}

const cosine = (turns: number): number => sine(0.25 - Math.abs(turns - Math.round(turns)));

const reciprocal = approximate((value, unit) => unit.constant(1).div(value));
const exp = saturating(onHost("exp2", (value) => 2 ** value));
const log = saturating(onHost("log2", Math.log2));

const APPROXIMATIONS: FloatOperations = {
  rcp: reciprocal,
  rcp_iflag: reciprocal,
  sqrt: approximate((value) => value.sqrt()),
  rsq: approximate(viaDouble((value) => DOUBLE.carrier.of(1).div(value.sqrt()))),
  exp,
  exp_dx9_zero: exp,
  log,
  log_dx9_zero: log,
  sin: inAnyMode(onHost("sine", sine)),
  cos: inAnyMode(onHost("cosine", cosine)),
};

export const transcendental = floatFamily(APPROXIMATIONS);

/** How much of 2/π the hardware holds. */
const FRACTION_BITS = 1201;
let twoOverPi: bigint | undefined;

/** By Machin's formula, π = 16 atan(1/5) - 4 atan(1/239), in fixed point with bits to spare. */
function computeTwoOverPi(): bigint {
  const one = 1n << BigInt(FRACTION_BITS + 64);
  const arccot = (x: bigint): bigint => {
    let sum = 0n;
    for (let power = one / x, n = 1n; power !== 0n; power /= -x * x, n += 2n) sum += power / n;
    return sum;
  };
  return ((2n * one) << BigInt(FRACTION_BITS)) / (16n * arccot(5n) - 4n * arccot(239n));
}

/** The 53 bits of 2/π that matter most, second most and so on when reducing an angle with this exponent. */
const segmentOfTwoOverPi = hostFunction("two over pi", ["int", "int"], "double", (biased, segment) => {
  twoOverPi ??= computeTwoOverPi();
  const end = 53 * ((segment & 31) + 1) + Math.max(biased - 1077, 0);
  const integer = BigInt.asUintN(53, twoOverPi >> BigInt(FRACTION_BITS - end));
  return round({ integer, exponent: (biased >= 1968 ? 128 : 0) - end }, DOUBLE, "zero");
});

export const angleReduction: Family<VectorMeaning> = {
  v_trig_preop_f64: (op) => {
    const unit = new FloatUnit(DOUBLE, op);
    return unit.result(segmentOfTwoOverPi(biasedExponent(DOUBLE.carrier, unit.source(0)), op.int(1)));
  },
};
