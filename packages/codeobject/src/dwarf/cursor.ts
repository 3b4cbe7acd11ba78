import { corrupt, type Place } from "../error.ts";
import type { Reader } from "../reader.ts";

/** A 32-bit length of this value says that a 64-bit one follows, and that offsets are 64 bits too. */
const DWARF64 = 0xffffffff;
const MAX_LEB128_BYTES = 19;

/**
 * Reads a section from front to back, within bounds. Every integer is a `number`: addresses and offsets are exact,
 * and the 64-bit constants that would not be are only ever skipped.
 */
export class Cursor {
  /** The offset of the next byte, from the start of the section. */
  at: number;
  readonly #section: Reader;
  readonly #name: string;
  readonly #bytes: Uint8Array;

  constructor(section: Reader, name: string, at: number) {
    this.at = at;
    this.#section = section;
    this.#name = name;
    this.#bytes = section.bytes(0, section.size, name);
  }

  /** How many bytes are still to be read. */
  get left(): number {
    return this.#bytes.length - this.at;
  }

  get place(): Place {
    return this.#section.place(this.at, this.#name);
  }

  /** Another cursor with the same bounds. */
  moveTo(at: number): Cursor {
    return new Cursor(this.#section, this.#name, at);
  }

  /** Returns where the skipped bytes start. */
  skip(size: number): number {
    this.#section.check(this.at, size, this.#name);
    this.at += size;
    return this.at - size;
  }

  /** Skips `size` bytes, and returns a cursor that can read no further than them. */
  take(size: number): Cursor {
    const start = this.skip(size);
    return new Cursor(this.#section.slice(0, this.at, this.#name), this.#name, start);
  }

  /** Takes a unit or a line table, which starts with its length. */
  takeUnit(): { readonly body: Cursor; readonly offsetSize: number } {
    const length = this.uint(4);
    return length === DWARF64
      ? { body: this.take(this.uint(8)), offsetSize: 8 }
      : { body: this.take(length), offsetSize: 4 };
  }

  u8(): number {
    return this.#bytes[this.skip(1)] as number;
  }

  uint(size: number): number {
    const start = this.skip(size);
    let value = 0;
    for (let at = this.at - 1; at >= start; at--) value = value * 256 + (this.#bytes[at] as number);
    return value;
  }

  uleb(): number {
    let value = 0;
    for (let count = 0, scale = 1; count < MAX_LEB128_BYTES; count++, scale *= 128) {
      const byte = this.u8();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw corrupt(this.place, "has a number with no end");
  }

  sleb(): number {
    const start = this.at;
    const value = this.uleb();
    const isNegative = (this.#bytes[this.at - 1] as number) & 0x40;
    return isNegative ? value - 128 ** (this.at - start) : value;
  }

  /** Skips text that ends with a NUL, and returns where it starts. */
  skipString(): number {
    const end = this.#bytes.indexOf(0, this.at);
    if (end < 0) throw corrupt(this.place, "has a string with no end");
    return this.skip(end + 1 - this.at);
  }

  string(): string {
    const start = this.skipString();
    return this.#section.text(start, this.at - 1 - start, this.#name);
  }
}
