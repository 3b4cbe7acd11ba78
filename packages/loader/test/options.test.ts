import { execFileSync } from "node:child_process";
import { imagePath } from "@gpu-tooling/device-client";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { loadKernels, openDevice, run } from "../src/index.ts";

const device = await openDevice({ device: "emulator", workers: 1 });
afterAll(() => device[Symbol.dispose]());

const emitWarning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
const warnings = () => emitWarning.mock.calls.map(([message]) => message);
afterEach(() => emitWarning.mockClear());

const hello = (options) => run(imagePath("hello"), { device, ...options });

test.each(
  Object.entries({
    args: ["Ada", null, [1], [undefined, "x"]],
    argv0: [5],
    blocks: [null, "12", 2n, [], [1, 1, 1, 2]],
    calls: [{}, [{}]],
    cwd: [new URL("file:///"), 5],
    device: [null, 0, {}],
    env: ["A=1", new Map([["A", "1"]]), { "A=B": "c" }, { A: {} }, [1]],
    handlers: [{ 1() {} }, new Map([[1, 2]])],
    heapSize: ["1M", Number.NaN, -1],
    kernels: ["_start", [5], [{ name: "k", args: 1 }]],
    observer: [() => {}, [{}]],
    sandbox: [true, false, null],
    seed: ["one", 1.5],
    signal: [{}, new AbortController()],
    slots: [Number.NaN, -1],
    stackSize: ["64K", Number.NaN, -1, 1.5],
    stdin: [5, new ReadableStream()],
    stdout: ["pipe", 1, new WritableStream()],
    timeoutMs: [Number.NaN, -1, "5 s"],
  }).flatMap(([name, values]) => values.map((value) => [name, value])),
)("%s cannot be %o", async (name, value) => {
  await expect(hello({ [name]: value })).rejects.toMatchObject({
    code: "BAD_ARGUMENT",
    message: expect.stringContaining(`\`${name}\` must be`),
  });
});

test.each([
  [{ args: ["a\0b"] }, "BAD_ARGUMENT"],
  [{ cwd: "/no/such/folder" }, "BAD_ARGUMENT"],
  [{ cwd: "/dev/null/below" }, "BAD_ARGUMENT"],
  [{ device: "gpu" }, "BAD_ARGUMENT"],
  [{ device: "cuda", seed: 1 }, "BAD_ARGUMENT"],
  [{ threads: 0.5 }, "BAD_GRID"],
  [{ kernels: ["absent"] }, "NO_KERNEL"],
  [{ device: "cuda" }, "WRONG_TARGET"],
])("%j is refused with %s, in words that name no flag", async (options, code) => {
  await expect(hello(options)).rejects.toMatchObject({
    code,
    message: expect.not.stringMatching(/--(?!arch)/),
  });
});

test.each([undefined, null, 5, {}, new URL("data:,x")])("%o is no image", async (image) => {
  await expect(run(image, { device })).rejects.toMatchObject({ code: "BAD_ARGUMENT" });
});

test("what has always worked in spite of its type still does", async () => {
  const options = { timeoutMs: "50000", stdout: null, signal: null, env: { N: 1 }, args: new Set(["you"]) };
  expect(`${(await hello({ ...options, heapSize: null })).stdout}`).toMatch(/^Hello, you,/);
  expect(warnings()).toEqual([]);
});

test("options may be inherited, or be getters", async () => {
  class Options {
    device = device;
    get args() {
      return ["getter"];
    }
  }
  expect(`${(await run(imagePath("hello"), new Options())).stdout}`).toMatch(/^Hello, getter,/);
});

test('"inherit" passes on stdout, but as stdin it stays text', async () => {
  const script = `const { run } = await import("@gpu/loader");
    const { stdout } = await run(process.argv[1], { device: "emulator", stdout: "inherit", stderr: "inherit" });
    console.log(stdout.length);`;
  const args = ["--input-type=module", "-e", script, imagePath("hello")];
  expect(execFileSync(process.execPath, args, { cwd: import.meta.dirname, encoding: "utf8" })).toBe(
    "Hello, world, from thread 0 of block 0\n0\n",
  );

  expect(`${(await run(imagePath("word-count"), { device, stdin: "inherit" })).stdout}`).toContain("7 bytes");
  expect(warnings()).toEqual([expect.stringContaining("give the symbol inherit")]);
});

test("an unknown option draws one warning, with the nearest name", async () => {
  await hello({ timeout: 1 });
  await hello({ timeout: 1 });
  await using kernels = await loadKernels(device, imagePath("kernels"));
  await kernels.launch("nothing", { grid: 2 });
  expect(warnings()).toEqual([
    'run ignores the unknown option "timeout"; did you mean `timeoutMs`?',
    expect.stringMatching(/^launch ignores the unknown option "grid"; it takes blocks, threads/),
  ]);
});

test("a seed or workers that an open device cannot take are reported", async () => {
  await hello({ workers: 1 });
  expect(warnings()).toEqual([]);
  await hello({ seed: 1, workers: 2 });
  expect(warnings()).toEqual(
    ["seed", "workers"].map((name) => expect.stringContaining(`\`${name}\` has no effect`)),
  );
});

test.each([
  [{ f32: "1" }, "needs a number for its f32"],
  [Float32Array.of(1), "is a typed array"],
  [[1, 2], "is a plain array"],
  [{ out: [1, 2] }, "needs a typed array for its `out`"],
  [{ in: Float32Array.of(1), out: Float32Array.of(1) }, "only one of in, out and inOut"],
  [undefined, "is undefined"],
  [{ address: 5 }, "no 64-bit bigint"],
])("the kernel argument %o is refused", async (value, message) => {
  await using kernels = await loadKernels(device, imagePath("kernels"));
  const args = [{ i8: 0 }, null, value, null, { u32: 0 }];
  await expect(kernels.launch("scale", { args })).rejects.toThrow(message);
});
