import { readFileSync, statSync } from "node:fs";
import { escapeText } from "@gpu/codeobject";
import type { Source } from "@gpu/rpc/libc";
import { diskFileSystem } from "@gpu/rpc/node";
import { blame, FileError } from "../../report.ts";
import { Interrupted, waitUnlessStuck } from "../../waiting.ts";

const READ_ONLY = {
  read: true,
  write: false,
  create: false,
  truncate: false,
  append: false,
  exclusive: false,
};
const CHUNK_BYTES = 64 * 1024;
/** Node reads no larger file. */
const MOST_BYTES = 2 ** 31 - 1;

const tooLarge = (name: string) => new FileError(name, "it has more than 2 GiB");

/** All of a file's bytes. A pipe may never end, so a signal or the timeout ends the wait for one. */
export async function readWhole(path: string | Buffer): Promise<Uint8Array> {
  const name = `${path}`;
  try {
    const stats = statSync(path);
    if (stats.size > MOST_BYTES) throw tooLarge(name);
    if (stats.isFile() || stats.isDirectory()) return readFileSync(path);

    const file = await diskFileSystem().open(Buffer.from(path), READ_ONLY);
    const reading = readToEnd(file, name).finally(() => file.close());
    if (await waitUnlessStuck(reading)) return await reading;
    throw new Interrupted(`reading ${escapeText(name)}`);
  } catch (error) {
    throw blame(name, error);
  }
}

async function readToEnd(source: Source, name: string): Promise<Uint8Array> {
  const chunk = Buffer.alloc(CHUNK_BYTES);
  const pieces: Buffer[] = [];
  for (let total = 0; total <= MOST_BYTES; ) {
    const count = await source.read(chunk);
    if (count === 0) return Buffer.concat(pieces);
    pieces.push(Buffer.from(chunk.subarray(0, count)));
    total += count;
  }
  throw tooLarge(name);
}
