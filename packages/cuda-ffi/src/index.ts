export {
  type CuContext,
  type CuEvent,
  type CuFunction,
  type CuModule,
  type CuStream,
  Driver,
  type LaunchShape,
} from "./driver.ts";
export { CudaError, CudaLibraryError } from "./errors.ts";
export * from "./generated/constants.ts";
export type { Functions, Pointer } from "./generated/functions.ts";
export { hostAddressOf, type Library, openLibrary, viewHostMemory } from "./library.ts";
