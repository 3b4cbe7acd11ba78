/** Every kind of finding, with what it means. Suppressions name these, and SARIF has them as rules. */
export const KINDS = {
  "heap-overflow": "An access outside a block from malloc",
  "buffer-overflow": "An access outside memory that the host allocated",
  "global-overflow": "An access outside a global variable",
  "lds-overflow": "An access outside the block's LDS",
  "index-out-of-bounds": "An index outside its array, in code that was compiled with checks",
  "use-after-free": "An access to memory that has been freed",
  "double-free": "A second free of one block",
  "bad-free": "A free of an address that malloc did not return",

  "data-race": "Two accesses to the same bytes that nothing orders, of which one writes",
  "divergent-barrier": "A barrier that some threads skip before they go on to another",

  "uninitialised-value": "A value that was never written decides a branch or an address, or reaches the host",
  "missing-wait": "A register is used before its load has been waited for",
} as const;

/** The stable name of a kind of mistake. A later release may add more. */
export type FindingKind = keyof typeof KINDS;
