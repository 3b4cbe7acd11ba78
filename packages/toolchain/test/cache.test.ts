import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { cached, cacheFolder } from "../src/cache.ts";
import { scratch } from "./scratch.ts";

/** Another process, which is in the middle of making `folder` until its stdin ends. */
async function startMaking(folder) {
  const script = `
    import { writeFileSync } from "node:fs";
    import { cached } from ${JSON.stringify(new URL("../dist/build.js", import.meta.url))};
    await cached(process.argv[1], {}, async (scratch) => {
      writeFileSync(scratch + "/theirs", "");
      console.log("making");
      await process.stdin.toArray();
      return scratch;
    });`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script, folder]);
  await once(child.stdout, "data");
  return child;
}

async function makeOurs(folder) {
  writeFileSync(join(folder, "ours"), "");
  return folder;
}

test("the cache folder follows GPU_CACHE_DIR, then XDG_CACHE_HOME, then the home folder", () => {
  scratch();
  vi.stubEnv("GPU_CACHE_DIR", "");
  vi.stubEnv("XDG_CACHE_HOME", "");
  expect(cacheFolder("a")).toBe(join(homedir(), ".cache/gpu/a"));
  vi.stubEnv("XDG_CACHE_HOME", "/xdg");
  expect(cacheFolder("a", "b")).toBe("/xdg/gpu/a/b");
  vi.stubEnv("GPU_CACHE_DIR", "relative");
  expect(cacheFolder()).toBe(join(process.cwd(), "relative"));
});

test("a second process waits, says so, and takes the first one's result", async () => {
  const folder = join(scratch(), "thing");
  const child = await startMaking(folder);
  expect(existsSync(folder)).toBe(false);
  const onProgress = vi.fn(() => child.stdin.end());
  await cached(folder, { onProgress }, makeOurs);
  expect(onProgress).toHaveBeenCalledWith({ step: expect.stringContaining("Waiting") });
  expect(readdirSync(folder)).toEqual(["theirs"]);
});

test("a killed process frees the lock, and its half-made work is not used", async () => {
  const folder = join(scratch(), "thing");
  const child = await startMaking(folder);
  await cached(folder, { onProgress: () => child.kill("SIGKILL") }, makeOurs);
  expect(readdirSync(folder)).toEqual(["ours"]);
});

test("callers in one process share one build", async () => {
  const folder = join(scratch(), "thing");
  const make = vi.fn(makeOurs);
  await Promise.all([1, 2, 3].map(() => cached(folder, {}, make)));
  expect(make).toHaveBeenCalledOnce();
});

test("a failure leaves nothing behind, and the next call tries again", async () => {
  const root = scratch();
  await expect(cached(join(root, "thing"), {}, () => Promise.reject(new Error("no luck")))).rejects.toThrow(
    "no luck",
  );
  expect(readdirSync(root)).toEqual(["thing.lock"]);
  await cached(join(root, "thing"), {}, makeOurs);
  expect(readFileSync(join(root, "thing/ours"), "utf8")).toBe("");
});
