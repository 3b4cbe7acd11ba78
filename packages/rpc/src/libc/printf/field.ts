import type { ByteBuffer } from "../byte-buffer.ts";
import type { Style } from "./format.ts";

export const ZERO = 48;
const SPACE = 32;

/** Widens the field that runs from `start` to the end. With `zerosAt`, the `0` flag puts its zeros there. */
export function padField(out: ByteBuffer, style: Style, start: number, zerosAt?: number): void {
  const missing = style.width - (out.length - start);
  if (missing <= 0) return;
  if (style.left) out.insert(out.length, SPACE, missing);
  else if (style.zeroPad && zerosAt !== undefined) out.insert(zerosAt, ZERO, missing);
  else out.insert(start, SPACE, missing);
}

export function appendSign(out: ByteBuffer, style: Style, negative: boolean): void {
  if (negative) out.appendAscii("-");
  else if (style.plus !== "") out.appendAscii(style.plus);
}

/** Appends a 32-bit unsigned value with at least `least` digits, and without making a string. */
export function appendDecimal(out: ByteBuffer, value: number, least: number): void {
  let count = 0;
  for (let rest = value; rest > 0; rest = (rest / 10) >>> 0) count++;
  if (count < least) count = least;

  const start = out.extend(count);
  const { bytes } = out;
  let rest = value;
  for (let at = start + count - 1; at >= start; at--) {
    const quotient = (rest / 10) >>> 0;
    bytes[at] = ZERO + (rest - quotient * 10);
    rest = quotient;
  }
}

export function inLetterCase(text: string, { letter }: Style): string {
  return letter <= "Z" ? text.toUpperCase() : text;
}
