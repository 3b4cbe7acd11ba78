/** Writes values as C has them. */

import { demand } from "./calls.ts";

export const bool = (value: boolean) => Uint8Array.of(Number(value));
export const u16 = (...values: number[]) => new Uint8Array(Uint16Array.from(values).buffer);
export const u32 = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
export const u64 = (...values: (number | bigint)[]) => list(values);

/** An array of 64-bit words. */
export function list(values: Iterable<number | bigint>): Uint8Array {
  return new Uint8Array(BigUint64Array.from(values, BigInt).buffer);
}

export function handlesOf(items: Iterable<{ readonly handle: number }>): Uint8Array {
  return list(Array.from(items, ({ handle }) => handle));
}

/** A character array, which is padded with zeros. By default it has just the text's own bytes. */
export function text(value: string, size = Buffer.byteLength(value)): Uint8Array {
  const bytes = Buffer.alloc(size);
  bytes.write(value);
  return bytes;
}

interface Layout<Field extends string> {
  readonly size: number;
  readonly offsets: Readonly<Record<Field, number>>;
}

/** A structure whose other fields are zero. */
export function struct<Field extends string>(
  { size, offsets }: Layout<Field>,
  fields: Partial<Record<NoInfer<Field>, Uint8Array>>,
): Uint8Array {
  const bytes = new Uint8Array(size);
  for (const [name, value] of Object.entries(fields) as [Field, Uint8Array][])
    bytes.set(value, offsets[name]);
  return bytes;
}

/** What one subject answers to a `*_get_info` function, by attribute. */
export type Attributes = Readonly<Record<number, Uint8Array>>;

export function lookUp(attributes: Attributes, attribute: number): Uint8Array {
  const value = attributes[attribute];
  demand(value);
  return value;
}
