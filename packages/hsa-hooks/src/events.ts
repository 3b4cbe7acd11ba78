import type { MemoryType } from "@gpu/hsa-ffi";

/** It has the shape of `@gpu/loader`'s, so a `MemoryMap` can record it. */
export interface MemoryEvent {
  readonly event: "alloc" | "free";
  readonly address: bigint;
  /** Of an `alloc`, what was asked for. Of a `free`, what the runtime says, which may be rounded up. */
  readonly size: number;
  /** The pool's owner: a GPU such as `hsa:0`, or `host`. */
  readonly device: string;
  readonly type: MemoryType;
}

export const HOOKED = ["hsa_amd_memory_pool_allocate", "hsa_amd_memory_pool_free"] as const;

export type HookAddresses = Record<(typeof HOOKED)[number], bigint>;

export type HookMessage = MemoryEvent | { readonly event: "warning"; readonly text: string };
