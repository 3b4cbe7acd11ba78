// AMDGPU metadata is MessagePack. The libraries for it do not say where a document is damaged, limit each list but
// not a whole document, and would have to be imported before any image, even a cubin, could be read.
import { corrupt, hex, overLimit, truncated } from "../error.ts";
import { Budget, limits } from "../limits.ts";
import { type Reader, viewOf } from "../reader.ts";

/** Anything that an image's MessagePack metadata can hold. */
export type MetadataValue = null | boolean | number | string | readonly MetadataValue[] | MetadataMap;

/** A map in an image's MessagePack metadata. */
export interface MetadataMap {
  readonly [key: string]: MetadataValue;
}

const FIELD = "metadata";

/** What a list or map counts for beyond a plain value, since it takes that much more memory. */
const COLLECTION_WEIGHT = 3;

/** Keys and enumerations are short and repeat endlessly, so each is decoded once. */
const SHORT_TEXT = 32;
const shortTexts: (string | undefined)[] = new Array(1024);

class Decoder {
  readonly #note: Reader;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #budget: Budget;
  #at = 0;

  constructor(note: Reader, budget: Budget) {
    this.#budget = budget;
    this.#note = note;
    this.#bytes = note.bytes(0, note.size, FIELD);
    this.#view = viewOf(this.#bytes);
  }

  value(depth: number): MetadataValue {
    const tag = this.#unsigned(1);
    if (tag < 0x80) return tag;
    if (tag < 0x90) return this.#map(tag - 0x80, depth);
    if (tag < 0xa0) return this.#array(tag - 0x90, depth);
    if (tag < 0xc0) return this.#text(tag - 0xa0);
    if (tag >= 0xe0) return tag - 0x100;

    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag === 0xca) return this.#view.getFloat32(this.#take(4));
    if (tag === 0xcb) return this.#view.getFloat64(this.#take(8));
    // In each of these runs of tags, the next has a field twice as wide.
    if (tag >= 0xcc && tag <= 0xcf) return this.#unsigned(1 << (tag - 0xcc));
    if (tag >= 0xd0 && tag <= 0xd3) return this.#signed(1 << (tag - 0xd0));
    if (tag >= 0xd9 && tag <= 0xdb) return this.#text(this.#unsigned(1 << (tag - 0xd9)));
    if (tag >= 0xdc && tag <= 0xdd) return this.#array(this.#unsigned(2 << (tag - 0xdc)), depth);
    if (tag >= 0xde) return this.#map(this.#unsigned(2 << (tag - 0xde)), depth);
    throw corrupt(this.#note.place(this.#at - 1, FIELD), `has the unexpected type ${hex(tag)}`);
  }

  #take(size: number): number {
    this.#note.check(this.#at, size, FIELD);
    this.#at += size;
    return this.#at - size;
  }

  #unsigned(size: number): number {
    const at = this.#take(size);
    if (size === 1) return this.#view.getUint8(at);
    if (size === 2) return this.#view.getUint16(at);
    return size === 4 ? this.#view.getUint32(at) : Number(this.#view.getBigUint64(at));
  }

  #signed(size: number): number {
    if (size === 8) return Number(this.#view.getBigInt64(this.#take(8)));
    const unused = 32 - 8 * size;
    return (this.#unsigned(size) << unused) >> unused;
  }

  #text(size: number): string {
    const start = this.#take(size);
    if (size > SHORT_TEXT) return this.#note.text(start, size, FIELD);

    const bytes = this.#bytes;
    let hash = 0;
    for (let i = 0; i < size; i++) hash = (hash * 31 + (bytes[start + i] ?? 0)) | 0;
    const slot = hash & (shortTexts.length - 1);
    const known = shortTexts[slot];
    if (known?.length === size) {
      let same = 0;
      while (same < size && known.charCodeAt(same) === bytes[start + same]) same++;
      if (same === size) return known;
    }
    const text = this.#note.text(start, size, FIELD);
    // Only in ASCII are a string's code units its bytes.
    if (text.length === size) shortTexts[slot] = text;
    return text;
  }

  #enter(count: number, depth: number): void {
    const place = this.#note.place(this.#at, FIELD);
    if (depth >= limits.depth) throw overLimit(place, `${limits.depth} levels`);
    if (count > this.#note.size - this.#at) throw truncated(place, `claims ${count} items`);
    this.#budget.spend(count + COLLECTION_WEIGHT, place);
  }

  #array(count: number, depth: number): MetadataValue[] {
    this.#enter(count, depth);
    const items: MetadataValue[] = [];
    while (items.length < count) items.push(this.value(depth + 1));
    return items;
  }

  #map(count: number, depth: number): MetadataMap {
    this.#enter(count, depth);
    const map: Record<string, MetadataValue> = {};
    for (let i = 0; i < count; i++) {
      const at = this.#at;
      const key = this.value(depth + 1);
      // Tensile's hand-written kernels keep their settings in the note, some of them under numbers.
      if ((typeof key !== "string" && typeof key !== "number") || key === "__proto__") {
        throw corrupt(this.#note.place(at, FIELD), "has a key that is neither a name nor a number");
      }
      map[key] = this.value(depth + 1);
    }
    return map;
  }
}

/** Returns a decoder for the documents of one image, which share one limit. */
export function messagePackDecoder(): (note: Reader) => MetadataValue {
  const budget = new Budget(limits.metadataValues, "values");
  return (note) => {
    budget.spend(1, note.place(0, FIELD));
    return new Decoder(note, budget).value(0);
  };
}
