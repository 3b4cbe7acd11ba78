import type { ByteBuffer } from "../byte-buffer.ts";
import { appendDecimal, appendSign, inLetterCase, padField, ZERO } from "./field.ts";
import type { Style } from "./format.ts";

/** A magnitude is a number if it fits in 32 bits. */
type Magnitude = number | bigint;

const RADIXES: Readonly<Record<string, number>> = { o: 8, x: 16, X: 16, p: 16, b: 2, B: 2 };

/** Writes the low `bits` of the 64-bit value whose halves are given. */
export function writeSigned(out: ByteBuffer, style: Style, bits: number, low: number, high: number): void {
  const start = out.length;
  if (bits <= 32 || high === low >> 31) {
    const unused = bits < 32 ? 32 - bits : 0;
    const value = (low << unused) >> unused;
    appendSign(out, style, value < 0);
    finish(out, style, start, Math.abs(value));
  } else {
    const value = BigInt.asIntN(64, join(low, high));
    appendSign(out, style, value < 0n);
    finish(out, style, start, value < 0n ? -value : value);
  }
}

export function writeUnsigned(out: ByteBuffer, style: Style, bits: number, low: number, high: number): void {
  const start = out.length;
  const unused = bits < 32 ? 32 - bits : 0;
  const value = bits <= 32 || high === 0 ? (low << unused) >>> unused : join(low, high);
  const prefixed = style.alternate && value !== 0 && style.letter !== "o" && style.letter !== "u";
  if (prefixed) out.appendAscii(`0${style.letter}`);
  finish(out, style, start, value);
}

export function writePointer(out: ByteBuffer, style: Style, low: number, high: number): void {
  const start = out.length;
  out.appendAscii(`${style.plus}0x`);
  finish(out, style, start, join(low, high));
}

/** Writes the digits after the sign or prefix, and pads the field. */
function finish(out: ByteBuffer, style: Style, start: number, magnitude: Magnitude): void {
  const { letter, precision } = style;
  const digitsAt = out.length;
  const least = precision < 0 ? 1 : precision;
  if (typeof magnitude === "number" && (letter === "d" || letter === "u" || letter === "i")) {
    appendDecimal(out, magnitude, least);
  } else {
    const digits = magnitude === 0 ? "" : inLetterCase(magnitude.toString(RADIXES[letter] ?? 10), style);
    const octalZero = letter === "o" && style.alternate ? 1 : 0;
    out.insert(digitsAt, ZERO, Math.max(least - digits.length, octalZero));
    out.appendAscii(digits);
  }
  padField(out, style, start, precision < 0 ? digitsAt : undefined);
}

function join(low: number, high: number): bigint {
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}
