// What the command writes: to stdout, to stderr and to files.

import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { imagePath } from "@gpu-tooling/device-client";
import { describe, expect, test } from "vitest";
import { describeError } from "../src/report.ts";
import { program, scratchFile } from "./binaries.ts";
import { folderWith, inFolder } from "./start.ts";

const [hello, kernels] = [imagePath("hello"), imagePath("kernels")];
const MANIFEST = JSON.stringify({ tests: [{ image: hello }] });
/** A limit of 512 bytes on a file's size gives a short write and then an error, as a full disk does. */
const LITTLE_ROOM = "ulimit -f 1;";

describe("stdout", () => {
  test.each([
    "help",
    "test --help",
    "cc --help",
    "--version",
    "devices",
    "doctor",
    `inspect ${kernels}`,
    `test --json - ${hello}`,
    `test ${hello}`,
    `--print-resource-usage ${imagePath("empty")}`,
  ])("gpu %s fails if it is full", async (line) => {
    expect(await inFolder(folderWith(), `gpu ${line} >/dev/full`)).toMatchObject({
      status: 125,
      stderr: "gpu: cannot write to stdout: no space left on device\n",
    });
  });

  test("a file that takes only part of a write is an error", async () => {
    const line = `${LITTLE_ROOM} gpu diff --json ${kernels} ${imagePath("tour-19")} >report`;
    expect(await inFolder(folderWith(), line)).toMatchObject({
      status: 125,
      stderr: expect.stringContaining("cannot write"),
    });
  });
});

describe("messages", () => {
  const FILL_PIPE = "head -c 65536 /dev/zero";

  test("they wait for a slow reader", async () => {
    const line = `{ ${FILL_PIPE}; gpu missing; } 2>&1 | (sleep 4; tr -d '\\0')`;
    expect((await inFolder(folderWith(), line)).stdout).toBe("gpu: missing: no such file\n");
  });

  test("they do not outlast the timeout", async () => {
    const line = `mkfifo pipe; exec 3<>pipe; ${FILL_PIPE} >&3; gpu --timeout 1 missing 2>&3`;
    expect((await inFolder(folderWith(), line)).status).toBe(125);
  });

  test("Node's own errors keep their stack, and the system's are put in words", () => {
    const thrownBy = (action) => {
      try {
        return action();
      } catch (error) {
        return describeError(error);
      }
    };
    expect(thrownBy(() => Buffer.alloc(1).readUInt32LE(8))).toMatch(/^RangeError.*\n {4}at /s);
    expect(thrownBy(() => readFileSync("/no/such"))).toBe("/no/such: no such file or directory");
  });

  test.each([
    [`test --frobnicate ${hello}`, 'unknown flag "--frobnicate"; see --help'],
    [`test ${hello} --jobs`, "--jobs needs a value; see --help"],
    [`--kernel scale --arg out:o:100T ${kernels}`, "--arg out: cannot have 109951162777600 bytes"],
    [`--kernel scale --arg in:missing ${kernels}`, "missing: no such file"],
    [`--trace "$(printf 'caf\\351')" ${hello}`, "is not UTF-8"],
    ["run @a.c", "clang would take @a.c for a list of arguments in a.c"],
    [`cc a.c -o "$(printf 'caf\\351')"`, "is not UTF-8"],
  ])("gpu %s gets one line", async (line, message) => {
    const { status, stderr } = await inFolder(folderWith({ "a.c": "", "@a.c": "" }), `gpu ${line}`);
    expect({ status, stderr }).toEqual({ status: 125, stderr: expect.stringMatching(/^gpu: .*\n$/) });
    expect(stderr).toContain(message);
  });
});

