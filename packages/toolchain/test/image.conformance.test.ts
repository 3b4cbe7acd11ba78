import { readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { compile, compileImage, findClang, llvmTool } from "../src/index.ts";
import { cacheImage } from "../src/languages/image-cache.ts";
import { runTool } from "../src/tools.ts";
import { scratch } from "./scratch.ts";

const clang = findClang(19);
const kernel = (name) => `#include <gpu.h>\nGPU_KERNEL void ${name}(int *p) { *p = 1; }\n`;
const kernelsOf = (image) =>
  [
    ...new Set(
      Buffer.from(image)
        .toString("latin1")
        .match(/\w+(?=\.kd\0)/g),
    ),
  ].sort();

/** A folder with these files, a cache and a temporary folder of its own, and a function that compiles there. */
function project(files) {
  const cwd = scratch({ ...files, "my témp/.keep": "" });
  vi.stubEnv("GPU_CACHE_DIR", join(cwd, "cache"));
  vi.stubEnv("TMPDIR", join(cwd, "my témp"));
  return {
    cwd,
    build: (input, options) => compileImage(input, { arch: "gfx1030", clang, libc: false, cwd, ...options }),
    write: (name, text) => writeFileSync(join(cwd, name), text),
    list: (name) => readdirSync(join(cwd, name)),
  };
}

test.each([
  ["c", kernel("k")],
  ["c++", kernel("k")],
  ["opencl", "kernel void k(global int *p) { p[get_global_id(0)] = 1; }"],
  ["hip", 'extern "C" __global__ void k(int *p) { p[threadIdx.x] = 1; }'],
  ["cuda", 'extern "C" __global__ void k(int *p) { p[threadIdx.x] = 1; } int main() { k<<<1, 1>>>(0); }'],
])("source code in %s is compiled once, and leaves no temporary file", async (language, code) => {
  const { build, list } = project({});
  expect(kernelsOf(await build({ code, language }))).toEqual(["k"]);
  const [key, ...others] = list("cache/images");
  expect(others).toEqual([]);
  await cacheImage(key, Buffer.from("from the cache"));
  expect(`${await build({ code, language })}`).toBe("from the cache");
  expect(list("my témp")).toEqual([".keep"]);
});

test("a changed header, a header that hides another, and a flag each make a new image", async () => {
  const { build, write } = project({
    "k.c": `#include <name.h>\n${kernel("NAME")}`,
    "near/.keep": "",
    "far/name.h": "#define NAME one",
  });
  const names = async (...flags) => kernelsOf(await build("k.c", { flags: ["-Inear", "-Ifar", ...flags] }));
  expect(await names()).toEqual(["one"]);
  write("far/name.h", "#define NAME two");
  expect(await names()).toEqual(["two"]);
  write("near/name.h", "#define NAME three");
  expect(await names()).toEqual(["three"]);
  expect(await names("-Dthree=four")).toEqual(["four"]);
  expect(await build("k.c", { flags: ["-Inear", "-O0"] })).not.toEqual(
    await build("k.c", { flags: ["-Inear", "-O1"] }),
  );
});

test("a damaged entry is compiled again", async () => {
  const { build, write, list } = project({});
  const image = await build({ code: kernel("k") });
  write(`cache/images/${list("cache/images")[0]}`, image.subarray(0, 100));
  expect(kernelsOf(await build({ code: kernel("k") }))).toEqual(["k"]);
});

test("a change to a header that is not UTF-8 makes a new image", async () => {
  const { build, write } = project({});
  for (const word of ["caf\xe9", "caf\xe8"]) {
    write("word.h", Buffer.from(`[[gnu::used]] const char word[] = "${word}";`, "latin1"));
    expect(Buffer.from(await build({ code: '#include "word.h"' })).toString("latin1")).toContain(word);
  }
});

test("a changed library makes a new image", async () => {
  const { cwd, build, write } = project({});
  for (const name of ["one", "two"]) {
    write("library.c", kernel(name));
    await compile(["-c", "library.c"], { arch: "gfx1030", clang, libc: false, cwd });
    await runTool(llvmTool(clang, "llvm-ar"), ["rcs", "libk.a", "library.o"], { cwd });
    expect(kernelsOf(await build({ code: "" }, { flags: ["-L.", "-Wl,--whole-archive", "-lk"] }))).toEqual([
      name,
    ]);
  }
});

test("a compiler that was replaced makes a new image", async () => {
  const wrapper = (name) =>
    `#!/bin/sh\ncase "$*" in *" -E "*) ;; *) set -- -DNAME=${name} "$@";; esac\nexec ${llvmTool(clang, "clang")} "$@"\n`;
  const { cwd, build, write } = project({ "bin/clang": "" });
  symlinkSync(llvmTool(clang, "ld.lld"), join(cwd, "bin/ld.lld"));
  for (const name of ["one", "two"]) {
    write("bin/clang", wrapper(name));
    expect(
      kernelsOf(await build({ code: kernel("NAME") }, { clang: { ...clang, bin: join(cwd, "bin") } })),
    ).toEqual([name]);
  }
});

test("files and code link together, and code includes from the working folder", async () => {
  const { cwd, build } = project({ "a.c": kernel("a"), "b.h": kernel("b") });
  const image = await build([pathToFileURL(join(cwd, "a.c")), { code: '#include "b.h"' }]);
  expect(kernelsOf(image)).toEqual(["a", "b"]);
  expect(kernelsOf(await build(pathToFileURL(join(cwd, "a.c")).href))).toEqual(["a"]);
});

test("an error names the source as the caller did", async () => {
  const { build } = project({});
  await expect(build({ code: "\nint x = y;" })).rejects.toThrow(/^kernel\.c:2:9: error: use of undeclared/m);
  await expect(build({ code: '#include "no.h"', name: "mine.cpp" })).rejects.toMatchObject({
    code: "TOOL_FAILED",
    message: expect.stringMatching(/^clang failed with status 1\nmine\.cpp:1:10: fatal error/),
  });
});

test("a cache that cannot be written is done without", async () => {
  const { cwd, build, write } = project({});
  rmSync(join(cwd, "cache"), { force: true });
  write("cache", "a file, where a folder should be");
  expect(kernelsOf(await build({ code: kernel("k") }))).toEqual(["k"]);
});
