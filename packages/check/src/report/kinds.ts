import type { CheckName } from "./names.ts";

/** Every kind of finding, with its check and what it means. Suppressions name these, and SARIF has them as rules. */
export const KINDS: Readonly<Record<string, readonly [check: CheckName, meaning: string]>> = {
  "heap-overflow": ["bounds", "An access outside a block from malloc"],
  "buffer-overflow": ["bounds", "An access outside memory that the host allocated"],
  "global-overflow": ["bounds", "An access outside a global variable"],
  "lds-overflow": ["bounds", "An access outside the block's LDS"],
  "index-out-of-bounds": ["bounds", "An index outside its array, in code that was compiled with checks"],
  "use-after-free": ["bounds", "An access to memory that has been freed"],
  "double-free": ["bounds", "A second free of one block"],
  "bad-free": ["bounds", "A free of an address that malloc did not return"],

  "data-race": ["races", "Two accesses to the same bytes that nothing orders, of which one writes"],
  "divergent-barrier": ["barriers", "A barrier that some threads skip before they go on to another"],

  "uninitialised-value": [
    "uninitialised",
    "A value that was never written decides a branch or an address, or reaches the host",
  ],
  "missing-wait": ["waits", "A register is used before its load has been waited for"],
};
