import type { Port } from "../port.ts";
import type { OpenFile, OpenMode, Source } from "./host.ts";
import type { Output } from "./output.ts";
import { LONGEST_READ_BYTES, SHORTEST_READ_BYTES, Stream } from "./stream.ts";
import type { WriteBehind } from "./writers.ts";

/** The high half of every handle that we issue. No address looks like it. */
const HANDLE_MAGIC = 0x46494c45;
/** The device ORs 1, 2 or 3 onto the address of stdin, stdout or stderr. A handle leaves these bits clear. */
const TAG_BITS = 2;
const TAG_MASK = 3;
const STDOUT_TAG = 2;
/** Open files share this much read-ahead, so a file for each thread takes little memory, and stays in the cache. */
const READ_AHEAD_BYTES = 4 * 1024 * 1024;

const RECENT_FILES = 2048;

interface OpenStream {
  readonly key: number;
  readonly stream: Stream;
}

/** Turns the handles that the device sends into streams. A handle is only ever a key. */
export class StreamTable {
  /** Stands for a handle that names nothing, where that is read. */
  readonly unreadable: Stream;

  readonly #stdin: Stream;
  /** Stands for stdout where it is read or sought, which fails. Text for it goes to `Output`. */
  readonly #stdout: Stream;
  readonly #files = new Map<number, OpenStream>();
  readonly #stdinSource: Source;
  readonly #writeBehind: WriteBehind;
  readonly #defersWrites: boolean;
  #lastKey = 0;
  /** Looking a file up here by the low bits of its key is quicker than in the map. */
  readonly #recent = new Array<OpenStream | undefined>(RECENT_FILES).fill(undefined);

  constructor(stdin: Source, output: Output, writeBehind: WriteBehind, defersWrites: boolean) {
    const promptFirst: Source = {
      read: (into) => output.flush()?.then(() => stdin.read(into)) ?? stdin.read(into),
      ...(stdin.seek && { seek: stdin.seek.bind(stdin) }),
    };
    this.#stdin = new Stream(promptFirst, { read: true, write: false }, writeBehind);
    this.#stdout = new Stream({ read: () => 0 }, { read: false, write: false }, writeBehind);
    this.unreadable = new Stream({ read: () => 0 }, { read: false, write: false }, writeBehind);
    this.#stdinSource = stdin;
    this.#writeBehind = writeBehind;
    this.#defersWrites = defersWrites;
  }

  /** How far each stream may read ahead. */
  get readAheadBytes(): number {
    const pages = Math.floor(READ_AHEAD_BYTES / SHORTEST_READ_BYTES / (this.#files.size + 1));
    return Math.min(Math.max(pages, 1) * SHORTEST_READ_BYTES, LONGEST_READ_BYTES);
  }

  /** Writes a new handle for `file` to the lane's first word. Handles are never reused. */
  issue(file: OpenFile, path: Uint8Array, { read, write }: OpenMode, port: Port, lane: number): void {
    const deferredAs = this.#defersWrites ? path : undefined;
    const stream = new Stream(file, { read, write, deferredAs }, this.#writeBehind);
    this.#lastKey = (this.#lastKey + (1 << TAG_BITS)) | 0;
    const open = { key: this.#lastKey, stream };
    this.#files.set(open.key, open);
    this.#recent[recentIndex(open.key)] = open;
    port.setHalves(lane, 0, this.#lastKey, HANDLE_MAGIC);
  }

  /** The open file that a word names, if any. */
  file(port: Port, lane: number, word: number): Stream | undefined {
    if (port.high32(lane, word) !== HANDLE_MAGIC) return undefined;
    const key = port.int32(lane, word);
    const recent = this.#recent[recentIndex(key)];
    return recent !== undefined && recent.key === key ? recent.stream : this.#files.get(key)?.stream;
  }

  /** The stream that a word names, where it may be tagged as a standard one. */
  tagged(port: Port, lane: number, word: number): Stream | undefined {
    const tag = port.int32(lane, word) & TAG_MASK;
    if (tag === 0) return this.file(port, lane, word);
    // The objects behind the three are not aligned, so the tag of stdin can come out as that of stderr.
    return tag === STDOUT_TAG ? this.#stdout : this.#stdin;
  }

  /** Closes the file that the lane's first word names. Returns whether that worked. */
  close(port: Port, lane: number): boolean {
    const stream = this.file(port, lane, 0);
    if (!stream) return false;
    const key = port.int32(lane, 0);
    this.#files.delete(key);
    if (this.#recent[recentIndex(key)]?.key === key) this.#recent[recentIndex(key)] = undefined;
    return stream.close();
  }

  /** Flushes every file, as `fflush(NULL)` does. Returns false if any has lost text. */
  flushAll(): boolean {
    this.#writeBehind.flush();
    return this.#writeBehind.takeLosses().length === 0;
  }

  /** Leaves stdin where the program has got to, for another process to go on from. */
  shareStdin(): void {
    if (!this.#stdinSource.share) return;
    this.#stdin.flush();
    this.#stdinSource.share();
  }

  closeAll(): void {
    this.shareStdin();
    for (const { stream } of this.#files.values()) stream.close();
    this.#files.clear();
    this.#recent.fill(undefined);
  }
}

function recentIndex(key: number): number {
  return (key >> TAG_BITS) & (RECENT_FILES - 1);
}
