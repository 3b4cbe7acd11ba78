import type { ByteBuffer } from "../../byte-buffer.ts";
import { padField } from "./field.ts";
import { writeFloat } from "./floats.ts";
import { type Conversion, type Format, NONE, type Style } from "./format.ts";
import { writePointer, writeSigned, writeUnsigned } from "./integers.ts";
import { type Arguments, argumentOf, precisionOf, type Strings, wideKey } from "./request.ts";

const NULL_TEXT = "(null)";
/** The program runs in the C locale, where no other wide character has bytes. */
const MAX_ASCII = 0x7f;

/** Appends one lane's text, and returns what its printf returns. */
export function render(
  out: ByteBuffer,
  request: Arguments,
  lane: number,
  format: Format,
  nullPointer: string,
): number {
  const { literals, conversions, offsets } = format;
  const { words } = request.argumentBlocks;
  const block = request.argumentBlocks.start(lane);
  const start = out.length;
  let nthString = 0;
  for (let i = 0; i < conversions.length; i++) {
    appendLiteral(out, literals[i] as ByteBuffer);
    const conversion = conversions[i] as Conversion;
    const style = resolveStars(request, lane, format, conversion);
    const at = (block + (offsets[conversion.argument] as number)) >> 2;
    const low = words[at] as number;
    const high = conversion.bits > 32 ? (words[at + 1] as number) : 0;
    switch (conversion.kind) {
      case "signed":
        writeSigned(out, style, conversion.bits, low, high);
        break;
      case "unsigned":
        writeUnsigned(out, style, conversion.bits, low, high);
        break;
      case "float":
        writeFloat(out, style, low, high);
        break;
      case "pointer":
        if (low === 0 && high === 0) writeText(out, style, nullPointer);
        else writePointer(out, style, low, high);
        break;
      case "char":
        if (conversion.wide && low >>> 0 > MAX_ASCII) return -1;
        out.appendByte(low);
        padField(out, style, out.length - 1);
        break;
      case "string":
        if (low === 0 && high === 0) writeText(out, style, nullString(style));
        else if (!conversion.wide) writeString(out, style, request.strings[nthString] as Strings, lane);
        else if (!writeWideString(out, style, request.wideStrings?.get(wideKey(lane, nthString)) ?? []))
          return -1;
        nthString++;
        break;
      case "count":
        break;
    }
  }
  appendLiteral(out, literals[conversions.length] as ByteBuffer);
  return format.valid ? out.length - start : -1;
}

function appendLiteral(out: ByteBuffer, { data, length }: ByteBuffer): void {
  out.appendRange(data, 0, length);
}

function resolveStars(request: Arguments, lane: number, format: Format, conversion: Conversion): Style {
  const { style, widthArgument, precisionArgument } = conversion;
  if (widthArgument === NONE && precisionArgument === NONE) return style;
  const { letter, upperCase, zeroPad, alternate, plus } = style;
  const width = widthArgument === NONE ? style.width : argumentOf(request, lane, format, widthArgument);
  const precision = precisionOf(request, lane, format, conversion);
  // A spread would give the copy another shape than the parser's, and slow down all that reads a style.
  const left = style.left || width < 0;
  return { letter, upperCase, left, zeroPad, alternate, plus, width: Math.abs(width), precision };
}

function writeString(out: ByteBuffer, style: Style, strings: Strings, lane: number): void {
  const start = out.length;
  const length = Math.max(strings.length(lane) - 1, 0);
  const { precision } = style;
  out.appendRange(strings.data, strings.start(lane), precision < 0 ? length : Math.min(length, precision));
  padField(out, style, start);
}

/** Returns false if a character has no bytes. */
function writeWideString(out: ByteBuffer, style: Style, characters: readonly number[]): boolean {
  if (characters.some((character) => character > MAX_ASCII)) return false;
  const start = out.length;
  for (const character of characters) out.appendByte(character);
  padField(out, style, start);
  return true;
}

/** Like glibc, this prints the whole word or nothing. */
function nullString({ precision }: Style): string {
  return precision < 0 || precision >= NULL_TEXT.length ? NULL_TEXT : "";
}

function writeText(out: ByteBuffer, style: Style, text: string): void {
  const start = out.length;
  out.appendAscii(text);
  padField(out, style, start);
}
