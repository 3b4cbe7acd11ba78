import { Library } from "@gpu/hsa-ffi";
import { afterAll, afterEach, beforeEach, expect, vi } from "vitest";
import { Dispatch, emulate, installGpus, Ledger, type MachineOptions } from "../dist/index.js";

// Compilers have no use for the stand-in.
delete process.env.LD_PRELOAD;

/** The C functions, for spying on and for making fail. */
export const { raw } = Library.open();

export const ledger = new Ledger();

/** Gives the file's tests these GPUs, and fails any test that leaks. */
export function useGpus(targets: readonly string[], options?: MachineOptions) {
  const machine = installGpus(targets, options);
  beforeEach(({ onTestFinished }) => {
    const before = ledger.outstanding;
    // These run in reverse, so this one comes after the test's own.
    onTestFinished(() => expect(ledger.outstanding).toEqual(before));
  });
  afterEach(() => void vi.restoreAllMocks());
  afterAll(() => machine[Symbol.dispose]());
}

export function nextDispatch() {
  const dispatch = Dispatch.take(60_000);
  if (!dispatch) throw new Error("no dispatch reached the GPU");
  return dispatch;
}

/** Blocks without letting the event loop turn, as a native call does. */
export function spinUntil<T>(probe: () => T) {
  const deadline = performance.now() + 60_000;
  for (let result = probe(); ; result = probe()) {
    if (result) return result;
    if (performance.now() > deadline) throw new Error(`timed out waiting for ${probe}`);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
  }
}

export const ONE = { blocks: [1, 1, 1], threads: [1, 1, 1] };

export const start = (module, name: string, grid = ONE, args = new Uint8Array(4)) =>
  module.kernel(name).launch(grid, args);

export const endOf = (launch) => spinUntil(() => launch.poll() !== "running" && launch.poll());

export const pattern = (size: number) => Uint8Array.from({ length: size }, (_, i) => (i * 7 + 3) % 251);

export const withCode = (code: string, message = /./) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });

/** As `useGpus`, with the emulator running their dispatches. */
export function useEmulatedGpus(targets: readonly string[]) {
  useGpus(targets);
  const emulation = emulate(targets);
  afterAll(() => emulation[Symbol.asyncDispose]());
}