describe("files", () => {
  const files = {
    prog: program("word-count"),
    "input.txt": "hi",
    "main.c": "int main(void) {}",
    "util.c": "int unused;",
    "a.json": MANIFEST,
    "b.json": MANIFEST,
    "broken.json": Buffer.from('\ufeff{ "tests": [ {', "utf16le"),
  };

  test.each([
    ["--trace ./prog input.txt", "a program or a GPU binary"],
    ["--trace input.txt ./prog input.txt", "an input"],
    ["--trace input.txt ./prog <input.txt", "an input"],
    ["run --trace util.c main.c", "a source file"],
    ["cc -o main.c util.c", "a source file"],
    ["test --json a.json b.json", "a manifest"],
    ["test --junit broken.json b.json", "a manifest"],
    ["test --junit prog b.json", "a program or a GPU binary"],
    ["test --junit r --json ./r b.json", "two outputs"],
    [`--kernel scale --arg out:prog:8 ${kernels}`, "a program or a GPU binary"],
    [`--kernel scale --arg struct:input.txt --arg out:input.txt:8 ${kernels}`, "an input"],
  ])("gpu %s is refused, and changes nothing", async (line, message) => {
    const folder = folderWith(files);
    expect(await inFolder(folder, `gpu ${line}`)).toMatchObject({
      status: 125,
      stderr: expect.stringContaining(message),
    });
    expect(readdirSync(folder).sort()).toEqual(Object.keys(files).sort());
    for (const [name, contents] of Object.entries(files))
      expect(readFileSync(join(folder, name))).toEqual(Buffer.from(contents));
  });

  test.each([
    `--trace old ${hello}`,
    `test --threads 64 --junit old ${hello}`,
    `--kernel reverse --shared-bytes 4 --arg out:old:4K ${kernels}`,
    `extract ${hello} -o .`,
  ])("gpu %s leaves no part of a file that does not fit", async (line) => {
    const folder = folderWith({ old: "kept" });
    const { status, stderr } = await inFolder(folder, `${LITTLE_ROOM} gpu ${line}`);
    expect({ status, stderr }).toEqual({ status: 125, stderr: expect.stringContaining("cannot be written") });
    expect(readdirSync(folder)).toEqual(["old"]);
    expect(readFileSync(join(folder, "old"), "utf8")).toBe("kept");
  });

  test("a file is replaced through its link, with its permissions, but not by a run that never started", async () => {
    const trace = scratchFile("trace.json", "old");
    const folder = dirname(trace);
    chmodSync(trace, 0o640);
    symlinkSync("trace.json", join(folder, "link"));
    await inFolder(folder, "gpu --trace link missing");
    expect(readFileSync(trace, "utf8")).toBe("old");
    expect((await inFolder(folder, `gpu --trace link ${hello} && gpu --trace link ${hello}`)).status).toBe(0);
    expect(JSON.parse(readFileSync(trace, "utf8"))).toHaveProperty("traceEvents");
    expect([lstatSync(join(folder, "link")).isSymbolicLink(), statSync(trace).mode & 0o777]).toEqual([
      true,
      0o640,
    ]);
  });

  test.each([
    "gpu --trace /dev/stdout IMAGE",
    "gpu --trace /dev/stdout IMAGE >file; cat file",
    "exec 3>file 4<file; gpu --trace /dev/fd/3 IMAGE; cat <&4",
    "mkfifo pipe; gpu --trace pipe IMAGE & cat pipe",
  ])("%s writes in place", async (line) => {
    const { stdout } = await inFolder(folderWith(), line.replace("IMAGE", imagePath("empty")));
    expect(JSON.parse(stdout)).toHaveProperty("traceEvents");
  });

  test("inout: replaces its own input, and --shared-bytes gives the kernel its memory", async () => {
    const folder = folderWith();
    writeFileSync(join(folder, "values"), Uint32Array.of(1, 2, 3));
    const line = (flag) => `gpu --threads 3 ${flag} --kernel reverse --arg inout:values ${kernels}`;
    expect(await inFolder(folder, line(""))).toMatchObject({
      status: 139,
      stderr: expect.stringContaining("--shared-bytes"),
    });
    expect((await inFolder(folder, line("--shared-bytes 12"))).status).toBe(0);
    expect(readFileSync(join(folder, "values"))).toEqual(Buffer.from(Uint32Array.of(3, 2, 1).buffer));
  });
});
