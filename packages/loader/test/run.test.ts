import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough, Readable, Writable } from "node:stream";
import { imagePath, signatures } from "@gpu-tooling/device-client";
import { expect, onTestFinished, test, vi } from "vitest";
import { EmulatorHeap } from "../src/backends/emulator/heap.ts";
import { hostCall, loadKernels, openDevice, run, waveHostCall } from "../src/index.ts";

const device = "emulator";

test("a signal cancels a run and one that waits its turn, and the device goes on", async () => {
  using open = await openDevice({ device });
  const [first, second] = [new AbortController(), new AbortController()];
  const stdout = new Writable({ write: (_chunk, _encoding, done) => done(second.abort()) });
  const looping = run(imagePath("endings"), { device: open, args: ["loop"], stdout, signal: first.signal });
  const waiting = run(imagePath("hello"), { device: open, signal: second.signal });
  const last = run(imagePath("endings"), { device: open, args: ["return", "5"] });

  expect(await waiting).toMatchObject({ kind: "cancelled", status: 130, stdout: Buffer.alloc(0) });
  first.abort();
  expect(await looping).toMatchObject({
    kind: "cancelled",
    message: expect.stringContaining("in the kernel _start"),
  });
  expect((await last).status).toBe(5);
});

test("an interruption names the calls that were pending", async () => {
  const controller = new AbortController();
  const notify = hostCall("notify", {}, () => new Promise(() => controller.abort()));
  const { message, stdout } = await run(imagePath("calls"), {
    device,
    calls: [notify],
    signal: controller.signal,
  });
  expect(message).toContain("pending host calls: 1 x notify (waiting for the host)");
  expect(stdout.toString()).toBe("before\n");
});

test("a timeout does not wait for a reader that is stuck", async () => {
  const stdout = new Writable({ write() {} });
  const result = await run(imagePath("endings"), { device, args: ["return"], stdout, timeoutMs: 300 });
  expect(result).toMatchObject({ kind: "timeout", status: 124 });
});

test("a cancellation waits for a reader that is slow, though one call's text takes it over a second", async () => {
  const controller = new AbortController();
  let taken = "";
  const stdout = new Writable({
    write(chunk, _encoding, done) {
      controller.abort();
      setTimeout(() => {
        taken += chunk;
        done();
      }, chunk.length / 100);
    },
  });
  const name = "x".repeat(200_000);
  await run(imagePath("hello"), { device, args: [name], stdout, signal: controller.signal });
  expect(taken === `Hello, ${name}, from thread 0 of block 0\n`).toBe(true);
});

test("runs that share a stream do not cut into each other's text", async () => {
  let taken = "";
  const stdout = new Writable({
    write(chunk, _encoding, done) {
      taken += chunk;
      setTimeout(done, 100);
    },
  });
  const names = ["x", "y"].map((letter) => letter.repeat(100_000));
  await Promise.all(names.map((name) => run(imagePath("hello"), { device, args: [name], stdout })));
  expect(names.map((name) => taken.includes(name))).toEqual([true, true]);
});

test("an image can come from a stream, in any pieces", async () => {
  const bytes = Buffer.concat([readFileSync(imagePath("hello")), Buffer.alloc(1 << 20)]);
  const stream = Readable.from([bytes.subarray(0, 3), bytes.subarray(3)], { objectMode: false });
  expect(`${(await run(stream, { device })).stdout}`).toMatch(/^Hello, world/);
});

test("an image that never ends is refused, or can be interrupted", async () => {
  await expect(run("/dev/zero", { device })).rejects.toThrow("/dev/zero: this is not a GPU binary");
  expect(await run(new PassThrough(), { device, timeoutMs: 10 })).toMatchObject({
    status: 124,
    message: "timed out after 0.01 s while reading the image",
  });
  expect((await run(new PassThrough(), { device, signal: AbortSignal.timeout(10) })).status).toBe(130);
});

test.each([
  [
    "throws",
    (error) => () => {
      throw error;
    },
  ],
  ["rejects", (error) => () => Promise.reject(error)],
])("a handler that %s ends the run with its exception, after the output", async (_how, failWith) => {
  const error = new RangeError("mine");
  const write = vi.fn((_chunk, _encoding, done) => done());
  const calls = [hostCall("notify", {}, failWith(error))];
  await expect(
    run(imagePath("calls"), { device, threads: 2, calls, stdout: new Writable({ write }) }),
  ).rejects.toBe(error);
  expect(write.mock.calls.map(([chunk]) => chunk).join("")).toBe("before\nbefore\n");
});

test.each([
  [hostCall("rank", signatures.rank, () => -1), "rank returned -1, which is no u32"],
  [waveHostCall("rank", signatures.rank, () => []), "one result for each of its 2 lanes"],
  [
    hostCall("rank", { args: { id: "f32" }, result: "u32" }, () => 0),
    "a header that matches its declaration",
  ],
])("a handler that does not fit is named (%#)", async (call, message) => {
  await expect(
    run(imagePath("calls"), { device, args: ["wave"], threads: 3, calls: [call] }),
  ).rejects.toThrow(message);
});

