import { readFileSync, statSync } from "node:fs";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { CodeObjectError, escapeText, type Image, readImage } from "@gpu/codeobject";
import type { Source } from "@gpu/rpc/libc";
import { diskFileSystem, readableSource } from "@gpu/rpc/node";
import { LoaderError } from "../errors.ts";
import { Interruption, type InterruptOptions } from "./interruption.ts";

/** A file's path, its bytes, a stream of them, or an image that has been read already. */
export type ImageSource = string | URL | Uint8Array | Readable | Image;

const FILE_PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: "no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

const CHUNK_BYTES = 256 * 1024;
/** Node reads no larger file. */
const MOST_BYTES = 2 ** 31;
const READ_ONLY = {
  read: true,
  write: false,
  create: false,
  truncate: false,
  append: false,
  exclusive: false,
};

export function pathOf(source: ImageSource): string | undefined {
  if (source instanceof URL) return fileURLToPath(source);
  return typeof source === "string" ? source : undefined;
}

/**
 * The executable images in `source`: one, unless it is a container. A pipe may never end, so the options can
 * interrupt the reading, and then the result is the cause.
 */
export async function readImages(
  source: ImageSource,
  options: InterruptOptions,
): Promise<Image[] | NonNullable<Interruption["cause"]>> {
  if (typeof source === "object" && "elf" in source) return [source];
  const path = pathOf(source);
  try {
    if (source instanceof Uint8Array) return await imagesIn(source);
    if (path !== undefined && hasAnEnd(path)) return await imagesIn(readFileSync(path));

    using interruption = new Interruption(options);
    interruption.startClock();
    using input = path === undefined ? readableSource(source as Readable) : await openSpecial(path);
    const bytes = await readToEnd(input, interruption);
    return interruption.cause ?? (await imagesIn(bytes));
  } catch (cause) {
    if (cause instanceof LoaderError) throw cause;
    const { code = "", message } = cause as NodeJS.ErrnoException;
    const problem = cause instanceof CodeObjectError ? message : (FILE_PROBLEMS[code] ?? message);
    throw new LoaderError("BAD_IMAGE", path === undefined ? problem : `${escapeText(path)}: ${problem}`, {
      cause,
    });
  }
}

function hasAnEnd(path: string): boolean {
  const stats = statSync(path);
  return stats.isFile() || stats.isDirectory();
}

async function openSpecial(path: string): Promise<Source & Disposable> {
  const file = await diskFileSystem().open(Buffer.from(path), READ_ONLY);
  return { read: (into) => file.read(into), [Symbol.dispose]: () => file.close() };
}

/** Stops early if the start is of no known format, so that the wrong input does not fill the memory first. */
async function readToEnd(input: Source, interruption: Interruption): Promise<Uint8Array> {
  const chunk = Buffer.alloc(CHUNK_BYTES);
  const pieces: Buffer[] = [];
  for (let total = 0, count = -1; count !== 0 && !interruption.cause; ) {
    count = (await interruption.during(Promise.resolve(input.read(chunk)))) ?? 0;
    pieces.push(Buffer.from(chunk.subarray(0, count)));
    const startIsIn = total < CHUNK_BYTES && total + count >= CHUNK_BYTES;
    if (startIsIn && isOfNoFormat(Buffer.concat(pieces))) break;
    total += count;
    if (total > MOST_BYTES) throw new Error("the image has not ended after 2 GiB");
  }
  return Buffer.concat(pieces);
}

function isOfNoFormat(start: Uint8Array): boolean {
  try {
    readImage(start);
    return false;
  } catch (error) {
    return error instanceof CodeObjectError && error.code === "UNKNOWN_FORMAT";
  }
}

async function imagesIn(bytes: Uint8Array): Promise<Image[]> {
  try {
    return [readImage(bytes)];
  } catch (error) {
    const code = error instanceof CodeObjectError ? error.code : undefined;
    if (code !== "CONTAINER" && code !== "HOST_EXECUTABLE") throw error;
    const { loadableImages } = await import("@gpu/codeobject/containers");
    return loadableImages(bytes);
  }
}
