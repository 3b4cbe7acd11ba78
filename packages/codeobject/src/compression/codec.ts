import type { Codec } from "./expansion.ts";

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
