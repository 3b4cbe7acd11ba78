import type { LaneStrings } from "../../strings.ts";
import { beforeNul } from "../context.ts";
import { type Format, parseFormat } from "./format.ts";

const BUCKET_BITS = 10;
const LONGEST_CACHED = 4096;

interface Entry {
  readonly length: number;
  /** The format's bytes, with zeros to the end of the last word. */
  readonly words: Int32Array;
  readonly format: Format;
  /** The entry that this one pushed out of its bucket. It is kept, so two formats that collide do not take turns. */
  older: Entry | undefined;
}

/** Every lane sends its format with every call. This finds the parsed one without making a string. */
export class FormatCache {
  readonly #packed: boolean;
  readonly #buckets: (Entry | undefined)[] = new Array(2 ** BUCKET_BITS).fill(undefined);
  #last: Entry | undefined;

  constructor(packed: boolean) {
    this.#packed = packed;
  }

  get(formats: LaneStrings, lane: number): Format {
    if (!this.#last || !holds(this.#last, formats, lane)) this.#last = this.#find(formats, lane);
    return this.#last.format;
  }

  #find(formats: LaneStrings, lane: number): Entry {
    const bucket = hashOf(formats, lane) >>> (32 - BUCKET_BITS);
    const newer = this.#buckets[bucket];
    if (newer && holds(newer, formats, lane)) return newer;
    if (newer?.older && holds(newer.older, formats, lane)) return newer.older;

    const entry = this.#parse(formats.of(lane));
    if (entry.length <= LONGEST_CACHED) {
      if (newer) newer.older = undefined;
      entry.older = newer;
      this.#buckets[bucket] = entry;
    }
    return entry;
  }

  #parse(source: Uint8Array): Entry {
    let text = "";
    for (const byte of beforeNul(source)) text += String.fromCharCode(byte);
    const words = new Int32Array((source.length + 3) >> 2);
    new Uint8Array(words.buffer).set(source);
    return { length: source.length, words, format: parseFormat(text, this.#packed), older: undefined };
  }
}

function holds({ length, words }: Entry, formats: LaneStrings, lane: number): boolean {
  if (length !== formats.length(lane)) return false;
  const first = formats.start(lane) >> 2;
  const whole = length >> 2;
  for (let i = 0; i < whole; i++) if (words[i] !== formats.words[first + i]) return false;
  return whole === words.length || words[whole] === partialWord(formats, first + whole, length);
}

function hashOf(formats: LaneStrings, lane: number): number {
  const first = formats.start(lane) >> 2;
  const length = formats.length(lane);
  const whole = length >> 2;
  let hash = length & 3 ? partialWord(formats, first + whole, length) : 0;
  for (let i = 0; i < whole; i++) hash = scramble(hash) ^ (formats.words[first + i] as number);
  return scramble(hash);
}

function scramble(hash: number): number {
  return Math.imul(hash ^ (hash >>> 15), 0x9e3779b1);
}

/** The last word of a string of this length, less the bytes that lie past its end. */
function partialWord({ words }: LaneStrings, index: number, length: number): number {
  return (words[index] as number) & ~(-1 << (8 * (length & 3)));
}
