/** Reads an image from wherever the caller has it. */

import { readFileSync, statSync } from "node:fs";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { bestMatch, CodeObjectError, escapeText, type Image, readImage } from "@gpu/codeobject";
import type { Source } from "@gpu/rpc/libc";
import { diskFileSystem, readableSource } from "@gpu/rpc/node";
import { LoaderError } from "../errors.ts";
import type { OpenDevice } from "../observe/open-device.ts";
import { bytesOf, hasMethods, isBytes, must } from "../options.ts";
import { type InterruptCause, Interruption, type InterruptOptions } from "./interruption.ts";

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

export const anImageSource = must(
  "a path, a file: URL, bytes, a Readable or the result of readImage",
  (value) =>
    typeof value === "string" ||
    (value instanceof URL && value.protocol === "file:") ||
    isBytes(value) ||
    hasMethods(value, "read", "on", "off") ||
    hasMethods(value, "verify"),
);

export function pathOf(source: ImageSource): string | undefined {
  if (source instanceof URL) return fileURLToPath(source);
  return typeof source === "string" ? source : undefined;
}

/**
 * Returns the executable images in `source`: one, unless it is a container. A pipe may never end, so the options can
 * interrupt the reading, and then the result is the cause.
 */
export async function readImages(
  source: ImageSource,
  options: InterruptOptions,
): Promise<Image[] | InterruptCause> {
  anImageSource(source, "the image");
  if (typeof source === "object" && "elf" in source) return [source];
  const path = pathOf(source);
  const badImage = (problem: string, cause: unknown) =>
    new LoaderError("BAD_IMAGE", path === undefined ? problem : `${escapeText(path)}: ${problem}`, { cause });

  const bytes = isBytes(source)
    ? bytesOf(source, "the image")
    : await readBytes(path ?? (source as Readable), options).catch((cause: unknown) => {
        // These errors are the file's or the stream's, since nothing has been parsed yet.
        const { code = "", message = String(cause) } = Object(cause) as Partial<NodeJS.ErrnoException>;
        throw badImage(FILE_PROBLEMS[code] ?? message, cause);
      });
  if ("kind" in bytes) return bytes;
  try {
    return await imagesIn(bytes);
  } catch (cause) {
    throw cause instanceof CodeObjectError ? badImage(cause.message, cause) : cause;
  }
}

/** Serves a caller that has no outcome in which to report an interruption. */
export async function readImagesOrThrow(source: ImageSource, options: InterruptOptions): Promise<Image[]> {
  const images = await readImages(source, options);
  if ("kind" in images) throw new LoaderError("BAD_IMAGE", `${images.text} while reading the image`);
  return images;
}

/** Picks the image that suits the device best: exact before generic. */
export function imageFor(device: OpenDevice, images: readonly Image[]): Image {
  // Failing a match, the device's own error will say more than ours could.
  const ofVendor = images.find(({ vendor }) => vendor === device.origin?.vendor);
  return bestMatch(images, device.info.target) ?? ofVendor ?? (images[0] as Image);
}

async function readBytes(
  source: string | Readable,
  options: InterruptOptions,
): Promise<Uint8Array | InterruptCause> {
  if (typeof source === "string" && hasAnEnd(source)) return readFileSync(source);
  using interruption = new Interruption(options);
  interruption.startClock();
  using input = typeof source === "string" ? await openSpecial(source) : readableSource(source);
  const bytes = await readToEnd(input, interruption);
  return interruption.cause ?? bytes;
}

function hasAnEnd(path: string): boolean {
  // After a plain stat of a pipe, Node 20 stops following links to modules, and a back end's import would fail.
  const stats = statSync(path, { bigint: true });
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
