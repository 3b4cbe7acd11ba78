/** `--check` on programs that are compiled for it, with LLVM's libc. */
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { gpu } from "./binaries.ts";
import { HEAP_BUGS, testBugs, testPlantedBugs } from "./planted-bugs.ts";
import { folderWith, inFolder } from "./start.ts";

const example = (name) => fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));

describe("a planted bug is caught", () => testPlantedBugs(19));

// Each generation spells the return of a replaced function in its own way.
describe.each(["gfx906", "gfx942", "gfx1030 --wave-size 64"])("malloc is replaced on %s", (target) => {
  testBugs(HEAP_BUGS.slice(-1), () => `gpu run --llvm 19 --arch ${target} --check --threads 70 bug.c`);
});

test.each([
  ["01-hello.c", "--blocks 2 --threads 40"],
  ["02-word-count.c", ""],
  ["03-mandelbrot.c", "--blocks 2 --threads 96"],
])("%s has no finding", (source, flags) => {
  const words = ["run", "--llvm", "19", "--check", ...flags.split(" ").filter(Boolean), example(source)];
  expect(gpu(words, "two words\n")).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringMatching(/\S/),
  });
});

test("04-cmake has no finding", () => {
  const sources = ["primes_test.c", "primes.c"].map((name) => example(`04-cmake/${name}`));
  const words = [
    "run",
    "--llvm",
    "19",
    "--check",
    "--blocks",
    "4",
    "--threads",
    "64",
    ...sources,
    "--",
    "1000",
    "168",
  ];
  expect(gpu(words)).toMatchObject({ status: 0, stderr: "", stdout: "168 primes below 1000\n" });
});

test("gpu cc --check works in separate steps, and its checks do no harm in an unchecked run", async () => {
  const folder = folderWith({
    "at.c": "int at(int index) { volatile int a[4] = {0}; return a[index] * 0; }\n",
    "main.c": "int at(int); int main(int one, char **argv) { return at(one + 3); }\n",
  });
  const cc = "gpu cc --llvm 19 --check -Wall -Wextra -Wpedantic -Wno-unused-parameter -Werror";
  const { stdout, stderr } = await inFolder(
    folder,
    `${cc} -c at.c main.c && ${cc} at.o main.o -o a && gpu ./a; echo $?; gpu --check=bounds ./a; echo $?`,
  );
  expect(stdout).toBe("0\n66\n");
  expect(stderr).toMatch(
    /^gpu: index-out-of-bounds: index 4 is outside an array of type 'volatile int\[4\]'\n.*\n {4}#0 at .*at\.c:1:/,
  );
});

test("the compiled checks are no part of a program's coverage", async () => {
  const folder = folderWith({ "main.c": "int main(void) { return 0; }\n" });
  const { stderr } = await inFolder(folder, "gpu run --llvm 19 --check --coverage a.info main.c");
  expect(stderr).toBe("gpu: coverage: 1 of 1 lines ran (100.0%)\n");
});

test("gpu cc --check refuses a target that the emulator cannot check", () => {
  const { status, stderr } = gpu([
    "cc",
    "--check",
    "--no-libc",
    "--arch",
    "sm_90",
    "-c",
    example("01-hello.c"),
  ]);
  expect([status, stderr]).toEqual([125, expect.stringContaining("Checks run on the emulator")]);
});
