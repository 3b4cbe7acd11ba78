import { processorOf } from "../amdgpu/target.ts";
import { type Compression, loadCodec } from "../compression/codec.ts";
import { Expansion } from "../compression/expansion.ts";
import { readPtx } from "../cuda/ptx.ts";
import { CodeObjectError, corrupt, overLimit } from "../error.ts";
import { type FileKind, identify } from "../identify.ts";
import { parseImage, refusal } from "../image.ts";
import { Budget, expansionBudget, limits } from "../limits.ts";
import { Reader, type Source } from "../reader.ts";
import { readArchive } from "./archive.ts";
import { readBundle, readCompressedBundle } from "./bundle.ts";
import { readFatbin } from "./fatbin.ts";
import type { Content, Found } from "./found.ts";
import { readHostElf } from "./host.ts";
import { readOffloadBinary } from "./offload-binary.ts";
import type { Opaque, Part } from "./part.ts";

/** How the search came to a part. */
type Trail = Pick<Found, "path" | "target" | "compressed">;

/** Containers that a linker joins end to end, with zeros between them. */
const JOINABLE = { bundle: readBundle, "offload-binary": readOffloadBinary, fatbin: readFatbin } as const;

const isJoinable = (kind: FileKind): kind is keyof typeof JOINABLE => kind in JOINABLE;

const OPAQUE = {
  bitcode: { format: "bitcode", reason: "it is LLVM bitcode, which is compiled when it is linked" },
  spirv: { format: "spirv", reason: "it is SPIR-V, which is compiled when it is loaded" },
  "kernel-pack": { format: "kernel-pack", reason: "it is a ROCm kernel pack" },
  "thin-archive": { format: "external", reason: "it is a thin archive, whose members are separate files" },
  pe: { format: "unsupported", reason: "it is a Windows program, and only ELF host files are searched" },
  coff: {
    format: "unsupported",
    reason: "it is part of a Windows program, and only ELF host files are searched",
  },
  "mach-o": { format: "unsupported", reason: "it is a macOS program, and only ELF host files are searched" },
  unknown: { format: "unsupported", reason: "its format is unknown" },
} as const satisfies Partial<Record<FileKind, Opaque>>;

const PADDING_STEP = 4096;

function skipPadding(data: Reader, start: number): number {
  for (let at = start; at < data.size; at += PADDING_STEP) {
    const padding = data.bytes(at, Math.min(PADDING_STEP, data.size - at), "padding");
    for (let i = 0; i < padding.length; i++) if (padding[i] !== 0) return at + i;
  }
  return data.size;
}

/** PTX in a container ends with NULs, which are not part of its text. */
function withoutTrailingZeros(data: Reader): Reader {
  const text = data.load(0, data.size, "PTX");
  return text.slice(0, text.bytes(0, text.size, "PTX").findLastIndex((byte) => byte !== 0) + 1, "PTX");
}

function found(content: Content, data: Reader, trail: Trail): Found {
  return { ...content, ...trail, size: data.size, bytes: () => data.bytes(0, data.size, "image") };
}

/** One walk through a file, with the limits that all of its parts share. */
class Search {
  readonly #parts = new Budget(limits.parts, "parts in one file");
  readonly #expansion: Budget;
  /** The part that was entered last, and so the one to blame for an error. */
  trail: Trail = { path: [], target: undefined, compressed: false };

  constructor(file: Reader) {
    this.#expansion = expansionBudget(file.size);
  }

  /** What is merely too new for us is a finding, where what is damaged is an error. */
  async *visit(data: Reader, kind: FileKind, trail: Trail): AsyncGenerator<Found> {
    try {
      yield* this.#open(data, kind, trail);
    } catch (error) {
      if (!(error instanceof CodeObjectError && error.code === "UNSUPPORTED")) throw error;
      const target = trail.target ?? (kind === "amdgpu" ? processorOf(data.u32(48, "e_flags")) : undefined);
      yield found({ format: "unsupported", reason: error.message }, data, { ...trail, target });
    }
  }

