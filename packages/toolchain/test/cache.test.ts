import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { cached } from "../src/cache.ts";
import { cacheFolder } from "../src/cache-folder.ts";
import { findLibc } from "../src/libc.ts";
import { scratch } from "./scratch.ts";

vi.mock("node:os", { spy: true });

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

test("a folder that is no longer whole is made again", async () => {
  const folder = join(scratch({ "thing/leftover": "" }), "thing");
  await cached(folder, {}, makeOurs, (made) => existsSync(join(made, "ours")));
  expect(readdirSync(folder)).toEqual(["ours"]);
});

test("a libc that has lost its files counts as not built", () => {
  const triple = "amdgcn-amd-amdhsa";
  vi.stubEnv("GPU_CACHE_DIR", scratch({ [`libc/19.1.7-${triple}/lib/${triple}/crt1.o`]: "" }));
  expect(findLibc({ release: 19, version: "19.1.7", bin: "" }, triple)).toBeUndefined();
});

test("a cache that cannot be made names the variable that moves it", async () => {
  await expect(cached(join(scratch({ file: "" }), "file/thing"), {}, makeOurs)).rejects.toThrow(
    /GPU_CACHE_DIR/,
  );
});

test("a user with no home folder has no libc, and is told where to put one", () => {
  scratch();
  vi.stubEnv("GPU_CACHE_DIR", "");
  vi.stubEnv("XDG_CACHE_HOME", "");
  vi.mocked(homedir).mockThrow(new Error("uv_os_homedir returned ENOENT"));
  onTestFinished(() => void vi.mocked(homedir).mockReset());
  expect(findLibc({ release: 19, version: "19.1.7", bin: "" }, "amdgcn-amd-amdhsa")).toBeUndefined();
  expect(() => cacheFolder()).toThrow(/no home folder.*GPU_CACHE_DIR/);
});
