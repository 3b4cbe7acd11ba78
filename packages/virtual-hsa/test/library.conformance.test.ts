// The library where none is prebuilt.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { cachedLibrary } from "../src/compile-library.ts";
import { sourceFolder } from "../src/library.ts";

let cache;
beforeEach(() => {
  cache = mkdtempSync(join(tmpdir(), "gpu hsa "));
  vi.stubEnv("GPU_CACHE_DIR", cache);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(cache, { recursive: true });
});

test.each(["gcc", "clang-19"])(
  "%s compiles it without a warning, and the cache keeps it",
  async (compiler) => {
    vi.stubEnv("CC", `${compiler} -Wall -Wextra -Werror`);
    const folder = await cachedLibrary(sourceFolder());
    vi.stubEnv("CC", "false");
    expect(await cachedLibrary(sourceFolder())).toBe(folder);
    expect(execFileSync("ldd", [join(folder, "libhsa-runtime64.so")], { encoding: "utf8" })).toContain(
      `=> ${folder}/libhsa-runtime64.so.1`,
    );
  },
);

test.each([
  [
    "no-such-compiler",
    "NO_COMPILER",
    /there is no no-such-compiler to compile it; install gcc or clang, or set CC/,
  ],
  ["gcc -nostdinc", "BUILD_FAILED", /gcc cannot compile the HSA library:\n.*pthread\.h/s],
])("with CC=%s it says why it cannot, and leaves nothing", async (compiler, code, message) => {
  vi.stubEnv("CC", compiler);
  await expect(cachedLibrary(sourceFolder())).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
  expect(readdirSync(join(cache, "hsa"))).toEqual([]);
});
