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
export * as constants from "./generated/constants.ts";
export * from "./generated/constants.ts";
export type { Functions, Pointer } from "./generated/functions.ts";
export {
  hostAddressOf,
  Library,
  type OpenLibrary,
  openLibrary,
  viewHostMemory,
  viewMemory,
} from "./library.ts";
