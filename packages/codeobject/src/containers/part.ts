import type { Compression } from "../compression/codec.ts";
import { corrupt } from "../error.ts";
import type { Reader } from "../reader.ts";

/** What we recognise but cannot list the kernels of. */
export type OpaqueFormat = "bitcode" | "lto-ir" | "spirv" | "kernel-pack" | "external" | "unsupported";

export interface Opaque {
  readonly format: OpaqueFormat;
  /** Completes "cannot be read: …". */
  readonly reason: string;
}

/** One thing that a container holds. */
export interface Part {
  /** Its step in a path: a member's or section's name, or a bundle entry's id. */
  readonly name: string;
  readonly data: Reader;
  /** The GPU that the container says it is for. */
  readonly target?: string | undefined;
  /** Set if `data` is compressed, to `size` bytes. */
  readonly packed?: { readonly compression: Compression; readonly size: number } | undefined;
  /** Set if the container already shows that the part cannot be read. */
  readonly opaque?: Opaque | undefined;
  /** The part is the host's, or anything at all, so it is no loss if we do not recognise it. */
  readonly incidental?: boolean | undefined;
}

/** A container that records its own size, so that another can follow it. */
export interface Contents {
  readonly size: number;
  readonly parts: readonly Part[];
}

/** Sorts parts into file order. If they could overlap, a small file could ask for endless work. */
export function inFileOrder(parts: readonly Part[]): Part[] {
  const sorted = parts.toSorted((a, b) => a.data.origin - b.data.origin);
  let end = 0;
  for (const { name, data } of sorted) {
    if (data.size === 0) continue;
    if (data.origin < end) throw corrupt(data.place(0, name), "overlaps another entry");
    end = data.origin + data.size;
  }
  return sorted;
}