  async *#open(data: Reader, kind: FileKind, trail: Trail): AsyncGenerator<Found> {
    if (kind === "amdgpu" || kind === "cubin") {
      const image = parseImage(data);
      // Only its container knows that a cubin was built for a family, such as sm_100f.
      const target = trail.target === `${image.target}f` ? trail.target : image.target;
      yield found({ format: kind, image }, data, { ...trail, target });
    } else if (kind === "ptx") {
      const text = withoutTrailingZeros(data);
      const ptx = readPtx(text);
      yield found({ format: kind, ptx }, text, { ...trail, target: ptx.target });
    } else if (kind === "host-elf" || kind === "archive") {
      yield* this.#enter(kind === "archive" ? readArchive(data) : readHostElf(data), trail);
    } else if (kind === "compressed-bundle" || isJoinable(kind)) {
      yield* this.#joined(data, trail);
    } else {
      yield found(OPAQUE[kind], data, trail);
    }
  }

  /** Each container's header says where it ends. Searching for the next magic could find one in a payload. */
  async *#joined(data: Reader, trail: Trail): AsyncGenerator<Found> {
    for (let at = 0; at < data.size; at = skipPadding(data, at)) {
      const rest = data.from(at, "container");
      const kind = identify(rest);
      this.#parts.spend(1, rest.place(0, "container"));
      if (kind === "compressed-bundle") {
        at += yield* this.#compressedBundle(rest, trail);
      } else if (isJoinable(kind)) {
        const { size, parts } = JOINABLE[kind](rest);
        yield* this.#enter(parts, trail);
        at += size;
      } else {
        throw corrupt(rest.place(0, "data after a container"), "is neither padding nor another container");
      }
    }
  }

  /** Returns the bundle's size. */
  async *#compressedBundle(file: Reader, trail: Trail): AsyncGenerator<Found, number> {
    const { compression, headerSize, size, expandedSize } = readCompressedBundle(file);
    const input = file.slice(0, size ?? file.size, "compressed bundle").from(headerSize, "compressed data");
    const expansion = await this.#expand(input, compression, expandedSize);
    for (const part of readBundle(Reader.of(expansion)).parts) {
      const data = part.data.load(0, part.data.size, part.name);
      yield* this.#enter([{ ...part, data }], { ...trail, compressed: true });
      this.trail = trail;
    }
    const streamSize = expansion.finish();
    return size ?? headerSize + streamSize;
  }

  async *#enter(parts: Iterable<Part>, parent: Trail): AsyncGenerator<Found> {
    for (const part of parts) {
      const place = part.data.place(0, part.name);
      this.#parts.spend(1, place);
      if (parent.path.length >= limits.depth) throw overLimit(place, `${limits.depth} nested containers`);

      let { data } = part;
      this.trail = { ...parent, path: [...parent.path, part.name], target: part.target ?? parent.target };
      if (part.packed) {
        const expansion = await this.#expand(data, part.packed.compression, part.packed.size);
        data = Reader.of(expansion).load(0, expansion.size, part.name);
        expansion.finish();
        this.trail = { ...this.trail, compressed: true };
      }

      if (part.opaque) {
        yield found(part.opaque, data, this.trail);
      } else {
        const kind = identify(data);
        if (kind !== "unknown" || !part.incidental) yield* this.visit(data, kind, this.trail);
      }
      this.trail = parent;
    }
  }

  async #expand(input: Reader, compression: Compression, size: number): Promise<Expansion> {
    this.#expansion.spend(size, input.place(0, "compressed data"));
    return new Expansion(await loadCodec(compression), input, size);
  }
}

/** Adds to an error's message which part of the file it is about. */
export function locate(error: unknown, { path, compressed }: Pick<Found, "path" | "compressed">): unknown {
  if (!(error instanceof CodeObjectError) || path.length === 0) return error;
  const where = path.join(" > ") + (compressed ? " (decompressed)" : "");
  return new CodeObjectError(error.code, `in ${where}: ${error.message}`, error);
}

/**
 * Finds all the GPU code in a file, in file order, through any nesting of containers. From a `Source` it reads
 * only what it needs, and it keeps nothing of an image once it has moved on. A host file may yield nothing.
 */
export async function* findImages(input: Uint8Array | Source): AsyncGenerator<Found> {
  const file = Reader.of(input);
  const kind = identify(file);
  if (kind === "unknown") throw refusal(file, kind);
  const search = new Search(file);
  try {
    yield* search.visit(file, kind, search.trail);
  } catch (error) {
    throw locate(error, search.trail);
  }
}
