/** The integer conversions. A 64-bit value travels as two signed halves, which cost no allocation. */

import { type ByteBuffer, WORD_SLACK } from "../../byte-buffer.ts";
import { fourBinaryDigits, fourDecimalDigits, leadingZeros } from "./digits.ts";
import { appendSign, padField, ZERO } from "./field.ts";
import type { Style } from "./format.ts";

const MOST_DIGITS = 64;

/** Digits are spelled out here, from the last one back. */
const scratch = new DataView(new ArrayBuffer(MOST_DIGITS + WORD_SLACK));

/** Writes the low `bits` of the value. */
export function writeSigned(out: ByteBuffer, style: Style, bits: number, low: number, high: number): void {
  const start = out.length;
  const lower = bits < 32 ? (low << (32 - bits)) >> (32 - bits) : low;
  const upper = bits <= 32 ? lower >> 31 : high;
  appendSign(out, style, upper < 0);
  if (upper < 0) finish(out, style, start, (0 - lower) | 0, (~upper + (lower === 0 ? 1 : 0)) | 0);
  else finish(out, style, start, lower, upper);
}

export function writeUnsigned(out: ByteBuffer, style: Style, bits: number, low: number, high: number): void {
  const start = out.length;
  const lower = bits < 32 ? low & ((1 << bits) - 1) : low;
  const upper = bits <= 32 ? 0 : high;
  if (style.alternate && (lower | upper) !== 0) {
    if (style.letter === "x") out.appendAscii(style.upperCase ? "0X" : "0x");
    if (style.letter === "b") out.appendAscii(style.upperCase ? "0B" : "0b");
  }
  finish(out, style, start, lower, upper);
}

export function writePointer(out: ByteBuffer, style: Style, low: number, high: number): void {
  const start = out.length;
  appendSign(out, style, false);
  out.appendAscii("0x");
  finish(out, style, start, low, high);
}

/** Appends the low 32 bits of `value`, taken as unsigned, with at least `least` digits. */
export function appendDecimal(out: ByteBuffer, value: number, least: number): void {
  const upper = ((value >>> 0) / 10000) | 0;
  if (upper !== 0) appendDecimal(out, upper, least - 4);
  else out.appendRepeated(ZERO, least - 4);

  const digits = fourDecimalDigits((value - Math.imul(upper, 10000)) | 0);
  const needed = upper !== 0 ? 4 : value === 0 ? 0 : 4 - leadingZeros(digits);
  const count = Math.max(needed, Math.min(least, 4));
  const at = out.extend(count);
  out.data.setInt32(at, digits >> (32 - 8 * count), true);
}

/** Appends an unsigned 64-bit value, with at least `least` digits. */
function appendLongDecimal(out: ByteBuffer, low: number, high: number, least: number): void {
  // This is long division by 10,000, in steps of 16 bits so that each fits in an int.
  const top = ((high >>> 0) / 10000) | 0;
  const middle = ((high - Math.imul(top, 10000)) << 16) | (low >>> 16);
  const middleQuotient = (middle / 10000) | 0;
  const last = ((middle - Math.imul(middleQuotient, 10000)) << 16) | (low & 0xffff);
  const lastQuotient = (last / 10000) | 0;
  const bottom = (middleQuotient << 16) | lastQuotient;
  if (top === 0) appendDecimal(out, bottom, least - 4);
  else appendLongDecimal(out, bottom, top, least - 4);
  appendDecimal(out, last - Math.imul(lastQuotient, 10000), 4);
}

/** Writes the digits after the sign or prefix, and pads the field. */
function finish(out: ByteBuffer, style: Style, start: number, low: number, high: number): void {
  const { letter, precision } = style;
  const digitsAt = out.length;
  const digitBits = letter === "x" || letter === "p" ? 4 : letter === "o" ? 3 : letter === "b" ? 1 : 0;
  const least = precision < 0 ? 1 : precision;
  if (digitBits !== 0) {
    const count = spellBinary(low, high, digitBits, style.upperCase);
    appendSpelled(out, count, letter === "o" && style.alternate ? Math.max(least, count + 1) : least);
  } else if (high === 0) {
    appendDecimal(out, low, least);
  } else {
    appendLongDecimal(out, low, high, least);
  }
  padField(out, style, start, precision < 0 ? digitsAt : undefined);
}

function appendSpelled(out: ByteBuffer, count: number, least: number): void {
  out.appendRepeated(ZERO, least - count);
  out.appendRange(scratch, MOST_DIGITS - count, count);
}

/** Spells a value in a radix that is a power of two, and returns how many digits it has. Zero has none. */
function spellBinary(low: number, high: number, digitBits: number, upperCase: boolean): number {
  const step = 4 * digitBits;
  let at = MOST_DIGITS;
  let digits = 0;
  for (let lower = low, upper = high; (lower | upper) !== 0; upper = (upper >>> step) | 0) {
    digits = fourBinaryDigits(lower, digitBits, upperCase);
    at -= 4;
    scratch.setInt32(at, digits, true);
    lower = (lower >>> step) | (upper << (32 - step));
  }
  return at === MOST_DIGITS ? 0 : MOST_DIGITS - at - leadingZeros(digits);
}

/** Appends a value in hexadecimal, with at least `least` digits. */
export function appendHex(
  out: ByteBuffer,
  low: number,
  high: number,
  least: number,
  upperCase: boolean,
): void {
  appendSpelled(out, spellBinary(low, high, 4, upperCase), least);
}
