/** What the repository's own generators need. It is no part of the package's stable interface. */
export * from "./encodings.ts";
export type { Generation } from "./targets.ts";
