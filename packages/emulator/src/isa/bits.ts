import type { Encoding, Field, FieldName } from "./encodings.ts";
import type { Target } from "./targets.ts";
import { TRAITS, type Traits } from "./traits.ts";

/** Thrown for a reserved value in any field, and caught by the decoder. */
export class IllegalEncoding extends Error {}

export const signExtend = (value: number, bits: number): number => (value << (32 - bits)) >> (32 - bits);

/** The bits of one instruction, read by field name. */
export class Bits {
  readonly target: Target;
  readonly traits: Traits;
  readonly encoding: Encoding;
  readonly #fetch: (dword: number) => number;
  #hasTrailer = false;

  constructor(target: Target, encoding: Encoding, fetch: (dword: number) => number) {
    this.target = target;
    this.traits = TRAITS[target.generation];
    this.encoding = encoding;
    this.#fetch = fetch;
  }

  has(name: FieldName): boolean {
    return name in this.encoding.fields;
  }

  /** A field that this encoding lacks reads as zero. */
  get(name: FieldName): number {
    const field = this.encoding.fields[name];
    return field ? this.at(field) : 0;
  }

  at([high, low]: Field): number {
    return (this.#fetch(low >> 5) << (31 - (high & 31))) >>> (31 - (high - low));
  }

  width(name: FieldName): number {
    const field = this.encoding.fields[name];
    return field ? field[0] - field[1] + 1 : 0;
  }

  /** The dword after the encoding: a literal, or SDWA or DPP controls. Reading it lengthens the instruction. */
  trailer(): number {
    this.#hasTrailer = true;
    return this.#fetch(this.encoding.dwords) >>> 0;
  }

  inTrailer([high, low]: Field): number {
    return (this.trailer() << (31 - high)) >>> (31 - (high - low));
  }

  get size(): number {
    return 4 * (this.encoding.dwords + Number(this.#hasTrailer));
  }
}
