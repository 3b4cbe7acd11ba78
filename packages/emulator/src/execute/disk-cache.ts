/**
 * A folder of entries that any number of processes may use at once. An entry appears whole, by a rename, and has a
 * checksum. The cache only saves time, so whatever goes wrong with it counts as a miss.
 */

const fs = process.getBuiltinModule("node:fs");
const { dirname } = process.getBuiltinModule("node:path");

/** The entries are spread over shelves, each with its share of the limit, so that a write looks at only a few files. */
const SHELVES = 16;
const DEFAULT_LIMIT = 256 * 2 ** 20;
const MAX_FILES_ON_A_SHELF = 64;

/** Each step can be undone, so a change to any one dword shows. Loading `node:zlib` for its CRC would take longer than this does. */
export function checksum(bytes: Uint8Array): number {
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  let sum = bytes.length;
  for (let at = 0; at < words.length; at++) {
    sum = Math.imul(sum ^ (words[at] as number), 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum >>> 0;
}

export class DiskCache {
  readonly #directory: string;
  readonly #prefix: string;
  readonly #limit: number;

  /** Only the entries that were written with the same `prefix` are seen. `limit` is in bytes, for all of them. */
  constructor(directory: string, prefix: string, limit = DEFAULT_LIMIT) {
    this.#directory = directory;
    this.#prefix = prefix;
    this.#limit = limit;
  }

  /** The parts of an entry, or none if it is missing or damaged. A file is a checksum, then each part's size and bytes. */
  read(name: string): Uint8Array<ArrayBuffer>[] {
    const file = attempt(() => fs.readFileSync(this.#pathOf(name)) as Buffer<ArrayBuffer>);
    if (!file || file.length < 4 || file.readUInt32LE(0) !== checksum(file.subarray(4))) return [];
    const parts = [];
    for (let at = 4; at + 4 <= file.length; at += 4 + file.readUInt32LE(at))
      parts.push(file.subarray(at + 4, at + 4 + file.readUInt32LE(at)));
    return parts;
  }

  /** This creates the folder. Asking first saves making an entry that could not be kept. */
  isWritable(): boolean {
    const check = () => {
      makeFolder(this.#directory);
      fs.accessSync(this.#directory, fs.constants.W_OK);
      return true;
    };
    return attempt(check) ?? false;
  }

  write(name: string, parts: readonly Uint8Array[]): void {
    const file = Buffer.concat([dword(0), ...parts.flatMap((part) => [dword(part.length), part])]);
    file.writeUInt32LE(checksum(file.subarray(4)));
    const room = this.#limit / SHELVES - file.length;
    if (room < 0) return;
    const [shelf, path] = [this.#shelfOf(name), this.#pathOf(name)];
    const temporary = `${path}.${Math.random().toString(36).slice(2)}.part`;
    attempt(() => {
      makeFolder(shelf);
      trim(shelf, room);
      try {
        fs.writeFileSync(temporary, file, { flag: "wx" });
        fs.renameSync(temporary, path);
      } catch {
        fs.unlinkSync(temporary);
      }
    });
  }

  #shelfOf(name: string): string {
    return `${this.#directory}/${(checksum(Buffer.from(name)) % SHELVES).toString(16)}`;
  }

  #pathOf(name: string): string {
    return `${this.#shelfOf(name)}/${this.#prefix}-${name}`;
  }
}

function dword(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

/** Node 20's recursive `mkdir` never returns for a path such as /proc/cache, so this goes level by level. */
function makeFolder(path: string): void {
  if (fs.existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  // Another process may have just made it, and any other failure shows at the next step.
  attempt(() => fs.mkdirSync(path));
}

/** Gives nothing if the system refuses. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Removes the files that were used longest ago, until the rest fit in `room` and there is space for one more. */
function trim(shelf: string, room: number): void {
  const files = fs.readdirSync(shelf).flatMap((name) => {
    const path = `${shelf}/${name}`;
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    return stats ? [{ path, size: stats.size, used: Math.max(stats.atimeMs, stats.mtimeMs) }] : [];
  });
  let total = 0;
  files
    .sort((a, b) => b.used - a.used)
    .forEach(({ path, size }, position) => {
      total += size;
      if (total > room || position >= MAX_FILES_ON_A_SHELF - 1) attempt(() => fs.unlinkSync(path));
    });
}
