import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { diskFileSystem } from "../src/node/index.ts";
import { bytes, Program, STDIN, STDOUT, text, turn, words } from "./program.ts";

const SEEK_END = 2;
const FOREIGN_CALL = 0x78000001;

afterEach(() => vi.useRealTimers());

/** Stops the clock, so that only what the program does can cause a write. */
function onDisk(host = {}, options = {}) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const cwd = mkdtempSync(join(tmpdir(), "gpu-rpc-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const program = new Program({ files: diskFileSystem({ cwd }), ...host }, options);
  return { program, contents: (name = "f") => readFileSync(join(cwd, name), "latin1") };
}

/** A file system whose one file records its writes, and fails them while `full` is set. */
function withFakeFile(identity, options = {}) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const disk = { writes: [], full: false };
  const write = (data) => {
    if (disk.full) throw new Error("no space left");
    disk.writes.push(text(data));
  };
  const file = { identity, write, read: () => 0, close() {} };
  return { program: new Program({ files: { open: () => file } }, options), disk };
}

function writeFromLanes(program, handles, strings) {
  const steps = async (port) => {
    await port.send((slot, i) => words(handles[i])(slot));
    await port.sendStrings(strings.map(bytes));
    return port.receive((slot) => Number(slot.getBigInt64(0, true)));
  };
  return program.call("WRITE_TO_STREAM", steps, [...handles.keys()]);
}

test("many calls share one write, which comes within 20 ms", async () => {
  const { program, disk } = withFakeFile("one");
  const file = await program.fopen("f", "w");
  for (const letter of "abc") expect(await program.fwrite(file, letter)).toBe(1);
  await program.printf([{ format: "%d", args: [{ int: 4 }] }], { file });
  expect(disk.writes).toEqual([]);
  vi.advanceTimersByTime(20);
  expect(disk.writes).toEqual(["abc4"]);
});

test.each([
  ["a file with no identity", undefined, {}],
  ["a Libc that did not ask for write-behind", "one", { writeBehind: false }],
])("%s is written before the call is answered, once for a wave", async (_name, identity, options) => {
  const { program, disk } = withFakeFile(identity, options);
  const file = await program.fopen("f", "w");
  expect(await writeFromLanes(program, [file, file, 4n, file], ["a", "bc", "lost", "d"])).toEqual([
    1, 2, 0, 1,
  ]);
  expect(disk.writes).toEqual(["abc", "d"]);
  disk.full = true;
  expect(await writeFromLanes(program, [file, file], ["e", "f"])).toEqual([0, 0]);
  expect([await program.ferror(file), program.libc.takeLostWrites()]).toEqual([true, []]);
});

test("writes that wait for their file stay whole, and in order", async () => {
  let written = "";
  const write = async (data) => {
    for (const character of text(data)) {
      await turn();
      written += character;
    }
  };
  const program = new Program({ files: { open: () => ({ write, close() {} }) } });
  const file = await program.fopen("pipe", "w");
  await Promise.all(["first", "second", "third"].map((word) => program.fwrite(file, word)));
  expect(written).toBe("firstsecondthird");
});

describe("text that is held back is written before", () => {
  test("another handle reads the file, seeks in it or writes to it", async () => {
    const { program } = onDisk();
    const [one, other] = [await program.fopen("f", "a"), await program.fopen("./f", "a")];
    const reader = await program.fopen("f", "r");
    await writeFromLanes(program, [one, other, one, other], [..."abcd"]);
    expect(await program.fread(reader, 4)).toBe("abcd");
    await program.fwrite(one, "e");
    await program.fseek(reader, 0, SEEK_END);
    expect(await program.ftell(reader)).toBe(5);
  });

  test("the file is opened again, and emptied", async () => {
    const { program, contents } = onDisk();
    const file = await program.fopen("f", "w");
    await program.fwrite(file, "old");
    await program.fopen("f", "w");
    await program.fclose(file);
    expect(contents()).toBe("");
  });

  test.each([
    ["a command runs", (program) => program.tell("SYSTEM", "true")],
    ["stdin is read", (program) => program.fread(STDIN, 1)],
    [
      "stdout is written",
      (program) => program.fwrite(STDOUT, "x".repeat(70_000)).then(() => program.fwrite(STDOUT, "!")),
    ],
    ["a handler of the caller's starts", (program) => program.call(FOREIGN_CALL, (port) => port.send())],
  ])("%s", async (_name, act) => {
    const seen = [];
    const look = () => seen.push(contents()) && 0;
    const host = { system: async () => look(), stdin: { read: look }, stdout: { write: look } };
    const { program, contents } = onDisk(host, { handlers: new Map([[FOREIGN_CALL, () => void look()]]) });
    await program.fwrite(await program.fopen("f", "w"), "text");
    await act(program);
    expect(seen).toEqual(["text"]);
  });

  test.each([
    ["fflush returns", (program, file) => program.fflush(file)],
    ["fflush(NULL) returns", (program) => program.fflush(0n)],
    ["fclose returns", (program, file) => program.fclose(file)],
    ["the output has been flushed", (program) => program.libc.flush()],
    ["the Libc is gone", (program) => program.libc[Symbol.dispose]()],
  ])("%s", async (_name, act) => {
    const { program, contents } = onDisk();
    const file = await program.fopen("f", "w");
    await program.fwrite(file, "text");
    expect(contents()).toBe("");
    await act(program, file);
    expect(contents()).toBe("text");
  });
});

describe("a late error", () => {
  async function afterLateError() {
    const { program, disk } = withFakeFile("one");
    const file = await program.fopen("results.txt", "w");
    expect(await program.fwrite(file, "lost")).toBe(4);
    disk.full = true;
    vi.advanceTimersByTime(20);
    disk.full = false;
    return { program, file };
  }

  test.each([
    ["fflush", (program, file) => program.fflush(file)],
    ["fflush(NULL)", (program) => program.fflush(0n)],
    ["fclose", (program, file) => program.fclose(file)],
  ])("sets the stream's flag, and fails the next %s", async (_name, act) => {
    const { program, file } = await afterLateError();
    expect(await program.ferror(file)).toBe(true);
    await program.ask("CLEARERR", file);
    expect(await act(program, file)).toBe(-1);
    expect([await program.fflush(0n), program.libc.takeLostWrites()]).toEqual([0, []]);
  });

  test("that the program never asks about is left for the caller", async () => {
    const { program } = await afterLateError();
    expect(program.libc.takeLostWrites()).toEqual([
      { path: "results.txt", error: new Error("no space left") },
    ]);
    expect(program.libc.takeLostWrites()).toEqual([]);
  });
});
