import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { imagePath } from "@gpu-tooling/device-client";
import { describe, expect, test } from "vitest";
import { parseLoadFlags } from "../src/flags/load.ts";
import { scratchFile } from "./binaries.ts";
import { loadContract } from "./load-contract.ts";
import { start } from "./start.ts";

const hello = imagePath("hello");

describe("on the emulator", () => loadContract("emulator", imagePath));

test("flags are read as LLVM's loaders read them, and end at the image", () => {
  const line =
    "-threads=4 --threads-y 0x10 -blocks-z 3 --no-parallelism --stats=false --stack-size 64KiB -- -image --blocks 9";
  expect(parseLoadFlags(line.split(" "))).toMatchObject({
    flags: { threads: [4, 16, 1], blocks: [1, 1, 3], noParallelism: true, stats: false, stackSize: 65536 },
    rest: ["-image", "--blocks", "9"],
  });
});

test("a file that is named like a command runs by its path", async () => {
  const cwd = dirname(scratchFile("test", readFileSync(hello)));
  const { stdout } = await start(["./test"], { cwd, env: { GPU_DEVICE: "emulator" } }).ended;
  expect(stdout).toBe("Hello, world, from thread 0 of block 0\n");
});

test("a bad free ends the program as abort does, after its output", async () => {
  expect(await start(["--device=emulator", imagePath("frees"), "twice"]).ended).toMatchObject({
    status: 134,
    stdout: "before\n",
    stderr: expect.stringContaining("free"),
  });
});

test.each([
  ["only", [], 1],
  ["store(unsigned int*, unsigned int)", ["--arg", "u32:7"], 7],
])("--kernel takes %s, as gpu inspect prints it", async (name, more, stored) => {
  const out = scratchFile("out");
  const args = [
    "--device=emulator",
    "--kernel",
    name,
    "--arg",
    `out:${out}:4`,
    ...more,
    imagePath("overloads"),
  ];
  expect(await start(args).ended).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(out).readUInt32LE()).toBe(stored);
});

test("--print-resource-usage goes to stdout, before the program's output", async () => {
  const { stdout } = await start(["--device=emulator", "--print-resource-usage", hello]).ended;
  expect(stdout).toMatch(/^Executing kernel _begin:\n +registers: \d+\n.*_start.*_end.*Hello/s);
});

test.each([
  [["--thread", "2", hello], 'unknown flag "--thread"'],
  [["--threads", "two", hello], '--threads takes a whole number from 1 up, not "two"'],
  [["--blocks"], "--blocks needs a value"],
  [["--timeout", "1"], "no image to run"],
  [["--device", "vulkan", hello], "choose from cuda, hsa, emulator"],
  [["--device", "emulator", "--threads", "2000", hello], "cannot launch 2000 threads in a block"],
  [
    ["--device", "emulator", "--trace", "/no/such/trace", hello],
    "/no/such/trace: cannot be written: no such file",
  ],
  [["--arg", "i32:1", hello], "--arg belongs to the --kernel before it"],
  [["/no/such\x1b[2Jfile"], "[2Jfile: no such file"],
  [[dirname(hello)], "it is a folder"],
  [[process.execPath], "host"],
  [[imagePath("kernels")], "the image has no main"],
  [[imagePath("kernels")], "--kernel"],
])("%j gets one message and status 125", async (args, message) => {
  const { status, stdout, stderr } = await start(args).ended;
  expect({ status, stdout, stderr }).toEqual({
    status: 125,
    stdout: "",
    stderr: expect.stringMatching(/^gpu: [ -~]+\n$/),
  });
  expect(stderr).toContain(message);
});

test.each([
  [Buffer.from("BC\xc0\xde\x35\x14\0\0", "latin1"), "bitcode"],
  [readFileSync(hello).subarray(0, 3000), "truncated"],
])("a file that is no executable is told apart (%#)", async (bytes, word) => {
  expect(await start([scratchFile("image", bytes)]).ended).toMatchObject({
    status: 125,
    stderr: expect.stringContaining(word),
  });
});
