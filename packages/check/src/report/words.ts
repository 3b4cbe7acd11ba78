/** The phrases that findings share. */

import type { MemoryObject } from "./finding.ts";

export const hex = (value: number | bigint) => `0x${value.toString(16)}`;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const VERBS = { load: "read", store: "write", atomic: "atomic update" } as const;

/** Such as "write of 4 bytes". */
export const describeAccess = (action: keyof typeof VERBS, bytes: number) =>
  `${VERBS[action]} of ${counted(bytes, "byte")}`;

const NOUNS: Record<MemoryObject["kind"], string> = {
  heap: "heap block",
  buffer: "buffer",
  global: "global variable",
  lds: "shared variable",
  stack: "stack variable",
};

/** Such as "the global variable table (64 bytes)" or "a heap block of 64 bytes". */
export function describeObject({ kind, name, size }: MemoryObject): string {
  const bytes = counted(size, "byte");
  return name === undefined ? `a ${NOUNS[kind]} of ${bytes}` : `the ${NOUNS[kind]} ${name} (${bytes})`;
}
