import type { Reader } from "../reader.ts";

/**
 * Yields what the stream at the start of `input` expands to, piece by piece, and returns how many bytes of
 * `input` the stream took. `size` is what the container promises, which the caller checks.
 */
export type Codec = (input: Reader, size: number) => Generator<Uint8Array, number>;

export type Compression = "lz4" | "zlib" | "zstd";

/** Each library is loaded only when a file needs it. */
export async function loadCodec(compression: Compression): Promise<Codec> {
  switch (compression) {
    case "lz4":
      return (await import("./lz4.ts")).expandLz4;
    case "zlib":
      return (await import("./zlib.ts")).expandZlib;
    case "zstd":
      return (await import("./zstd.ts")).loadZstd();
  }
}
