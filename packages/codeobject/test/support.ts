import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { findImages } from "../src/containers/index.ts";

export const fixturePath = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
export const fixture = (name) => readFileSync(fixturePath(name));

export const sourceOf = (bytes) => ({
  size: bytes.length,
  read: (offset, length) => Uint8Array.from(bytes.subarray(offset, offset + length)),
});

export async function findAll(input) {
  const all = [];
  for await (const found of findImages(input)) all.push(found);
  return all;
}

/** A copy of `bytes` with `replacement` written at an offset, or over the first occurrence of some text. */
export function patched(bytes, at, replacement) {
  const copy = Buffer.from(bytes);
  Buffer.from(replacement).copy(copy, typeof at === "number" ? at : copy.indexOf(at));
  return copy;
}

/** A copy of an ELF file whose header says that it has no section headers. */
export const withoutSections = (bytes) => patched(bytes, 40, Buffer.alloc(8));

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}
