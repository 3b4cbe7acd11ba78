import { corrupt, type Place } from "../error.ts";
import type { MetadataMap, MetadataValue } from "./msgpack.ts";

const isCount = (value: MetadataValue): value is number => Number.isSafeInteger(value) && Number(value) >= 0;

const isText = (value: MetadataValue): value is string => typeof value === "string";

const isMap = (value: MetadataValue): value is MetadataMap =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Typed access to one map of the metadata. An absent key is `undefined`; one of the wrong type is corrupt. */
export class Fields {
  readonly map: MetadataMap;
  readonly #note: Place;

  constructor(value: MetadataValue, note: Place) {
    if (!isMap(value)) throw corrupt(note, "is not a map");
    this.map = value;
    this.#note = note;
  }

  count(key: string): number | undefined {
    const value = this.map[key];
    return value === undefined || isCount(value) ? value : this.#fail(key, "is not a whole number");
  }

  text(key: string): string | undefined {
    const value = this.map[key];
    return value === undefined || isText(value) ? value : this.#fail(key, "is not text");
  }

  /** LLVM writes some flags as booleans and others as 0 or 1. */
  flag(key: string): boolean | undefined {
    const value = this.map[key];
    if (value === undefined || typeof value === "boolean") return value;
    return value === 0 || value === 1 ? value === 1 : this.#fail(key, "is not true or false");
  }

  counts(key: string): readonly number[] | undefined {
    const list = this.#list(key);
    return list === undefined || list.every(isCount) ? list : this.#fail(key, "is not a list of numbers");
  }

  texts(key: string): readonly string[] | undefined {
    const list = this.#list(key);
    return list === undefined || list.every(isText) ? list : this.#fail(key, "is not a list of names");
  }

  maps(key: string): Fields[] | undefined {
    const place = { offset: this.#note.offset, field: key };
    return this.#list(key)?.map((item) => new Fields(item, place));
  }

  missing(key: string): never {
    return this.#fail(key, "is missing");
  }

  #list(key: string): readonly MetadataValue[] | undefined {
    const value = this.map[key];
    return value === undefined || Array.isArray(value) ? value : this.#fail(key, "is not a list");
  }

  #fail(key: string, problem: string): never {
    throw corrupt({ offset: this.#note.offset, field: key }, problem);
  }
}
