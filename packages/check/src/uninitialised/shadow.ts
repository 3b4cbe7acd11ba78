import { allocateWords } from "../budget.ts";
import type { Origin } from "./origin.ts";

/** A mask of from one to four bytes. */
export const lowBytes = (size: number): number => (-1 >>> (32 - 8 * size)) | 0;

/** The bits of word number `word` that the bytes from `start` up to `end` take up. */
function maskOf(word: number, start: number, end: number): number {
  const [before, after] = [start - 4 * word, 4 * word + 4 - end];
  return (before > 0 ? -1 << (8 * before) : -1) & (after > 0 ? -1 >>> (8 * after) : -1);
}

/** Has a bit set for each undefined bit of a stretch of memory. What lies past its end is defined. */
export class Shadow {
  #words: Int32Array;
  /** How many of the words have any bit set. */
  #undefinedWords = 0;
  /** For each word to which an undefined value was copied, where that came from. */
  #origins: (Origin | undefined)[] | undefined;

  /** It starts out defined. */
  constructor(bytes: number) {
    this.#words = allocateWords(Math.ceil(bytes / 4));
  }

  static unwritten(bytes: number): Shadow {
    const shadow = new Shadow(bytes);
    shadow.forgetAll();
    return shadow;
  }

  get bytes(): number {
    return 4 * this.#words.length;
  }

  get isAllDefined(): boolean {
    return this.#undefinedWords === 0;
  }

  isDefined(start: number, end: number): boolean {
    const words = this.#words;
    const limit = this.#wordAfter(end);
    for (let word = start >>> 2; word < limit; word++) {
      const bits = words[word] as number;
      if (bits !== 0 && bits & maskOf(word, start, end)) return false;
    }
    return true;
  }

  define(start: number, end: number): void {
    const words = this.#words;
    const limit = this.#wordAfter(end);
    const isWhole = ((start | end) & 3) === 0;
    let defined = 0;
    for (let word = start >>> 2; word < limit; word++) {
      const bits = words[word] as number;
      if (bits === 0) continue;
      const left = isWhole ? 0 : bits & ~maskOf(word, start, end);
      words[word] = left;
      if (left === 0) defined++;
    }
    this.#undefinedWords -= defined;
  }

  /** Makes bytes as if they had never been written. */
  forget(start: number, end: number): void {
    const limit = Math.min(end, this.bytes);
    for (let word = start >>> 2; 4 * word < limit; word++)
      this.#set(word, (this.#words[word] as number) | maskOf(word, start, end));
    this.#origins?.fill(undefined, start >>> 2, Math.ceil(limit / 4));
  }

  forgetAll(): void {
    this.#words.fill(-1);
    this.#undefinedWords = this.#words.length;
    this.#origins = undefined;
  }

  /** The bytes that it gains have never been written. */
  grow(bytes: number): void {
    const old = this.#words;
    this.#words = allocateWords(Math.ceil(bytes / 4)).fill(-1, old.length);
    this.#words.set(old);
    this.#undefinedWords += this.#words.length - old.length;
  }

  /** The undefined bits of some bytes of one word. */
  read(at: number, size: number): number {
    return ((this.#words[at >>> 2] ?? 0) >> (8 * (at & 3))) & lowBytes(size);
  }

  write(at: number, size: number, bits: number, origin: Origin | undefined): void {
    if (at >= this.bytes) return;
    const word = at >>> 2;
    const shift = 8 * (at & 3);
    this.#set(word, ((this.#words[word] as number) & ~(lowBytes(size) << shift)) | (bits << shift));
    if (bits === 0) return;
    this.#origins ??= [];
    this.#origins[word] = origin;
  }

  /** Gives nothing for a byte that has never been written. */
  originAt(at: number): Origin | undefined {
    return this.#origins?.[at >>> 2];
  }

  #wordAfter(end: number): number {
    return (Math.min(end, this.bytes) + 3) >> 2;
  }

  #set(word: number, bits: number): void {
    this.#undefinedWords += Number(bits !== 0) - Number(this.#words[word] !== 0);
    this.#words[word] = bits;
  }
}
