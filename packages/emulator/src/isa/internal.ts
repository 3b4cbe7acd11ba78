/** What the repository's own generators and checks need. It is no part of the package's stable interface. */
export { createDecoder, decodeAsWritten } from "./decoder.ts";
export * from "./encodings.ts";
export type * from "./instruction.ts";
export { findOpcode } from "./opcodes.ts";
export { type Generation, generationOf, type Target } from "./targets.ts";
