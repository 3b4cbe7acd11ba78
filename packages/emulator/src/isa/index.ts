export { createDecoder } from "./decoder.ts";
export type * from "./instruction.ts";
export { type Generation, generationOf } from "./targets.ts";
