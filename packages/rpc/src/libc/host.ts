import type { Caller } from "../errors.ts";
import type { Awaitable } from "../exchange.ts";

/** Where a seek counts from. */
export type Whence = "start" | "current" | "end";

/** Like everything that libc is handed, it reports a failure by throwing or rejecting. */
export interface Source {
  /** Reads what there is, waiting only for the first byte. Returns 0 at the end. */
  read(into: Uint8Array): Awaitable<number>;
  /** Returns the new position. Pipes and terminals have no `seek`. */
  seek?(offset: number, whence: Whence): number;
  /** Lets other processes that share the input go on from the current position. */
  share?(): void;
}

/** Where a program's stdout or stderr goes. */
export interface Sink {
  /** Writes all of `bytes`, which are reused once it has settled. If that takes long, it tells of each step. */
  write(bytes: Uint8Array, onProgress?: () => void): Awaitable<void>;
}

export interface OpenFile extends Source, Sink {
  /**
   * The same for all handles of one file. Give it only if `write` never returns a promise: writes to such a file may
   * then be held back, until just before the program looks at a file of the same identity.
   */
  readonly identity?: string | undefined;
  /** Releases the file. */
  close(): void;
}

/** Text that a program was told it had written, and that then could not be. */
export interface LostWrite {
  readonly path: string;
  readonly error: unknown;
}

/** An `fopen` mode, taken apart. */
export interface OpenMode {
  readonly read: boolean;
  readonly write: boolean;
  readonly create: boolean;
  readonly truncate: boolean;
  readonly append: boolean;
  readonly exclusive: boolean;
}

/** Paths are the program's own bytes, with no NUL. The file system decides what relative ones start from. */
export interface FileSystem {
  /** Opens a file, as `fopen` would with this mode. */
  open(path: Uint8Array, mode: OpenMode): Awaitable<OpenFile>;
  /** Removes a file or an empty folder. */
  remove(path: Uint8Array): Awaitable<void>;
  /** Moves a file, and replaces any that has the new name. */
  rename(from: Uint8Array, to: Uint8Array): Awaitable<void>;
}

/** Serves a program's `malloc` and `free`. */
export interface Heap {
  /** Returns 0 when memory has run out. */
  allocate(size: number, alignment: number): bigint;
  /** Returns false if `address` is not the start of a live block. */
  free(address: bigint): boolean;
  /** Hears which lane of which port makes the next request. */
  setCaller?(port: number, lane: number): void;
  /** The size that was asked for, if a live block starts at `address`. LLVM 19's `realloc` needs it. */
  sizeOf?(address: bigint): number | undefined;
}

/** Runs a shell command and returns its wait status. What it writes to `output` stays in order with the program's. */
export type System = (
  command: Uint8Array,
  output: { readonly stdout: Sink; readonly stderr: Sink },
) => Promise<number>;

/** All that a program can reach. Without `files`, `system` or `heap`, the calls that need them fail. */
export interface Host {
  readonly stdin: Source;
  readonly stdout: Sink;
  readonly stderr: Sink;
  readonly files?: FileSystem | undefined;
  readonly system?: System | undefined;
  readonly heap?: Heap | undefined;
}

/** Why the program cannot go on. */
export type Ending =
  | { readonly kind: "exit"; readonly status: number }
  | { readonly kind: "abort"; readonly caller?: Caller }
  | { readonly kind: "output-failed"; readonly stream: "stdout" | "stderr"; readonly error: unknown };
