/** What the repository's own generators and checks need. It is no part of the package's stable interface. */
export { createDecoder, decodeAsWritten } from "./isa/decoder.ts";
export * from "./isa/encodings.ts";
export type * from "./isa/instruction.ts";
export { findOpcode } from "./isa/opcodes.ts";
export { type Generation, generationOf, type Target } from "./isa/targets.ts";
export { isApproximate } from "./semantics/index.ts";
export { refusalOf } from "./translate/coverage.ts";
