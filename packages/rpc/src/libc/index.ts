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
export { Libc } from "./libc.ts";
export { bytesSource, MemoryFileSystem } from "./memory-files.ts";
