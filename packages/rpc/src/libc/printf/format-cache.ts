import type { LaneStrings } from "../../strings.ts";
import { beforeNul } from "../context.ts";
import { type Format, parseFormat } from "./format.ts";

const ENTRIES = 256;
const LONGEST_CACHED = 4096;

interface Entry {
  readonly source: Uint8Array;
  readonly words: Int32Array;
  readonly format: Format;
}

/** Every lane sends its format with every call. This finds the parsed one without making a string. */
export class FormatCache {
  readonly #packed: boolean;
  readonly #entries: (Entry | undefined)[] = new Array(ENTRIES).fill(undefined);
  #last: Entry | undefined;

  constructor(packed: boolean) {
    this.#packed = packed;
  }

  get(formats: LaneStrings, lane: number): Format {
    if (this.#last && holds(this.#last, formats, lane)) return this.#last.format;

    const source = formats.of(lane);
    const bucket = source.reduce((hash, byte) => (Math.imul(hash, 31) + byte) >>> 0, 0) % ENTRIES;
    let entry = this.#entries[bucket];
    if (!entry || !holds(entry, formats, lane)) {
      entry = this.#parse(source.slice());
      if (source.length <= LONGEST_CACHED) this.#entries[bucket] = entry;
    }
    this.#last = entry;
    return entry.format;
  }

  #parse(source: Uint8Array): Entry {
    let text = "";
    for (const byte of beforeNul(source)) text += String.fromCharCode(byte);
    const words = new Int32Array(source.buffer, 0, source.length >> 2);
    return { source, words, format: parseFormat(text, this.#packed) };
  }
}

function holds({ source, words }: Entry, formats: LaneStrings, lane: number): boolean {
  if (source.length !== formats.length(lane)) return false;
  const start = formats.start(lane);
  for (let i = 0; i < words.length; i++) if (words[i] !== formats.words[(start >> 2) + i]) return false;
  for (let i = 4 * words.length; i < source.length; i++)
    if (source[i] !== formats.bytes[start + i]) return false;
  return true;
}
