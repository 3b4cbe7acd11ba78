import type { Ptx } from "../cuda/ptx.ts";
import type { Image } from "../image.ts";
import type { OpaqueFormat } from "./part.ts";

export type Content =
  | { readonly format: "amdgpu" | "cubin"; readonly image: Image }
  | { readonly format: "ptx"; readonly ptx: Ptx }
  /** Recognised, but its kernels are unknown. `reason` completes "cannot be read: …". */
  | { readonly format: OpaqueFormat; readonly reason: string };

/** A piece of GPU code in a file. Tell the kinds apart by `format`, or with `"image" in found`. */
export type Found = Content & {
  /** The members, sections and entries that lead to it. Empty if it is the whole file. */
  readonly path: readonly string[];
  /** What the code itself says, or else its container. */
  readonly target: string | undefined;
  /** Its size once decompressed. */
  readonly size: number;
  /** Whether its offsets count from the start of decompressed data, and not of the file. */
  readonly compressed: boolean;
  /** Its bytes, decompressed. The file must still be open. */
  bytes(): Uint8Array;
};
