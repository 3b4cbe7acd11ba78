/// <reference lib="esnext.disposable" preserve="true" />
import "../disposal.ts";

export type {
  Ending,
  FileSystem,
  Heap,
  Host,
  LostWrite,
  OpenFile,
  OpenMode,
  Sink,
  Source,
  System,
  Whence,
} from "./host.ts";
export { Libc, type LibcOptions } from "./libc.ts";
export { bytesSource, MemoryFileSystem } from "./memory-files.ts";
export { SLAB_BYTES } from "./process-calls.ts";
export { Rehearsal } from "./warm-up/rehearsal.ts";
export { WarmUp } from "./warm-up/warm-up.ts";
