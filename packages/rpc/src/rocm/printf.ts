/** Makes the text of a `printf` whose values have all arrived. HIP and OpenCL send them in one piece. */

import { ByteBuffer } from "../byte-buffer.ts";
import { beforeNul } from "../libc/context.ts";
import { type Format, parseFormat } from "../libc/printf/format.ts";
import { render } from "../libc/printf/render.ts";

/** A call's values, which are taken in order. */
export interface Values {
  /** An integer's bits, or a double's. */
  number(): bigint;
  string(): Uint8Array;
}

const MOST_FORMATS = 1024;
const formats = new Map<string, Format>();

function parsed(text: string): Format {
  if (formats.size >= MOST_FORMATS) formats.clear();
  const format = formats.get(text) ?? parseFormat(text, true);
  formats.set(text, format);
  return format;
}

/** Shapes one string as a wave of one lane would have sent it. */
function asLaneString(bytes: Uint8Array) {
  return { data: ByteBuffer.of(bytes).data, start: () => 0, length: () => bytes.length + 1 };
}

/** `text` has a character for each byte. Returns what `printf` does. */
export function printValues(out: ByteBuffer, text: string, values: Values): number {
  const format = parsed(text);
  const block = new DataView(new ArrayBuffer(format.argumentBytes + 8));
  const strings = new Map<number, Uint8Array>();
  // Each value is written as 8 bytes, and the next overwrites the half that an int does not need.
  for (const [index, offset] of format.offsets.entries()) {
    const isString = format.strings.some(({ argument }) => argument === index);
    if (isString) strings.set(index, values.string());
    block.setBigUint64(offset, isString ? 1n : values.number(), true);
  }
  const request = {
    argumentBlocks: { words: new Int32Array(block.buffer), start: () => 0 },
    strings: format.strings.map(({ argument }) => asLaneString(strings.get(argument) as Uint8Array)),
    wideStrings: undefined,
  };
  return render(out, request, 0, format, "(nil)");
}

export function latin1(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

/** HIP's layout, in which a number takes 8 bytes and a string is padded to a multiple of that. Past the end are zeros. */
export class PaddedValues implements Values {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  number(): bigint {
    this.#at += 8;
    return littleEndian(this.#bytes.subarray(this.#at - 8, this.#at));
  }

  string(): Uint8Array {
    const string = beforeNul(this.#bytes.subarray(this.#at));
    this.#at += 8 * Math.ceil((string.length + 1) / 8);
    return string;
  }
}

export function littleEndian(bytes: Uint8Array): bigint {
  return bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
}
