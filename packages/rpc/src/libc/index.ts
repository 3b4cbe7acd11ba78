/// <reference lib="esnext.disposable" preserve="true" />
export type {
  Ending,
  FileSystem,
  Heap,
  Host,
  OpenFile,
  OpenMode,
  Sink,
  Source,
  System,
  Whence,
} from "./host.ts";
export { Libc, type LibcOptions } from "./libc.ts";
export { bytesSource, MemoryFileSystem } from "./memory-files.ts";
export { Rehearsal } from "./rehearsal.ts";
