import type { MemoryType } from "@gpu/hsa-ffi";

/** An event has the shape of `@gpu/loader`'s memory events, so a `MemoryMap` can record it. */
export interface MemoryEvent {
  readonly event: "alloc" | "free";
  readonly address: bigint;
  /** An `alloc` has the size that was asked for. A `free` has the runtime's, which may be rounded up. */
  readonly size: number;
  /** The pool's owner: a GPU such as `hsa:0`, or `host`. */
  readonly device: string;
  readonly type: MemoryType;
}

export const HOOKED = ["hsa_amd_memory_pool_allocate", "hsa_amd_memory_pool_free"] as const;

export type HookAddresses = Record<(typeof HOOKED)[number], bigint>;

export type HookMessage = MemoryEvent | { readonly event: "warning"; readonly text: string };
