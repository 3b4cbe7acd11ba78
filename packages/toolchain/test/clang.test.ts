import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { clangFor, compile, findClang, listClangs, llvmTool, tripleOf } from "../src/index.ts";
import { scratch } from "./scratch.ts";

function useClang(version) {
  const bin = scratch({
    clang: `#!/bin/sh\necho "Vendor clang version ${version}"\nprintf '\\tgfx90a\\n\\tgfx1030\\n'\n`,
  });
  vi.stubEnv("GPU_CLANG", join(bin, "clang"));
  return realpathSync(bin);
}

test("GPU_CLANG is the only clang when it is set", () => {
  const bin = useClang("20.1.8");
  expect(listClangs()).toEqual([{ release: 20, version: "20.1.8", bin }]);
  expect(() => findClang(19)).toThrow(/GPU_CLANG names .*, which is not clang 19/);
});

test("a release outside the range is refused", () => {
  useClang("14.0.6");
  expect(() => findClang()).toThrow(/not clang 19 to 23/);
  expect(() => findClang(18)).toThrow(/LLVM 18 is not supported/);
});

test("a missing tool names its package", () => {
  useClang("19.1.7");
  expect(() => llvmTool(findClang(), "ld.lld")).toThrow(/apt-get install lld-19/);
  expect(() => llvmTool(findClang(), "llvm-ar")).toThrow(/apt-get install llvm-19/);
});

test("a GPU must be one that clang knows", () => {
  useClang("19.1.7");
  expect(clangFor("gfx90a:xnack-").version).toBe("19.1.7");
  expect(() => clangFor("gfx103")).toThrow(/gfx103 is unknown to clang 19.1.7/);
});

test("architectures name their vendor", () => {
  expect(["gfx90a:sramecc+:xnack-", "gfx10-3-generic", "sm_90a"].map(tripleOf)).toEqual([
    "amdgcn-amd-amdhsa",
    "amdgcn-amd-amdhsa",
    "nvptx64-nvidia-cuda",
  ]);
  for (const arch of ["", "x86-64", "sm90", "gfx1030 -v"])
    expect(() => tripleOf(arch)).toThrow(/not a GPU architecture/);
});

test.each([
  [{ arch: "gfx90a", waveSize: 32 }, /waves of 64 lanes only/],
  [{ arch: "sm_90", waveSize: 64 }, /waves of 32 lanes only/],
  [{ arch: "sm_90", codeObjectVersion: 5 }, /no code object versions/],
])("%o is refused before any libc is built", async (options, message) => {
  useClang("19.1.7");
  await expect(compile(["a.c"], { ...options, clang: findClang() })).rejects.toThrow(message);
});
