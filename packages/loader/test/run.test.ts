import { readFileSync } from "node:fs";
import { PassThrough, Readable, Writable } from "node:stream";
import { readImage } from "@gpu/codeobject";
import { imagePath, signatures } from "@gpu-tooling/device-client";
import { expect, test, vi } from "vitest";
import { detectDialect, hostCall, openDevice, run, waveHostCall } from "../src/index.ts";

const device = "emulator";

test.each([
  [18, "A", true, true, true],
  [19, "B", true, true, true],
  [21, "B", false, true, true],
  [22, "B", false, false, true],
  [23, "C", false, false, false],
])(
  "the dialect of LLVM %i is detected",
  (release, layout, indirect, endTakesStatus, beginRunsConstructors) => {
    expect(detectDialect(readImage(readFileSync(imagePath(`tour-${release}`))))).toMatchObject({
      release: expect.stringContaining(`${release}`),
      client: { indirect, protocol: { layout } },
      endTakesStatus,
      beginRunsConstructors,
    });
  },
);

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

test.each([
  [{ args: ["a\0b"] }, "BAD_ARGUMENT"],
  [{ cwd: "/no/such/folder" }, "BAD_ARGUMENT"],
  [{ device: "gpu" }, "BAD_ARGUMENT"],
  [{ timeoutMs: -1 }, "BAD_ARGUMENT"],
  [{ threads: 0.5 }, "BAD_GRID"],
  [{ kernels: ["absent"] }, "NO_KERNEL"],
  [{ device: "cuda" }, "WRONG_TARGET"],
])("%j is refused with %s", async (options, code) => {
  await expect(run(imagePath("hello"), { device, ...options })).rejects.toMatchObject({ code });
});
