/**
 * The translations of one image that are kept on disk. Each run that translates something new adds one module with all
 * of it, so that a later run compiles a few modules in place of hundreds.
 *
 * A saved region is never stale. Its file is named for the build of the emulator and for the rest of the key that the
 * region does not record, and it is used only if the code that it was made from is what memory holds now.
 */

import { FAST_MEMORY } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import { hasFusedMultiplyAdd, knownToFuseMultiplyAdd } from "../wasm/features.ts";
import type { FunctionBuilder } from "../wasm/function.ts";
import { link } from "../wasm/linker.ts";
import { checksum, type DiskCache } from "./disk-cache.ts";

/** A region starts at an address, and its entries are offsets from there. */
interface RegionKey {
  readonly start: number;
  readonly variant: number;
  readonly entries: readonly number[];
}

/** @internal A region, as the function that a module exports at this position. */
export interface CompiledRegion extends RegionKey {
  readonly module: WebAssembly.Module;
  readonly position: number;
}

/** A run adds three parts to the file: this as JSON, the regions' code one after another, and the module. */
interface Manifest {
  /** This is left out if no region depends on it. */
  readonly fusesMultiplyAdd?: boolean | undefined;
  /** Here each starts at an offset in the image. */
  readonly regions: readonly (RegionKey & { readonly bytes: number })[];
}

const PARTS = 3;
/** A file keeps the modules of its first run and of its latest, up to this many in all. */
const MAX_MODULES = 8;

interface Candidate extends RegionKey {
  readonly code: Uint8Array;
  readonly position: number;
  module(): WebAssembly.Module;
}

/** @internal */
export class SavedCode {
  readonly #memory: Memory;
  readonly #disk: DiskCache;
  readonly #start: number;
  readonly #size: number;
  readonly #name: string;
  readonly #parts: readonly Uint8Array<ArrayBuffer>[];
  /** By the variant and pc of each entry. */
  readonly #candidates = new Map<number, Map<number, Candidate>>();
  readonly #added: { region: Manifest["regions"][number]; code: Int32Array; translation: FunctionBuilder }[] =
    [];

  /** The image's code is the `size` bytes of fast memory at the address `start`. */
  constructor(memory: Memory, disk: DiskCache, start: number, size: number, isRepeatable: boolean) {
    this.#memory = memory;
    this.#disk = disk;
    this.#start = start;
    this.#size = size;
    const code = checksum(this.#bytesAt(start, size));
    this.#name = [code.toString(16), size, process.arch, isRepeatable ? "seeded" : "free"].join("-");
    this.#parts = disk.read(this.#name);
    for (let at = 0; at + PARTS <= this.#parts.length; at += PARTS)
      this.#index(this.#parts.slice(at, at + PARTS));
  }

  holds(pc: number): boolean {
    return pc >= this.#start && pc < this.#start + this.#size;
  }

  find(pc: number, variant: number): CompiledRegion | undefined {
    const candidate = this.#candidates.get(variant)?.get(pc);
    if (!candidate) return undefined;
    const { start, entries, code, position } = candidate;
    const isCurrent = Buffer.compare(code, this.#bytesAt(start, code.length)) === 0;
    return isCurrent ? { start, variant, entries, module: candidate.module(), position } : undefined;
  }

  add(key: RegionKey, code: Int32Array, translation: FunctionBuilder): void {
    if (!this.holds(key.start + code.byteLength - 1)) return;
    this.#added.push({
      region: { ...key, start: key.start - this.#start, bytes: code.byteLength },
      code,
      translation,
    });
  }

  /** Call this once, when the image will run no more. */
  save(): void {
    const added = this.#added.splice(0);
    if (added.length === 0 || !this.#disk.isWritable()) return;
    const manifest: Manifest = {
      fusesMultiplyAdd: knownToFuseMultiplyAdd(),
      regions: added.map(({ region }) => region),
    };
    this.#disk.write(this.#name, [
      ...this.#parts.slice(0, PARTS),
      ...this.#parts.slice(PARTS).slice(-PARTS * (MAX_MODULES - 2)),
      Buffer.from(JSON.stringify(manifest)),
      Buffer.concat(added.map(({ code }) => new Uint8Array(code.buffer))),
      link(added.map(({ translation }) => translation)),
    ]);
  }

  #bytesAt(address: number, size: number): Uint8Array {
    return this.#memory.bytes.subarray(address - FAST_MEMORY, address - FAST_MEMORY + size);
  }

  #index(parts: readonly Uint8Array<ArrayBuffer>[]): void {
    const [json, code, wasm] = parts as [Uint8Array, Uint8Array, Uint8Array<ArrayBuffer>];
    const { fusesMultiplyAdd, regions }: Manifest = JSON.parse(Buffer.from(json).toString());
    if (fusesMultiplyAdd !== undefined && fusesMultiplyAdd !== hasFusedMultiplyAdd()) return;
    let compiled: WebAssembly.Module | undefined;
    const module = () => {
      compiled ??= new WebAssembly.Module(wasm);
      return compiled;
    };
    let at = 0;
    regions.forEach(({ start, variant, entries, bytes }, position) => {
      const candidate = {
        start: this.#start + start,
        variant,
        entries,
        code: code.subarray(at, at + bytes),
        position,
        module,
      };
      const byPc = this.#candidates.get(variant) ?? new Map<number, Candidate>();
      this.#candidates.set(variant, byPc);
      for (const offset of entries) byPc.set(candidate.start + offset, candidate);
      at += bytes;
    });
  }
}
