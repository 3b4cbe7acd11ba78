/** The conversions `%f`, `%e`, `%g` and `%a`, as glibc writes them. */

import type { ByteBuffer } from "../../byte-buffer.ts";
import { Decimal } from "./decimal.ts";
import { appendSign, MINUS, padField, ZERO } from "./field.ts";
import type { Style } from "./format.ts";
import { appendDecimal, appendHex } from "./integers.ts";

const DEFAULT_PRECISION = 6;
/** `%g` writes a value with an exponent below this as `%e` does. */
const LEAST_FIXED_EXPONENT = -4;
const HEX_FRACTION_DIGITS = 13;
const PLUS = 43;
const POINT = 46;

/** The fields of a double's high half. */
const EXPONENT_BITS = 0x7ff00000;
const FRACTION_BITS = 0xfffff;
const EXPONENT_BIAS = 1023;
const POWERS_OF_TEN = Int32Array.from({ length: 10 }, (_, power) => 10 ** power);

const decimal = new Decimal();
const double = new DataView(new ArrayBuffer(8));

/** Writes the double whose halves are given. */
export function writeFloat(out: ByteBuffer, style: Style, low: number, high: number): void {
  const start = out.length;
  appendSign(out, style, high < 0);
  if ((high & EXPONENT_BITS) === EXPONENT_BITS) {
    const word = (low | (high & FRACTION_BITS)) === 0 ? "inf" : "nan";
    out.appendAscii(style.upperCase ? word.toUpperCase() : word);
    padField(out, style, start);
    return;
  }

  const precision = style.precision < 0 ? DEFAULT_PRECISION : style.precision;
  if (style.letter === "a") out.appendAscii(style.upperCase ? "0X" : "0x");
  const digitsAt = out.length;
  switch (style.letter) {
    case "f":
      if (appendShortFixed(out, low, high, precision)) break;
      decimal.roundToPlaces(low, high, precision);
      appendFixed(out, style, precision);
      break;
    case "e":
      decimal.roundToSignificant(low, high, precision + 1);
      appendScientific(out, style, precision);
      break;
    case "g":
      decimal.roundToSignificant(low, high, precision || 1);
      appendGeneral(out, style, precision || 1);
      break;
    default:
      appendHexadecimal(out, style, low, high);
  }
  padField(out, style, start, digitsAt);
}

/**
 * Writes `%f` in floating point, where both sides of the point fit in an int. It declines wherever that might round
 * differently from exact arithmetic.
 */
function appendShortFixed(out: ByteBuffer, low: number, high: number, places: number): boolean {
  double.setInt32(0, low, true);
  double.setInt32(4, high, true);
  const value = Math.abs(double.getFloat64(0, true));
  if (places === 0 || places >= POWERS_OF_TEN.length || value >= 2 ** 30) return false;
  const scale = POWERS_OF_TEN[places] as number;
  const whole = value | 0;
  // The subtraction is exact, and the product is off by less than 2^-23.
  const scaled = (value - whole) * scale;
  const rounded = (scaled + 0.5) | 0;
  if (Math.abs(scaled - rounded) > 0.499) return false;

  const carry = rounded === scale ? 1 : 0;
  appendDecimal(out, whole + carry, 1);
  out.appendByte(POINT);
  appendDecimal(out, rounded - carry * scale, places);
  return true;
}

function appendFixed(out: ByteBuffer, style: Style, places: number): void {
  const { exponent } = decimal;
  appendDigits(out, Math.min(exponent, 0), Math.max(exponent, 0) + 1);
  if (places > 0 || style.alternate) out.appendByte(POINT);
  appendDigits(out, exponent + 1, places);
}

function appendScientific(out: ByteBuffer, style: Style, places: number): void {
  appendDigits(out, 0, 1);
  if (places > 0 || style.alternate) out.appendByte(POINT);
  appendDigits(out, 1, places);
  appendExponent(out, style.upperCase ? "E" : "e", decimal.exponent, 2);
}

function appendGeneral(out: ByteBuffer, style: Style, significant: number): void {
  const { exponent, count, carried } = decimal;
  // Where rounding alone pushes a value into an exponent, glibc drops the zeros even under `#`.
  const keepsZeros = style.alternate && !(carried && exponent === significant);
  const afterFirst = (keepsZeros ? significant : count) - 1;
  if (exponent >= LEAST_FIXED_EXPONENT && exponent < significant) {
    appendFixed(out, style, Math.max(afterFirst - exponent, 0));
  } else {
    appendScientific(out, style, afterFirst);
  }
}

/** Appends `count` of the rounded digits, from the index `first` on. Before and after them come zeros. */
function appendDigits(out: ByteBuffer, first: number, count: number): void {
  const leading = Math.min(Math.max(0 - first, 0), count);
  const from = Math.max(first, 0);
  const spelled = Math.max(Math.min(count - leading, decimal.count - from), 0);
  out.appendRepeated(ZERO, leading);
  out.appendRange(decimal.digits, decimal.first + from, spelled);
  out.appendRepeated(ZERO, count - leading - spelled);
}

/** As in glibc, a subnormal starts with 0, and rounding may carry the first digit up to 2. */
function appendHexadecimal(out: ByteBuffer, style: Style, low: number, high: number): void {
  const { precision, upperCase } = style;
  const biased = (high & EXPONENT_BITS) >> 20;
  const upper = (high & FRACTION_BITS) | (biased === 0 ? 0 : FRACTION_BITS + 1);
  const places =
    precision < 0 ? exactHexPlaces(low, high & FRACTION_BITS) : Math.min(precision, HEX_FRACTION_DIGITS);

  // A double holds the mantissa exactly, and adding 2^52 to it rounds what is left of it to even.
  let mantissa = upper * 2 ** 32 + (low >>> 0);
  for (let place = HEX_FRACTION_DIGITS; place > places; place--) mantissa /= 16;
  if (places < HEX_FRACTION_DIGITS) mantissa = mantissa + 2 ** 52 - 2 ** 52;

  const start = out.length;
  appendHex(out, mantissa | 0, (mantissa / 2 ** 32) | 0, places + 1, upperCase);
  if (places > 0 || style.alternate) out.insert(start + 1, POINT, 1);
  out.appendRepeated(ZERO, precision - places);
  appendExponent(
    out,
    upperCase ? "P" : "p",
    (upper | low) === 0 ? 0 : Math.max(biased, 1) - EXPONENT_BIAS,
    1,
  );
}

/** How many hexadecimal digits a fraction has, less the zeros at its end. */
function exactHexPlaces(low: number, high: number): number {
  const lowest = low === 0 ? high : low;
  if (lowest === 0) return 0;
  const zeroBits = (low === 0 ? 63 : 31) - Math.clz32(lowest & ((0 - lowest) | 0));
  return HEX_FRACTION_DIGITS - (zeroBits >> 2);
}

function appendExponent(out: ByteBuffer, letter: string, exponent: number, leastDigits: number): void {
  out.appendByte(letter.charCodeAt(0));
  out.appendByte(exponent < 0 ? MINUS : PLUS);
  appendDecimal(out, Math.abs(exponent), leastDigits);
}
