/** What the repository's own generators and checks need. It is no part of the package's stable interface. */
export { createDecoder, decodeAsWritten } from "./isa/decoder.ts";
export * from "./isa/encodings.ts";
export type * from "./isa/instruction.ts";
export { layoutsOf } from "./isa/matrix-layouts.ts";
export { findOpcode, NO_OPCODE, opcodeNumbers } from "./isa/opcodes.ts";
export type * from "./isa/operation.ts";
export { type Generation, generationOf, type Target, type WaveSize } from "./isa/targets.ts";
export { atomicUpdates } from "./semantics/index.ts";
export { kindsOfMeaning } from "./translate/instructions/index.ts";
