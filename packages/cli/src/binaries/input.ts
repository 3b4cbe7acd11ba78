import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Source } from "@gpu/codeobject";
import { blame, FileError } from "../report.ts";

/** What to say of a host file or an archive in which the search finds nothing. */
export const NO_GPU_CODE =
  "no GPU code found where clang, nvcc and GCC for AMD put it; other code among ordinary data is not searched for";

/** The most that one system call reads. */
const READ_BYTES = 2 ** 30;

/** Headers are read a field at a time, so small reads are served from a block. */
const BLOCK_BYTES = 2 ** 14;

function readAt(fd: number, offset: number, length: number): Uint8Array {
  const bytes = Buffer.allocUnsafe(length);
  let done = 0;
  for (let last = -1; done < length && last !== 0; done += last) {
    last = readSync(fd, bytes, done, Math.min(length - done, READ_BYTES), offset + done);
  }
  return new Uint8Array(bytes.buffer, bytes.byteOffset, done);
}

function fileSource(fd: number, size: number): Source {
  let block: Uint8Array = new Uint8Array(0);
  let start = 0;
  return {
    size,
    read(offset, length) {
      if (length > BLOCK_BYTES) return readAt(fd, offset, length);
      if (offset < start || offset + length > start + block.length) {
        block = readAt(fd, offset, BLOCK_BYTES);
        start = offset;
      }
      return block.subarray(offset - start, offset - start + length);
    },
  };
}

function memorySource(bytes: Uint8Array): Source {
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/** Lends `use` a file, or stdin for `-`. Only a pipe is read whole. */
export async function withInput<Result>(
  path: string,
  use: (source: Source) => Promise<Result>,
): Promise<Result> {
  let fd: number | undefined;
  try {
    if (path === "-") return await use(memorySource(await buffer(process.stdin)));
    fd = openSync(path, "r");
    const status = fstatSync(fd);
    if (status.isDirectory()) throw new FileError(path, "it is a folder");
    if (status.isFile()) return await use(fileSource(fd, status.size));
    if (status.isFIFO() || status.isSocket()) return await use(memorySource(readFileSync(fd)));
    throw new FileError(path, "it is a device");
  } catch (error) {
    throw blame(path, error);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