test("a pipe that nobody writes to cannot outlast the timeout", async () => {
  const pipe = join(mkdtempSync(join(tmpdir(), "gpu-")), "image");
  onTestFinished(() => rmSync(dirname(pipe), { recursive: true }));
  execFileSync("mkfifo", [pipe]);
  expect((await run(pipe, { device, timeoutMs: 10 })).kind).toBe("timeout");
});

test("a signal cancels a load that waits for the device", async () => {
  using open = await openDevice({ device });
  const [first, second] = [new AbortController(), new AbortController()];
  const observer = { onKernelLoaded: () => second.abort() };
  const looping = run(imagePath("endings"), { device: open, args: ["loop"], signal: first.signal, observer });
  const loading = loadKernels(open, imagePath("kernels"), { signal: second.signal });
  await expect(loading).rejects.toThrow("interrupted before the image was loaded");
  first.abort();
  await looping;
});

test("an observer of loadKernels hears of each kernel, and of the end", async () => {
  using open = await openDevice({ device });
  const heard = [];
  const observer = {
    onKernelLoaded: ({ name }) => heard.push(`loaded ${name}`),
    onKernel: ({ name }) => heard.push(name),
    onEnd: () => heard.push("end"),
  };
  {
    await using kernels = await loadKernels(open, imagePath("kernels"), { observer });
    await kernels.launch("count");
    await kernels.launch("count");
  }
  expect(heard).toEqual([
    "loaded amdgcn.device.init",
    "amdgcn.device.init",
    "loaded count",
    "count",
    "count",
    "end",
  ]);
});

test("an error of our own is not passed off as a bad image", async () => {
  const bytes = readFileSync(imagePath("hello"));
  const bug = new RangeError("a bug");
  Object.defineProperty(bytes, "length", {
    get() {
      throw bug;
    },
  });
  await expect(run(bytes, { device })).rejects.toBe(bug);
  await expect(run("/no/such/image", { device })).rejects.toMatchObject({ code: "BAD_IMAGE" });
});

test("damage that shows only when the kernels are read is a bad image too", async () => {
  const bytes = readFileSync(imagePath("kernels"), "latin1").replace(".wavefront_size", ".wavefront_sizX");
  const damaged = Buffer.from(bytes, "latin1");
  const refusal = { name: "LoaderError", code: "BAD_IMAGE", cause: { name: "CodeObjectError" } };
  using open = await openDevice({ device });
  await expect(run(damaged, { device, kernels: ["nothing"] })).rejects.toMatchObject(refusal);
  await expect(loadKernels(open, damaged)).rejects.toMatchObject(refusal);
});

test("the event loop turns while the blocks that a program left on an open device are freed", async () => {
  const BLOCKS = 600;
  let [hasEnded, freed, freedAtTurn] = [false, 0, undefined];
  const observer = {
    onEnd() {
      hasEnded = true;
      setImmediate(() => (freedAtTurn = freed));
    },
    onMemory({ event }) {
      // The first free uses up a whole slice.
      if (hasEnded && event === "free" && freed++ === 0)
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    },
  };
  using open = await openDevice({ device });
  await run(imagePath("frees"), { device: open, threads: 30, args: ["never", `${BLOCKS / 30}`], observer });
  expect(freedAtTurn).toBeLessThan(BLOCKS);
  expect(freed).toBeGreaterThanOrEqual(BLOCKS);
});

test("a run that closes its emulator does not free the blocks one by one, but still tells of each", async () => {
  const free = vi.spyOn(EmulatorHeap.prototype, "free");
  const dispose = vi.spyOn(EmulatorHeap.prototype, Symbol.dispose);
  let live = 0;
  const onMemory = ({ event }) => {
    live += event === "alloc" ? 1 : -1;
  };
  await run(imagePath("frees"), { device, threads: 30, args: ["never", "20"], observer: { onMemory } });
  expect([free.mock.calls.length, dispose.mock.calls.length, live]).toEqual([0, 0, 0]);
});

test("a notice explains a small malloc that fails because the heap is smaller than a slab", async () => {
  const onNotice = vi.fn();
  const statusOf = async (name, args) =>
    (await run(imagePath(name), { device, args, heapSize: 2 ** 20, onNotice })).status;
  expect([await statusOf("frees", ["never", "1"]), await statusOf("endings", ["leak", "8"])]).toEqual([0, 1]);
  expect(onNotice).not.toHaveBeenCalled();
  expect(await statusOf("endings", ["leak", "0"])).toBe(1);
  expect(onNotice.mock.calls).toEqual([[expect.stringMatching(/`heapSize` 1048576 .* 2 MiB/)]]);
});
