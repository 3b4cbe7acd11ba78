/** What all conversions share: signs and padding. */

import type { ByteBuffer } from "../../byte-buffer.ts";
import type { Style } from "./format.ts";

export const ZERO = 48;
const SPACE = 32;
export const MINUS = 45;

/** Widens the field that runs from `start` to the end. With `zerosAt`, the `0` flag puts its zeros there. */
export function padField(out: ByteBuffer, style: Style, start: number, zerosAt?: number): void {
  const missing = style.width - (out.length - start);
  if (missing <= 0) return;
  if (style.left) out.appendRepeated(SPACE, missing);
  else if (style.zeroPad && zerosAt !== undefined) out.insert(zerosAt, ZERO, missing);
  else out.insert(start, SPACE, missing);
}

export function appendSign(out: ByteBuffer, style: Style, negative: boolean): void {
  if (negative) out.appendByte(MINUS);
  else if (style.plus !== "") out.appendAscii(style.plus);
}
