/** A double's bits: it equals `mantissa * 2 ** (exponent - 52)`. */
export interface Binary {
  readonly mantissa: bigint;
  readonly exponent: number;
}

/** No double has a non-zero digit further than this after the point, or after its first digit. */
export const MAX_EXACT_DIGITS = 1100;

const scratch = new DataView(new ArrayBuffer(8));

/** Takes apart a finite value that is not negative. */
export function decompose(value: number): Binary {
  scratch.setFloat64(0, value);
  const bits = scratch.getBigUint64(0);
  const biased = Number(bits >> 52n);
  const fraction = BigInt.asUintN(52, bits);
  if (biased === 0) return { mantissa: fraction, exponent: value === 0 ? 0 : -1022 };
  return { mantissa: fraction | (1n << 52n), exponent: biased - 1023 };
}

export function divideToNearestEven(numerator: bigint, denominator: bigint): bigint {
  const quotient = numerator / denominator;
  const twiceRest = 2n * (numerator - quotient * denominator);
  const roundsUp = twiceRest > denominator || (twiceRest === denominator && (quotient & 1n) === 1n);
  return roundsUp ? quotient + 1n : quotient;
}

/** The digits of `value * 10 ** power`, rounded to an integer with ties to even. */
export function scaledDigits(value: number, power: number): string {
  const { mantissa, exponent } = decompose(value);
  const twos = BigInt(exponent - 52);
  const tens = 10n ** BigInt(Math.abs(power));
  const numerator = (twos > 0n ? mantissa << twos : mantissa) * (power > 0 ? tens : 1n);
  const denominator = (twos > 0n ? 1n : 1n << -twos) * (power > 0 ? 1n : tens);
  return divideToNearestEven(numerator, denominator).toString();
}

/** The first `count` digits of `value`, rounded, and the power of ten of the first. */
export function significantDigits(value: number, count: number): { digits: string; exponent: number } {
  if (value === 0) return { digits: "0".repeat(count), exponent: 0 };
  // The logarithm may be off by one near a power of ten. Starting low means that we only ever move up.
  let exponent = Math.floor(Math.log10(value) - 1e-9);
  for (; ; exponent++) {
    const digits = scaledDigits(value, count - 1 - exponent);
    if (digits.length === count) return { digits, exponent };
  }
}
