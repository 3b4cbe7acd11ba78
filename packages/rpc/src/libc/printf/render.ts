import type { ByteBuffer } from "../byte-buffer.ts";
import { padField } from "./field.ts";
import { writeFloat } from "./floats.ts";
import { type Conversion, type Format, NONE } from "./format.ts";
import { writePointer, writeSigned, writeUnsigned } from "./integers.ts";
import { argumentOf, precisionOf, type Request, wideKey } from "./request.ts";

const NULL_TEXT = "(null)";
/** The program runs in the C locale, where no other wide character has bytes. */
const MAX_ASCII = 0x7f;

/** Appends one lane's text, and returns what its printf returns. */
export function render(
  out: ByteBuffer,
  request: Request,
  lane: number,
  format: Format,
  nullPointer: string,
): number {
  const { literals, conversions } = format;
  const start = out.length;
  let nthString = 0;
  for (let i = 0; i < conversions.length; i++) {
    out.append(literals[i] as Uint8Array);
    const conversion = resolveStars(request, lane, format, conversions[i] as Conversion);
    const low = argumentOf(request, lane, format, conversion.argument);
    const high = argumentOf(request, lane, format, conversion.argument, 1);
    switch (conversion.kind) {
      case "signed":
        writeSigned(out, conversion, conversion.bits, low, high);
        break;
      case "unsigned":
        writeUnsigned(out, conversion, conversion.bits, low, high);
        break;
      case "float":
        writeFloat(out, conversion, low, high);
        break;
      case "pointer":
        if (low === 0 && high === 0) writeText(out, conversion, nullPointer);
        else writePointer(out, conversion, low, high);
        break;
      case "char":
        if (!writeCharacters(out, conversion, [low >>> 0])) return -1;
        break;
      case "string":
        if (low === 0 && high === 0) writeText(out, conversion, nullString(conversion));
        else if (!writeString(out, conversion, request, lane, nthString)) return -1;
        nthString++;
        break;
      case "count":
        break;
    }
  }
  out.append(literals[conversions.length] as Uint8Array);
  return format.valid ? out.length - start : -1;
}

function resolveStars(request: Request, lane: number, format: Format, conversion: Conversion): Conversion {
  const { widthArgument, precisionArgument } = conversion;
  if (widthArgument === NONE && precisionArgument === NONE) return conversion;
  const width = widthArgument === NONE ? conversion.width : argumentOf(request, lane, format, widthArgument);
  const precision = precisionOf(request, lane, format, conversion);
  return { ...conversion, left: conversion.left || width < 0, width: Math.abs(width), precision };
}

function writeString(out: ByteBuffer, conversion: Conversion, request: Request, lane: number, nth: number) {
  const strings = request.strings[nth];
  if (conversion.wide || !strings) {
    return writeCharacters(out, conversion, request.wideStrings?.get(wideKey(lane, nth)) ?? []);
  }
  const start = out.length;
  const length = Math.max(strings.length(lane) - 1, 0);
  const { precision } = conversion;
  out.append(strings.bytes, strings.start(lane), precision < 0 ? length : Math.min(length, precision));
  padField(out, conversion, start);
  return true;
}

function writeCharacters(out: ByteBuffer, conversion: Conversion, characters: readonly number[]): boolean {
  if (conversion.wide && characters.some((character) => character > MAX_ASCII)) return false;
  const start = out.length;
  for (const character of characters) out.appendByte(character);
  padField(out, conversion, start);
  return true;
}

/** Like glibc, this prints the whole word or nothing. */
function nullString({ precision }: Conversion): string {
  return precision < 0 || precision >= NULL_TEXT.length ? NULL_TEXT : "";
}

function writeText(out: ByteBuffer, conversion: Conversion, text: string): void {
  const start = out.length;
  out.appendAscii(text);
  padField(out, conversion, start);
}
