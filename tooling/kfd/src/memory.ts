/** A GPU's address space, as the driver has set it up. */
import { viewMemory } from "@gpu/hsa-ffi";
import * as controls from "./controls.ts";

/** The flags are from linux/kfd_ioctl.h. */
const FLAG = {
  vram: 1n << 0n,
  userPointer: 1n << 2n,
  uncached: 1n << 25n,
  coherent: 1n << 26n,
  writable: 1n << 31n,
};
const WORDS_PER_MAPPING = 5;

export interface Mapping {
  /** A handle is never used twice. */
  readonly handle: bigint;
  readonly address: bigint;
  readonly size: number;
  /** Where the same bytes are in this process. */
  readonly host: bigint;
  /** `locked` memory is the process's own, seen by the GPU at another address. */
  readonly location: "vram" | "system" | "locked";
  readonly coherent: boolean;
  readonly uncached: boolean;
  readonly writable: boolean;
}

export function mappingsOf(gpu: number): Mapping[] {
  for (let room = 256; ; room *= 4) {
    const words = new BigUint64Array(room * WORDS_PER_MAPPING);
    const count = controls.mappings(gpu, words, room);
    if (count <= room)
      return Array.from({ length: count }, (_, i) => decode(words.subarray(i * WORDS_PER_MAPPING)));
  }
}

function decode([handle = 0n, address = 0n, size = 0n, host = 0n, flags = 0n]: BigUint64Array): Mapping {
  const has = (flag: bigint) => (flags & flag) !== 0n;
  const inHost = has(FLAG.userPointer) && host !== address ? "locked" : "system";
  return {
    handle,
    address,
    size: Number(size),
    host,
    location: has(FLAG.vram) ? "vram" : inHost,
    coherent: has(FLAG.coherent),
    uncached: has(FLAG.uncached),
    writable: has(FLAG.writable),
  };
}

export function mappingAt(gpu: number, address: bigint): Mapping | undefined {
  return mappingsOf(gpu).find(
    (mapping) => address >= mapping.address && address - mapping.address < mapping.size,
  );
}

/** The bytes that `gpu` sees at `address`. Throws if it would fault. */
export function gpuMemory(gpu: number, address: bigint, size: number): Buffer {
  const host = controls.translate(gpu, address, size, false);
  if (host === null) throw new Error(`GPU ${gpu} cannot reach ${size} bytes at 0x${address.toString(16)}`);
  return Buffer.from(viewMemory(host, size).buffer);
}
