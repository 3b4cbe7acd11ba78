/** The integer conversions. A 64-bit value travels as two signed halves, which cost no allocation. */

import { type ByteBuffer, WORD_SLACK } from "../../byte-buffer.ts";
import { appendSign, digitsOf, padField, ZERO } from "./field.ts";
import type { Style } from "./format.ts";

const MOST_DIGITS = 64;
/** A remainder below this, times 2^32, is still exact as a double. */
const CHUNK = 1e6;
const CHUNK_DIGITS = 6;

/** Digits are spelled out here, from the last one back. */
const scratch = new DataView(new ArrayBuffer(MOST_DIGITS + WORD_SLACK));
const scratchBytes = new Uint8Array(scratch.buffer);

/** Writes the low `bits` of the value. */
export function writeSigned(out: ByteBuffer, style: Style, bits: number, low: number, high: number): void {
  const start = out.length;
  const lower = bits < 32 ? (low << (32 - bits)) >> (32 - bits) : low;
  const upper = bits <= 32 ? lower >> 31 : high;
  appendSign(out, style, upper < 0);
  if (upper < 0) finish(out, style, start, -lower | 0, (~upper + (lower === 0 ? 1 : 0)) | 0);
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

/** Appends a 32-bit value that is not negative, with at least `least` digits. */
export function appendDecimal(out: ByteBuffer, value: number, least: number): void {
  appendSpelled(out, spellDecimal(value, 0), least);
}

/** Writes the digits after the sign or prefix, and pads the field. */
function finish(out: ByteBuffer, style: Style, start: number, low: number, high: number): void {
  const { letter, precision } = style;
  const digitsAt = out.length;
  const digitBits = letter === "x" || letter === "p" ? 4 : letter === "o" ? 3 : letter === "b" ? 1 : 0;
  const count = digitBits === 0 ? spellDecimal(low, high) : spellBits(low, high, digitBits, digitsOf(style));
  const least = precision < 0 ? 1 : precision;
  appendSpelled(out, count, letter === "o" && style.alternate ? Math.max(least, count + 1) : least);
  padField(out, style, start, precision < 0 ? digitsAt : undefined);
}

function appendSpelled(out: ByteBuffer, count: number, least: number): void {
  if (least > count) out.insert(out.length, ZERO, least - count);
  out.appendRange(scratch, MOST_DIGITS - count, count);
}

/** Returns how many digits it spelled. Zero has none. */
function spellDecimal(low: number, high: number): number {
  let at = MOST_DIGITS;
  let lower = low >>> 0;
  for (let upper = high >>> 0; upper > 0; ) {
    const dividend = (upper % CHUNK) * 2 ** 32 + lower;
    upper = (upper / CHUNK) >>> 0;
    lower = Math.floor(dividend / CHUNK) >>> 0;
    let chunk = (dividend - lower * CHUNK) | 0;
    for (let i = 0; i < CHUNK_DIGITS; i++) {
      const quotient = (chunk / 10) | 0;
      scratchBytes[--at] = ZERO + chunk - quotient * 10;
      chunk = quotient;
    }
  }
  while (lower > 0) {
    const quotient = (lower / 10) >>> 0;
    scratchBytes[--at] = ZERO + (lower - quotient * 10);
    lower = quotient;
  }
  return MOST_DIGITS - at;
}

/** Does the same in a radix that is a power of two. */
function spellBits(low: number, high: number, digitBits: number, letters: string): number {
  let at = MOST_DIGITS;
  for (let lower = low, upper = high; (lower | upper) !== 0; upper >>>= digitBits) {
    scratchBytes[--at] = letters.charCodeAt(lower & ((1 << digitBits) - 1));
    lower = (lower >>> digitBits) | (upper << (32 - digitBits));
  }
  return MOST_DIGITS - at;
}
