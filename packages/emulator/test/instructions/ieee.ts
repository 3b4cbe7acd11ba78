/**
 * IEEE 754 by its definition. A finite value is an exact fraction, and rounding searches the format's bit
 * patterns, which are in order, for its neighbours.
 */
import { abs, unsigned } from "./bigint.ts";
import { combinations, randomBits } from "./cases.ts";

export const NAN = "NaN";

export const times = (a, b) => ({ n: a.n * b.n, d: a.d * b.d, isNegative: a.isNegative !== b.isNegative });
export const over = (a, b) => times(a, { ...b, n: b.d, d: b.n });
export const negated = (a) => ({ ...a, isNegative: !a.isNegative });
export const integer = (value) => ({ n: abs(value), d: 1n, isNegative: value < 0n });
export const powerOfTwo = (exponent) =>
  exponent < 0n ? over(integer(1n), integer(1n << -exponent)) : integer(1n << exponent);

/** Infinity has a zero below the line, and a NaN above it as well. */
export const isInfinite = ({ n, d }) => d === 0n && n !== 0n;
export const isNotANumber = ({ n, d }) => d === 0n && n === 0n;
const numerator = ({ n, isNegative }) => (isNegative ? -n : n);

export function plus(a, b, rounding = "nearest") {
  if (isInfinite(a) && isInfinite(b) && a.isNegative === b.isNegative) return a;
  const n = numerator(a) * b.d + numerator(b) * a.d;
  const zeroIsNegative = a.isNegative === b.isNegative ? a.isNegative : rounding === "down";
  return { n: abs(n), d: a.d * b.d, isNegative: n === 0n ? zeroIsNegative : n < 0n };
}

/** "<", "=", ">", or "?" for unordered. */
export function order(a, b) {
  if (isNotANumber(a) || isNotANumber(b)) return "?";
  const { n, isNegative } = plus(a, negated(b));
  return n === 0n ? "=" : isNegative ? "<" : ">";
}

/** The integer on the given side of a finite value. */
export function toInteger(value, rounding) {
  const [whole, rest] = [value.n / value.d, value.n % value.d];
  const isPastHalf = 2n * rest > value.d || (2n * rest === value.d && whole % 2n === 1n);
  const isAway =
    rounding === "nearest" ? isPastHalf : rest > 0n && rounding === (value.isNegative ? "down" : "up");
  return numerator({ ...value, n: whole + BigInt(isAway) });
}

class Format {
  constructor(bits, fractionBits) {
    this.bits = bits;
    this.fractionBits = BigInt(fractionBits);
    this.sign = 1n << BigInt(bits - 1);
    this.smallestNormal = 1n << this.fractionBits;
    this.infinity = this.sign - this.smallestNormal;
    this.quiet = this.smallestNormal / 2n;
    this.bias = this.infinity / this.smallestNormal / 2n;
    this.one = this.bias * this.smallestNormal;
  }

  /** Takes infinity's pattern for the power of two that it would be. */
  #magnitude(bits) {
    const [exponent, fraction] = [bits / this.smallestNormal, bits % this.smallestNormal];
    const scale = powerOfTwo((exponent || 1n) - this.bias - this.fractionBits);
    return times(integer(exponent ? fraction + this.smallestNormal : fraction), scale);
  }

  value(bits) {
    const rest = bits % this.sign;
    const magnitude =
      rest < this.infinity ? this.#magnitude(rest) : { n: BigInt(rest === this.infinity), d: 0n };
    return { ...magnitude, isNegative: bits >= this.sign };
  }

  round(value, rounding = "nearest") {
    if (isNotANumber(value)) return NAN;
    const sign = value.isNegative ? this.sign : 0n;
    if (isInfinite(value)) return sign | this.infinity;
    const target = { ...value, isNegative: false };
    let below = 0n;
    for (let step = this.sign / 2n; step > 0n; step /= 2n) {
      if (below + step < this.infinity && order(this.#magnitude(below + step), target) !== ">") below += step;
    }
    const [low, high] = [this.#magnitude(below), this.#magnitude(below + 1n)];
    const half = order(plus(target, target), plus(low, high));
    const isNearerHigh = half === ">" || (half === "=" && below % 2n === 1n);
    const isAway = rounding === (value.isNegative ? "down" : "up") && order(low, target) === "<";
    return sign | (below + BigInt(rounding === "nearest" ? isNearerHigh : isAway));
  }

  /** A result is flushed if it is below the normal numbers while it still has all its bits, as twice it would have. */
  roundFlushing(value, rounding) {
    const [rounded, doubled] = [value, times(value, integer(2n))].map((each) => this.round(each, rounding));
    return rounded !== NAN && doubled % this.sign < 2n * this.smallestNormal ? rounded & this.sign : rounded;
  }

  isNaN = (bits) => bits % this.sign > this.infinity;
  isSignalling = (bits) => this.isNaN(bits) && (bits & this.quiet) === 0n;
  flush = (bits) => (bits !== NAN && bits % this.sign < this.smallestNormal ? bits & this.sign : bits);
  /** Any quiet NaN will do where a reference says {@link NAN}. */
  accepts = (got, expected) => expected === NAN && this.isNaN(got) && !this.isSignalling(got);

  edges() {
    const { one, smallestNormal: binade, infinity, quiet } = this;
    const halfUlp = one - (this.fractionBits + 1n) * binade;
    const tiny = [0n, 1n, 3n, binade - 1n, binade];
    const middling = [halfUlp, one - binade, one - 1n, one, one + 1n, one + quiet, one + binade + quiet / 2n];
    return [...tiny, ...middling, infinity - 1n, infinity, infinity + 1n, infinity + quiet].flatMap(
      (bits) => [bits, bits | this.sign],
    );
  }

  /** Half of these are close enough to 1 to interact when added. */
  random() {
    const bits = randomBits(this.bits);
    if (randomBits(9) >> 8n) return bits;
    return (
      (bits & this.sign) | (this.one - 8n * this.smallestNormal + unsigned(bits, this.fractionBits + 4n))
    );
  }

  toNumber(bits) {
    return new Float64Array(
      BigUint64Array.of(this.isNaN(bits) ? -1n : FORMATS.f64.round(this.value(bits))).buffer,
    )[0];
  }

  fromNumber(number) {
    return this.round(FORMATS.f64.value(new BigUint64Array(Float64Array.of(number).buffer)[0]));
  }
}

export const FORMATS = { f16: new Format(16, 10), f32: new Format(32, 23), f64: new Format(64, 52) };

export const BF16 = new Format(16, 7);

export const floatCases = (formats, count = 150) =>
  combinations(
    formats.map((format) => format.edges()),
    () => formats.map((format) => format.random()),
    count,
  );

/** For each comparison, the orders in which it holds. */
export const RELATIONS = {
  f: "",
  lt: "<",
  eq: "=",
  le: "<=",
  gt: ">",
  lg: "<>",
  ge: ">=",
  o: "<=>",
  u: "?",
  nge: "<?",
  nlg: "=?",
  ngt: "<=?",
  nle: ">?",
  neq: "<>?",
  nlt: ">=?",
  t: "<=>?",
};
