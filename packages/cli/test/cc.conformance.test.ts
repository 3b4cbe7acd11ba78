import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { readImage } from "@gpu/codeobject";
import { imagePath } from "@gpu-tooling/device-client";
import { beforeAll, expect, test } from "vitest";
import { BIN, gpu, scratchFile } from "./binaries.ts";
import { folderWith, inFolder } from "./start.ts";

const example = (name) => fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));
const cc = (...args) => gpu(["cc", "--llvm", "19", "--arch", "gfx1030", ...args]);
const run = (args, input) => gpu(["run", "--llvm", "19", "--device", "emulator", ...args], input);
const quietly = { status: 0, stderr: "" };

beforeAll(() => {
  expect(cc("--build-libc")).toMatchObject({ status: 0 });
});

test.each([
  ["01-hello.c", "hello"],
  ["02-word-count.c", "word-count"],
  ["03-mandelbrot.c", "mandelbrot"],
])("%s prints the same with LLVM's libc as on our own client", (source, image) => {
  const { stdout } = gpu(["--device", "emulator", "--threads", "5", imagePath(image)], "two words\n");
  expect(stdout).not.toBe("");
  expect(run(["--threads", "5", example(source)], "two words\n")).toMatchObject({ ...quietly, stdout });
});

test("gpu run sorts its flags between clang, the loader and the program", () => {
  const source = scratchFile(
    "a file.c",
    `#include <stdio.h>
     int main(int argc, char **argv) { printf("%d %s %s\\n", N + M, argv[1], argv[2]); return 7; }`,
  );
  expect(run(["-DN=1", "-threads", "2", "-D", "M=2", "-O0", source, "-DN=5", "b.c"])).toMatchObject({
    stdout: "3 -DN=5 b.c\n".repeat(2),
    status: 7,
  });
});

test.each(["@b.c", "-a.c", "UP.CPP"])("gpu run takes a file called %s", async (name) => {
  const folder = folderWith({ [name]: "int main() { return 7; }" });
  expect(await inFolder(folder, `gpu run --llvm 19 -- ${name}`)).toMatchObject({ status: 7, stderr: "" });
});

test("C++ has new, virtual functions and static objects", () => {
  const source = scratchFile(
    "a.cpp",
    `#include <stdio.h>
     struct Base { virtual ~Base() {} virtual void speak() = 0; };
     struct Named : Base {
       const char *name;
       Named(const char *name) : name(name) {}
       ~Named() { printf("~%s ", name); }
       void speak() override { printf("%s ", name); }
     } global("global");
     int main() { Base *volatile made = new Named("new"); made->speak(); delete made; }`,
  );
  expect(run([source])).toMatchObject({ ...quietly, stdout: "new ~new ~global " });
});

test("maths calls reach the libc, and not the GPU's approximations", () => {
  const source = scratchFile(
    "a.c",
    `#include <math.h>
     #include <stdio.h>
     int main(int argc, char **argv) { printf("%.17g %.17g", sinf(argc * 1e6f), logf(argc * 7.f)); }`,
  );
  expect(run([source]).stdout.split(" ").map(Number)).toEqual([Math.sin(1e6), Math.log(7)].map(Math.fround));
});

test.each([
  [["--wave-size", "64"], { waveSize: 64, version: 5 }],
  [["-mwavefrontsize64", "-mcode-object-version=4"], { waveSize: 64, version: 4 }],
  [["-g", "-O0"], { waveSize: 32, version: 5 }],
])("%j reaches the whole program, in separate steps too", (flags, { waveSize, version }) => {
  const [object, output] = [scratchFile("a.o"), scratchFile("a")];
  expect(cc(...flags, "-c", example("01-hello.c"), "-o", object)).toMatchObject(quietly);
  expect(cc(...flags, object, "-lm", "-o", output)).toMatchObject(quietly);
  const image = readImage(readFileSync(output));
  expect(image.codeObjectVersion).toBe(version);
  expect(new Set(image.kernels.map((kernel) => kernel.waveSize))).toEqual(new Set([waveSize]));
  expect(gpu(["--device", "emulator", "--threads", "70", output]).stdout.match(/Hello/g)).toHaveLength(70);
});

test("a fault names its source line", () => {
  const source = scratchFile("crash.c", "int main(void) {\n  *(volatile int *)8 = 1;\n}\n");
  expect(run(["-g", source])).toMatchObject({ status: 139, stderr: expect.stringContaining("crash.c:2") });
});

test("a compile error is clang's message and status", () => {
  const source = scratchFile("a.c", "int main(void) { return missing; }");
  for (const result of [cc(source), run([source])]) {
    expect(result).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/a\.c:1:25: error: use of undeclared/),
    });
  }
});

test("gpu doctor builds a program and runs it", () => {
  expect(gpu(["doctor"]).stdout).toMatch(/^ok +emulator:0 +ran a program built with LLVM/m);
});

test("the CMake example is built by gpu cc and tested by ctest", () => {
  const link = scratchFile("gpu");
  symlinkSync(BIN, link);
  const build = join(dirname(link), "build");
  const env = {
    ...process.env,
    PATH: `${dirname(link)}${delimiter}${process.env.PATH}`,
    GPU_DEVICE: "emulator",
  };
  const step = (command, ...args) => {
    const { status, stdout, stderr } = spawnSync(command, args, { env, encoding: "utf8" });
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  };
  step(
    "cmake",
    "-G",
    "Ninja",
    "-S",
    example("04-cmake"),
    "-B",
    build,
    "--toolchain",
    "gpu.cmake",
    "-DGPU_LLVM=19",
  );
  step("cmake", "--build", build);
  expect(step("ctest", "--test-dir", build, "--verbose")).toMatch(
    /1229 primes below 10000.*0 tests failed out of 3/s,
  );
});
