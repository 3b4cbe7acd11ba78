/** The conversions `%f`, `%e`, `%g` and `%a`, as glibc writes them. */

import type { ByteBuffer } from "../../byte-buffer.ts";
import { Decimal } from "./decimal.ts";
import { appendSign, digitsOf, padField, ZERO } from "./field.ts";
import type { Style } from "./format.ts";
import { appendDecimal } from "./integers.ts";

const DEFAULT_PRECISION = 6;
/** `%g` writes a value with an exponent below this as `%e` does. */
const LEAST_FIXED_EXPONENT = -4;
const HEX_FRACTION_DIGITS = 13;
const POWERS_OF_SIXTEEN = Float64Array.from({ length: HEX_FRACTION_DIGITS + 1 }, (_, n) => 16 ** n);
const POINT = 46;

/** The fields of a double's high half. */
const EXPONENT_BITS = 0x7ff00000;
const FRACTION_BITS = 0xfffff;
const EXPONENT_BIAS = 1023;

const decimal = new Decimal();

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
  const { digits } = decimal;
  const spelled = Math.max(Math.min(count, decimal.count - first), 0);
  const at = out.extend(spelled);
  const { bytes } = out;
  for (let i = 0; i < spelled; i++) bytes[at + i] = first + i < 0 ? ZERO : (digits[first + i] as number);
  out.insert(out.length, ZERO, count - spelled);
}

/** As in glibc, a subnormal starts with 0, and rounding may carry the first digit up to 2. */
function appendHexadecimal(out: ByteBuffer, style: Style, low: number, high: number): void {
  const { precision } = style;
  const biased = (high & EXPONENT_BITS) >> 20;
  const mantissa = ((high & FRACTION_BITS) + (biased === 0 ? 0 : FRACTION_BITS + 1)) * 2 ** 32 + (low >>> 0);
  const places =
    precision < 0 ? exactHexPlaces(low, high & FRACTION_BITS) : Math.min(precision, HEX_FRACTION_DIGITS);

  // Dividing by a power of two is exact.
  const scaled = mantissa / (POWERS_OF_SIXTEEN[HEX_FRACTION_DIGITS - places] as number);
  let rest = Math.floor(scaled);
  if (scaled - rest > 0.5 || (scaled - rest === 0.5 && (rest & 1) === 1)) rest++;

  const letters = digitsOf(style);
  const hasPoint = places > 0 || style.alternate;
  const start = out.extend(hasPoint ? places + 2 : 1);
  const { bytes } = out;
  for (let place = places; place > 0; place--) {
    bytes[start + 1 + place] = letters.charCodeAt(rest & 15);
    rest = Math.floor(rest / 16);
  }
  bytes[start] = ZERO + rest;
  if (hasPoint) bytes[start + 1] = POINT;
  out.insert(out.length, ZERO, precision - places);
  appendExponent(
    out,
    style.upperCase ? "P" : "p",
    mantissa === 0 ? 0 : Math.max(biased, 1) - EXPONENT_BIAS,
    1,
  );
}

/** How many hexadecimal digits a fraction has, less the zeros at its end. */
function exactHexPlaces(low: number, high: number): number {
  if ((low | high) === 0) return 0;
  const zeroBits = low === 0 ? 63 - Math.clz32(high & -high) : 31 - Math.clz32(low & -low);
  return HEX_FRACTION_DIGITS - (zeroBits >> 2);
}

function appendExponent(out: ByteBuffer, letter: string, exponent: number, leastDigits: number): void {
  out.appendAscii(letter);
  out.appendAscii(exponent < 0 ? "-" : "+");
  appendDecimal(out, Math.abs(exponent), leastDigits);
}
