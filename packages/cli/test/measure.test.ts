/** `--coverage` and `--profile`, in `gpu load` and `gpu test`. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { program } from "./binaries.ts";
import { folderWith, inFolder } from "./start.ts";

const branches = program("branches");
const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const instructionsIn = (folder, name) => JSON.parse(read(folder, name)).profiles[0].endValue;

test("gpu load writes both files, and prints a summary and the hottest lines", async () => {
  const folder = folderWith({ branches });
  const launch = "--threads 48 --kernel branches --arg out:result:256 ./branches";
  const { status, stdout, stderr } = await inFolder(
    folder,
    `gpu --coverage a.info --profile a.json ${launch}`,
  );
  expect([status, stdout]).toEqual([0, ""]);
  expect(stderr).toMatch(
    /^gpu: coverage: \d+ of \d+ lines ran .*\ngpu: profile: .*\n.*active lanes.*\n(.*\n){10}$/,
  );
  expect(read(folder, "a.info")).toContain("\nFNDA:60,mark\n");
  expect(stderr).toContain(
    `profile: ${instructionsIn(folder, "a.json").toLocaleString("en-US")} instructions`,
  );
});

test("a run that faults keeps its status, and still has its files", async () => {
  const folder = folderWith({ branches });
  const { status } = await inFolder(folder, "gpu --coverage a.info --kernel branches --arg null ./branches");
  expect(status).toBe(139);
  expect(read(folder, "a.info")).toMatch(/FNDA:0,spin\n.*FNDA:1,branches\n/s);
});

test("- sends one of them to stdout", async () => {
  const folder = folderWith({ branches });
  const launch = "--kernel branches --arg null ./branches";
  expect((await inFolder(folder, `gpu --coverage - ${launch}`)).stdout).toContain("FNDA:1,branches\n");
  expect(existsSync(join(folder, "-"))).toBe(false);
  expect((await inFolder(folder, `gpu --coverage - --profile - ${launch}`)).stderr).toContain("cannot both");
});

test("a file's name that was left out does not cost the image", async () => {
  const folder = folderWith({ branches });
  const { status, stderr } = await inFolder(folder, "gpu --profile ./branches ./branches");
  expect([status, stderr]).toEqual([125, expect.stringContaining("is not replaced")]);
});

// GCC's --coverage takes no file, so this is an easy mistake.
test.each([
  ["gpu run --coverage util.c main.c", "util.c"],
  ["gpu run --profile util.c main.c", "util.c"],
  ["gpu run --check --json util.c main.c", "util.c"],
  ["gpu exec --coverage ./test.sh true", "test.sh"],
])("%s does not replace %s", async (line, name) => {
  const files = { "util.c": "int one = 1;\n", "main.c": "int main(void) {}\n", "test.sh": "#!/bin/sh\n" };
  const folder = folderWith(files);
  const { status, stderr } = await inFolder(folder, line);
  expect([status, stderr]).toEqual([125, expect.stringContaining("is not replaced")]);
  expect(read(folder, name)).toBe(files[name]);
});

test("gpu test adds up its tests, the failing ones too, and keeps the sums out of its JSON", async () => {
  const one = { image: "hello", flags: ["--threads", "3"] };
  const tests = [
    { ...one, name: "passes" },
    { ...one, name: "fails", status: 9 },
  ];
  const folder = folderWith({ hello: program("hello"), "gpu-tests.json": JSON.stringify({ tests }) });
  const suite = await inFolder(
    folder,
    "gpu test -j2 --json r.json --coverage all.info --profile new/all.json .",
  );
  await inFolder(folder, "gpu --threads 3 --profile one.json hello");
  expect([suite.status, suite.stderr]).toEqual([1, expect.stringContaining("build with -g")]);
  expect(instructionsIn(folder, "new/all.json")).toBe(2 * instructionsIn(folder, "one.json"));
  expect(Object.keys(JSON.parse(read(folder, "r.json")))).toEqual(["results", "counts", "seconds"]);
});

test("gpu test refuses to measure under another loader", async () => {
  const folder = folderWith({ hello: program("hello") });
  const { status, stderr } = await inFolder(folder, "gpu test --loader true --coverage all.info hello");
  expect([status, stderr]).toEqual([125, expect.stringContaining("another loader cannot give coverage")]);
  expect(existsSync(join(folder, "all.info"))).toBe(false);
});
