import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { flagsFor } from "../src/flags.ts";
import { buildLibc, clangFor, compile, findClang } from "../src/index.ts";
import { LIBC_FILES } from "../src/libc.ts";
import { mergeHeaders } from "../src/libc-additions.ts";
import { needsLibcxx } from "../src/missing.ts";
import { scratch } from "./scratch.ts";

const triple = "amdgcn-amd-amdhsa";

/** It knows one GPU, and writes down its arguments. */
const clangScript = (version) =>
  `#!/bin/sh\necho "clang version ${version} gfx1030"\necho "$@" > "\${0%/*}/arguments"\n`;

/** The files of a libc as the first release of this package left them. */
function firstLibc(version) {
  const headers = ["stdio.h", "stdlib.h", "string.h", "math.h"].map((name) => `include/${triple}/${name}`);
  const names = [...headers, ...LIBC_FILES.map((name) => `lib/${triple}/${name}`)];
  return Object.fromEntries(names.map((name) => [`libc/${version}-${triple}/${name}`, ""]));
}

function useOutdatedLibc(ending = "") {
  const root = scratch({ clang: clangScript("19.1.7") + ending, ...firstLibc("19.1.7") });
  vi.stubEnv("GPU_CLANG", join(root, "clang"));
  vi.stubEnv("GPU_CACHE_DIR", root);
  return root;
}

test("the default clang is the newest whose libc is built, or else the newest", () => {
  const root = scratch({
    "clang-20": clangScript("20.0.1"),
    "clang-21": clangScript("21.0.1"),
    "clang-23": clangScript("23.0.1"),
    clang: clangScript("23.0.1"),
    ...firstLibc("20.0.1"),
    ...firstLibc("21.0.1"),
  });
  vi.stubEnv("GPU_CLANG", "");
  vi.stubEnv("PATH", root);
  vi.stubEnv("GPU_CACHE_DIR", root);
  expect(clangFor("gfx1030").release).toBe(21);
  rmSync(join(root, "libc"), { recursive: true });
  expect(clangFor("gfx1030").release).toBe(23);
});

test("an outdated libc is used as before, and a link says what rebuilding it brings", async () => {
  const root = useOutdatedLibc();
  const onNotice = vi.fn();
  await compile(["-c", "a.cpp"], { arch: "gfx1030", onNotice });
  expect(onNotice).not.toHaveBeenCalled();
  await compile(["a.cpp"], { arch: "gfx1030", onNotice });
  expect(onNotice).toHaveBeenCalledExactlyOnceWith(
    expect.stringMatching(/floats in snprintf.*--update-libc/),
  );
  // It has no guards for local statics, so clang must not call any.
  expect(readFileSync(join(root, "arguments"), "utf8")).toContain("-fno-threadsafe-statics");
});

test("-O0 is kept from the link, unless the back end then fails", async () => {
  const root = useOutdatedLibc(
    'case "$*" in *hard.c*-Xclang*) echo "LLVM ERROR: no luck" >&2; exit 1; esac\n',
  );
  const lastCall = () => readFileSync(join(root, "arguments"), "utf8");
  await compile(["-O0", "easy.c"], { arch: "gfx1030" });
  expect(lastCall()).toContain("-O2 -Xclang -O0");
  expect(await compile(["-O0", "hard.c"], { arch: "gfx1030" })).not.toContain("no luck");
  expect(lastCall()).not.toContain("-Xclang");
});

test("an update that fails leaves the outdated libc in place", async () => {
  useOutdatedLibc();
  await expect(buildLibc(findClang(), triple, { updateLibc: true })).rejects.toMatchObject({
    code: "NO_TOOL",
  });
  expect(await buildLibc(findClang(), triple)).toMatchObject({ isOutdated: true });
});

test.each([
  [19, "gfx1030", true],
  [19, "sm_90", false],
  [22, "sm_60", false],
  [22, "sm_100a", true],
])("with LLVM %d, local statics on %s are guarded: %s", (release, arch, isGuarded) => {
  vi.stubEnv("CUDA_PATH", scratch({ "bin/ptxas": "", "bin/nvlink": "" }));
  const flags = flagsFor(release, { arch }, { include: "include", lib: "lib", isOutdated: false });
  expect(flags.compile.includes("-fno-threadsafe-statics")).toBe(!isGuarded);
});

test("our declaration of a function replaces LLVM's", () => {
  const theirs = "struct tm * gmtime(time_t *) __NOEXCEPT;\nclock_t clock(void) __NOEXCEPT;\n";
  const ours = "struct tm *gmtime(const time_t *) __NOEXCEPT;\n";
  expect(mergeHeaders(theirs, ours)).toBe(`\nclock_t clock(void) __NOEXCEPT;\n\n${ours}`);
});

test.each([
  ["ld.lld: error: undefined hidden symbol: std::__1::cout", true],
  ["nvlink error   : Undefined reference to '_ZNSt3__14coutE' in 'a.cubin'", true],
  ["ld.lld: error: undefined symbol: main", false],
  ["a.cpp:1:1: error: no member named 'cout' in namespace 'std::'", false],
])("the error %s calls for libc++: %s", (message, expected) => {
  expect(needsLibcxx(message)).toBe(expected);
});
