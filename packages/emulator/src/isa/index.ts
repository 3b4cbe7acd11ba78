export { createDecoder } from "./decoder.ts";
export type * from "./instruction.ts";
export { EMULATED_TARGETS, type Generation, generationOf, isGfx9, requireGeneration } from "./targets.ts";
