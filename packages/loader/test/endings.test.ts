import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { imagePath } from "@gpu-tooling/device-client";
import { expect, onTestFinished, test, vi } from "vitest";
import { hostCall, loadKernels, openDevice, run } from "../src/index.ts";
import { scripted } from "./scripted.ts";

const device = "emulator";
const location = { kernel: "k", block: [1, 0, 0], thread: [2, 0, 0], frames: [{ pc: 16n, inlined: false }] };

/** Every launch of `kernel` says that it has stalled. */
function stalling(kernel, isCertain) {
  const takeStall = () => ({ lines: ["stuck", "at somewhere"], locations: [location], isCertain });
  return scripted({ launch: (name) => (name === kernel ? { takeStall } : {}) });
}

test("a bad free keeps the output, and has the outcome of an abort", async () => {
  const error = await run(imagePath("frees"), { device, args: ["twice"] }).catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: "PROTOCOL",
    outcome: {
      kind: "abort",
      status: 134,
      message: error.message,
      fault: { kind: "bad-free", kernel: "_start" },
    },
  });
  expect(error.message).toContain(`free(0x${error.outcome.fault.address.toString(16)})`);
  expect(`${error.stdout}`).toBe("before\n");
});

test("a bad free has the device's advice", async () => {
  const options = { ...scripted({ protocolAdvice: "mind the lanes" }), args: ["twice"] };
  await expect(run(imagePath("frees"), options)).rejects.toThrow(/already freed.*\n {2}mind the lanes$/s);
});

test("a handler's error carries the captured output, unless it has a stdout of its own", async () => {
  const failWith = (error) =>
    run(imagePath("calls"), { device, calls: [hostCall("notify", {}, () => Promise.reject(error))] });
  const [plain, own] = [new Error("plain"), Object.assign(new Error("own"), { stdout: "mine" })];
  for (const error of [plain, own]) await expect(failWith(error)).rejects.toBe(error);
  expect([`${plain.stdout}`, own.stdout]).toEqual(["before\n", "mine"]);
});

test("an error after the program's end keeps its output too", async () => {
  const onEnd = () => {
    throw new Error("late");
  };
  const error = await run(imagePath("hello"), { device, observer: { onEnd } }).catch((thrown) => thrown);
  expect(`${error.stdout}`).toMatch(/^Hello/);
});

test("a write that fails after it was answered fails the run", () => {
  const folder = mkdtempSync(join(tmpdir(), "gpu-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const script = `const { run } = await import("@gpu/loader");
    const [image, cwd] = process.argv.slice(1);
    await run(image, { device: "emulator", cwd, args: ["rows", "1", "ledger"] }).catch((error) => {
      console.log(error.code, error.stdout.length, error.message);
    });`;
  const node = [process.execPath, "--input-type=module", "-e", script, imagePath("abuse"), folder];
  const printed = execFileSync("sh", ["-c", 'ulimit -f 0; exec "$@"', "sh", ...node], {
    cwd: import.meta.dirname,
  });
  expect(`${printed}`).toMatch(/^OUTPUT_FAILED 10000 cannot write to .*ledger: EFBIG/);
});

test("a fault reaches the result as data, which JSON can print", async () => {
  const fault = { kind: "memory", message: "bad", address: 255n, location };
  const result = await run(imagePath("empty"), scripted({ launch: () => ({ poll: () => fault }) }));
  expect(result).toMatchObject({ kind: "memory-fault", message: "bad" });
  expect(result.fault).toEqual({ kind: "memory", address: 255n, ...location });
  expect(JSON.parse(JSON.stringify(result)).fault).toMatchObject({
    address: "0xff",
    frames: [{ pc: "0x10" }],
  });
});

test("a timeout does not wait for ever for the waves to be located", async () => {
  const controller = new AbortController();
  const poll = () => controller.abort() ?? "running";
  const locateWaves = () => {
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    setImmediate(() => vi.runAllTimers().useRealTimers());
    return new Promise(() => {});
  };
  const options = { ...scripted({ launch: () => ({ poll, locateWaves }) }), signal: controller.signal };
  expect((await run(imagePath("empty"), options)).message).toMatch(/^interrupted in the kernel _begin/);
});

test("a certain deadlock ends a run as a timeout would", async () => {
  const result = await run(imagePath("endings"), { ...stalling("_start", true), args: ["loop"] });
  expect(result).toMatchObject({
    kind: "timeout",
    status: 124,
    message: "stuck\n  at somewhere",
    fault: { kind: "deadlock", ...location },
    locations: [location],
  });
});

test("a stall that may pass draws one notice, and the run goes on", async () => {
  const controller = new AbortController();
  const onNotice = vi.fn(() => setTimeout(() => controller.abort(), 50));
  const options = { ...stalling("_start", false), args: ["loop"], signal: controller.signal, onNotice };
  expect((await run(imagePath("endings"), options)).kind).toBe("cancelled");
  expect(onNotice.mock.calls).toEqual([["stuck\n  at somewhere"]]);
});

test("a deadlock that the caller can still break is left running", async () => {
  using open = await openDevice(stalling("await_host", true));
  using words = open.allocate(8, "device");
  const onNotice = vi.fn(() => open.write(words.address, Uint32Array.of(1)));
  const args = [words];

  open.write(words.address, Uint32Array.of(0));
  const kernels = [{ name: "await_host", args }];
  expect((await run(imagePath("kernels"), { device: open, kernels, onNotice })).kind).toBe("exit");

  open.write(words.address, Uint32Array.of(0));
  await using loaded = await loadKernels(open, imagePath("kernels"), { onNotice });
  expect((await loaded.launch("await_host", { args })).kind).toBe("exit");
  expect(onNotice.mock.calls).toEqual(Array(2).fill([expect.stringContaining("left running")]));
});
