// The images that `compileImage` has made, one file for each key. Without a usable cache, every call compiles.
import { createHash, randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cacheFolder } from "../cache-folder.ts";

/** When the cache outgrows this, the images that have gone unused for longest are removed. */
const MOST_BYTES = 256 * 2 ** 20;

/** A file ends with the digest of its image, so a damaged one is compiled again. */
const DIGEST_BYTES = 32;
const digestOf = (image: Uint8Array) => createHash("sha256").update(image).digest();

export async function readCachedImage(key: string): Promise<Uint8Array | undefined> {
  try {
    const path = cacheFolder("images", key);
    const entry = await readFile(path);
    const image = entry.subarray(0, -DIGEST_BYTES);
    await utimes(path, new Date(), new Date()).catch(() => {});
    return digestOf(image).equals(entry.subarray(-DIGEST_BYTES)) ? image : undefined;
  } catch {
    return undefined;
  }
}

async function prune(folder: string): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
  let bytes = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    bytes += stats.size;
    if (bytes > MOST_BYTES) await rm(path, { force: true });
  }
}

export async function cacheImage(key: string, image: Uint8Array): Promise<void> {
  try {
    const folder = cacheFolder("images");
    const partial = join(folder, `${randomUUID()}.partial`);
    await mkdir(folder, { recursive: true });
    await writeFile(partial, [image, digestOf(image)]);
    await rename(partial, join(folder, key));
    await prune(folder);
  } catch {
    // The caller has its image, and the next call will make it again.
  }
}
