import { corrupt, overLimit, type Place, truncated } from "./error.ts";
import { limits } from "./limits.ts";

/** Bytes that need not all be in memory, such as an open file. */
export interface Source {
  readonly size: number;
  /** Returns exactly `length` bytes, which the caller may keep. The range always lies within `size`. */
  read(offset: number, length: number): Uint8Array;
}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export const alignUp = (value: number, alignment: number): number => Math.ceil(value / alignment) * alignment;

/**
 * A bounds-checked, little-endian window on a file. Every read in this package goes through one, and names
 * the field that it wants so that an error can. A window on a `Source` fetches only what is asked of it.
 */
export class Reader {
  /** Where this window starts in its file. */
  readonly origin: number;
  readonly size: number;
  readonly #data: Uint8Array | Source;
  #view: DataView | undefined;

  private constructor(data: Uint8Array | Source, origin: number, size: number) {
    this.#data = data;
    this.origin = origin;
    this.size = size;
  }

  static of(input: Uint8Array | Source): Reader {
    return new Reader(input, 0, "read" in input ? input.size : input.length);
  }

  /** A window on bytes that were taken from `origin` in a file. */
  static at(origin: number, bytes: Uint8Array): Reader {
    return new Reader(bytes, origin, bytes.length);
  }

  place(offset: number, field: string): Place {
    return { offset: this.origin + offset, field };
  }

  check(offset: number, size: number, field: string): void {
    if (offset >= 0 && size >= 0 && offset + size <= this.size) return;
    const left = Math.max(0, this.size - offset);
    throw truncated(this.place(offset, field), `needs ${size} bytes, but ${left} are left`);
  }

  /** A smaller window. Nothing is read. */
  slice(offset: number, size: number, field: string): Reader {
    this.check(offset, size, field);
    const data = "read" in this.#data ? this.#data : this.#data.subarray(offset, offset + size);
    return new Reader(data, this.origin + offset, size);
  }

  /** The window from `offset` to the end. */
  from(offset: number, field: string): Reader {
    return this.slice(offset, Math.max(0, this.size - offset), field);
  }

  /** A smaller window that is held in memory, for reading many fields from. */
  load(offset: number, size: number, field: string): Reader {
    return new Reader(this.bytes(offset, size, field), this.origin + offset, size);
  }

  /** A view of the input where that is in memory, and otherwise freshly read. */
  bytes(offset: number, size: number, field: string): Uint8Array {
    this.check(offset, size, field);
    if (!("read" in this.#data)) return this.#data.subarray(offset, offset + size);
    if (size > limits.pieceBytes) throw overLimit(this.place(offset, field), "4 GiB in one piece");
    const bytes = this.#data.read(this.origin + offset, size);
    if (bytes.length === size) return bytes;
    throw truncated(this.place(offset, field), `needs ${size} bytes, but ${bytes.length} could be read`);
  }

  u8(offset: number, field: string): number {
    return this.#viewOf(offset, 1, field).getUint8(this.#inView(offset));
  }

  u16(offset: number, field: string): number {
    return this.#viewOf(offset, 2, field).getUint16(this.#inView(offset), true);
  }

  u32(offset: number, field: string): number {
    return this.#viewOf(offset, 4, field).getUint32(this.#inView(offset), true);
  }

  u64(offset: number, field: string): bigint {
    return this.#viewOf(offset, 8, field).getBigUint64(this.#inView(offset), true);
  }

  i64(offset: number, field: string): bigint {
    return BigInt.asIntN(64, this.u64(offset, field));
  }

  /** A 64-bit size, count or file offset. */
  size64(offset: number, field: string): number {
    const value = this.u32(offset, field) + this.u32(offset + 4, field) * 2 ** 32;
    if (Number.isSafeInteger(value)) return value;
    throw corrupt(this.place(offset, field), "is impossibly large");
  }

  text(offset: number, size: number, field: string): string {
    this.check(offset, size, field);
    if (size > limits.nameBytes) throw overLimit(this.place(offset, field), `${limits.nameBytes} bytes`);
    return utf8.decode(this.bytes(offset, size, field));
  }

  /** Text that ends with a NUL. */
  cString(offset: number, field: string, maxLength = limits.nameBytes): string {
    const room = Math.min(Math.max(1, this.size - offset), maxLength + 1);
    const length = this.bytes(offset, room, field).indexOf(0);
    if (length >= 0) return this.text(offset, length, field);
    const place = this.place(offset, field);
    throw room > maxLength ? overLimit(place, `${maxLength} bytes`) : corrupt(place, "has no end");
  }

  /** Whether the bytes at `offset` are the character codes of `magic`. */
  matches(offset: number, magic: string): boolean {
    if (offset + magic.length > this.size) return false;
    return this.bytes(offset, magic.length, "magic").every((byte, i) => byte === magic.charCodeAt(i));
  }

  #viewOf(offset: number, size: number, field: string): DataView {
    if ("read" in this.#data) return viewOf(this.bytes(offset, size, field));
    this.check(offset, size, field);
    this.#view ??= viewOf(this.#data);
    return this.#view;
  }

  #inView(offset: number): number {
    return this.#view ? offset : 0;
  }
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
