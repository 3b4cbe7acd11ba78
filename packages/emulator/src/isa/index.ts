export { createDecoder } from "./decoder.ts";
export type * from "./instruction.ts";
export type * from "./operation.ts";
export { isDirect, laneStride, operationNamed } from "./operation.ts";
export { type CodeSource, RememberingDecoder } from "./remembering-decoder.ts";
export {
  EMULATED_TARGETS,
  type Generation,
  generationOf,
  requireGeneration,
  type Target,
  type WaveSize,
} from "./targets.ts";
export { type HardwareRegister, type SumModel, TRAITS, type Traits } from "./traits.ts";
