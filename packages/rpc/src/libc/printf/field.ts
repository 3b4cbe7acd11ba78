/** What all conversions share: signs, padding and the letters of digits. */

import type { ByteBuffer } from "../../byte-buffer.ts";
import type { Style } from "./format.ts";

export const ZERO = 48;
const SPACE = 32;
const MINUS = 45;

/** Widens the field that runs from `start` to the end. With `zerosAt`, the `0` flag puts its zeros there. */
export function padField(out: ByteBuffer, style: Style, start: number, zerosAt?: number): void {
  const missing = style.width - (out.length - start);
  if (missing <= 0) return;
  if (style.left) out.insert(out.length, SPACE, missing);
  else if (style.zeroPad && zerosAt !== undefined) out.insert(zerosAt, ZERO, missing);
  else out.insert(start, SPACE, missing);
}

export function appendSign(out: ByteBuffer, style: Style, negative: boolean): void {
  if (negative) out.appendByte(MINUS);
  else if (style.plus !== "") out.appendAscii(style.plus);
}

/** The digits of any radix, in the letter case of the conversion. */
export function digitsOf({ upperCase }: Style): string {
  return upperCase ? "0123456789ABCDEF" : "0123456789abcdef";
}
