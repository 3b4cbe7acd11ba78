import type { ByteBuffer } from "../byte-buffer.ts";
import {
  decompose,
  divideToNearestEven,
  MAX_EXACT_DIGITS,
  scaledDigits,
  significantDigits,
} from "./exact.ts";
import { appendDecimal, appendSign, inLetterCase, padField, ZERO } from "./field.ts";
import type { Style } from "./format.ts";

const DEFAULT_PRECISION = 6;
const HEX_FRACTION_DIGITS = 13;
const POINT = 46;
const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9];

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** A number's text. `zeros` more digits follow `fraction`, since a precision can ask for any amount. */
interface Parts {
  readonly whole: string;
  readonly fraction: string;
  readonly zeros: number;
  readonly suffix: string;
}

/** Writes the double whose halves are given. */
export function writeFloat(out: ByteBuffer, style: Style, low: number, high: number): void {
  halves[0] = low;
  halves[1] = high & 0x7fffffff;
  const value = double[0] as number;
  const start = out.length;
  appendSign(out, style, high < 0);
  if (!Number.isFinite(value)) {
    out.appendAscii(inLetterCase(Number.isNaN(value) ? "nan" : "inf", style));
    padField(out, style, start);
    return;
  }

  const { letter } = style;
  const precision = style.precision < 0 ? DEFAULT_PRECISION : style.precision;
  if (letter === "a" || letter === "A") out.appendAscii(inLetterCase("0x", style));
  const digitsAt = out.length;
  if (letter !== "f" || !appendShortFixed(out, value, precision)) {
    appendParts(out, style, partsOf(value, style, precision));
  }
  padField(out, style, start, digitsAt);
}

/** The common `%f`, in plain arithmetic. It declines wherever that might round differently from exact arithmetic. */
function appendShortFixed(out: ByteBuffer, value: number, precision: number): boolean {
  if (precision === 0 || precision >= POWERS_OF_TEN.length || value >= 2 ** 31) return false;
  const scale = POWERS_OF_TEN[precision] as number;
  const whole = Math.floor(value);
  // The subtraction is exact, and the product is off by less than 2^-23.
  const scaled = (value - whole) * scale;
  const rounded = Math.floor(scaled + 0.5);
  if (Math.abs(scaled - rounded) > 0.499) return false;

  const carries = rounded === scale;
  appendDecimal(out, (carries ? whole + 1 : whole) >>> 0, 1);
  out.appendByte(POINT);
  appendDecimal(out, carries ? 0 : rounded >>> 0, precision);
  return true;
}

function appendParts(out: ByteBuffer, style: Style, { whole, fraction, zeros, suffix }: Parts): void {
  const point = fraction !== "" || style.alternate ? "." : "";
  out.appendAscii(inLetterCase(whole + point + fraction, style));
  out.insert(out.length, ZERO, zeros);
  out.appendAscii(inLetterCase(suffix, style));
}

function partsOf(value: number, style: Style, precision: number): Parts {
  switch (style.letter.toLowerCase()) {
    case "f":
      return fixed(value, precision);
    case "e":
      return scientific(value, precision);
    case "g":
      return general(value, precision || 1, style.alternate);
    default:
      return hexadecimal(value, style.precision);
  }
}

function fixed(value: number, precision: number): Parts {
  const exact = Math.min(precision, MAX_EXACT_DIGITS);
  const digits = scaledDigits(value, exact).padStart(exact + 1, "0");
  const point = digits.length - exact;
  return {
    whole: digits.slice(0, point),
    fraction: digits.slice(point),
    zeros: precision - exact,
    suffix: "",
  };
}

function scientific(value: number, precision: number): Parts & { exponent: number } {
  const exact = Math.min(precision, MAX_EXACT_DIGITS);
  const { digits, exponent } = significantDigits(value, exact + 1);
  const suffix = `e${signed(exponent, 2)}`;
  return { whole: digits.slice(0, 1), fraction: digits.slice(1), zeros: precision - exact, suffix, exponent };
}

function general(value: number, significant: number, keepZeros: boolean): Parts {
  const short = scientific(value, significant - 1);
  const { exponent } = short;
  const parts = exponent >= -4 && exponent < significant ? fixed(value, significant - 1 - exponent) : short;
  // Where rounding alone pushes a value into an exponent, glibc drops the zeros even under `#`.
  const carriedOver = exponent === significant && BigInt(Math.floor(value)) < 10n ** BigInt(exponent);
  return keepZeros && !carriedOver
    ? parts
    : { ...parts, fraction: withoutTrailingZeros(parts.fraction), zeros: 0 };
}

/** As in glibc, a subnormal starts with 0, and rounding may carry the first digit up to 2. */
function hexadecimal(value: number, precision: number): Parts {
  const { mantissa, exponent } = decompose(value);
  const exact = precision < 0 ? HEX_FRACTION_DIGITS : Math.min(precision, HEX_FRACTION_DIGITS);
  const rounded = divideToNearestEven(mantissa, 16n ** BigInt(HEX_FRACTION_DIGITS - exact));
  const digits = rounded.toString(16).padStart(exact + 1, "0");
  const fraction = precision < 0 ? withoutTrailingZeros(digits.slice(1)) : digits.slice(1);
  return { whole: digits.slice(0, 1), fraction, zeros: precision - exact, suffix: `p${signed(exponent, 1)}` };
}

function signed(exponent: number, leastDigits: number): string {
  return (exponent < 0 ? "-" : "+") + String(Math.abs(exponent)).padStart(leastDigits, "0");
}

function withoutTrailingZeros(digits: string): string {
  return digits.replace(/0+$/, "");
}
