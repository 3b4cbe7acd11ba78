// What the emulator's back end makes of faults and stalls.

import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { readImage } from "@gpu/codeobject";
import { imagePath } from "@gpu-tooling/device-client";
import { afterEach, describe, expect, test, vi } from "vitest";
import { adviceFor } from "../src/backends/emulator/advice.ts";
import { backend } from "../src/backends/emulator/index.ts";
import { loadKernels, openDevice, run } from "../src/index.ts";

afterEach(() => vi.restoreAllMocks());

test("a kernel whose device is closed under it has not finished", async () => {
  const device = await openDevice({ device: "emulator" });
  const kernels = await loadKernels(device, imagePath("kernels"));
  const words = device.allocate(8, "host");
  device.view(words).fill(0);
  const launch = kernels.launch("await_host", { args: [words] });
  await setImmediate();
  device[Symbol.dispose]();
  await expect(launch).rejects.toMatchObject({ code: "DEVICE_LOST" });
});

test.for([
  [0, "the launch has no dynamic shared memory; if the kernel expects some, `sharedBytes` gives it"],
  [16, "16 of those bytes are dynamic shared memory, which `sharedBytes` raises"],
])("a fault past %i bytes of dynamic shared memory names the option", async ([sharedBytes, advice]) => {
  using device = await openDevice({ device: "emulator" });
  await using kernels = await loadKernels(device, imagePath("kernels"));
  const args = [device.allocate(32, "device")];
  const { message, fault } = await kernels.launch("reverse", { threads: 8, sharedBytes, args });
  expect(message).toContain(advice);
  expect(fault).toMatchObject({ address: BigInt(sharedBytes), thread: [sharedBytes / 4, 0, 0] });
});

test("more shared memory is advised only for an offset that the processor can have", () => {
  const fault = { address: 100_000n, overflowedLdsBytes: 0 };
  const kernel = { groupSegmentSize: 0 };
  expect(adviceFor(fault, kernel, "gfx942")).toEqual([]);
  expect(adviceFor(fault, kernel, "gfx950")).toEqual([expect.stringContaining("`sharedBytes`")]);
});

test("a fault waits for its symboliser, and the event loop does not", async () => {
  async function symbolizer() {
    await new Promise((resolve) => setTimeout(resolve, 20));
    return [{ name: undefined, file: "mine.c", line: 7, column: 0, inlined: false }];
  }
  const { fault, message } = await run(imagePath("endings"), {
    device: "emulator",
    args: ["trap"],
    symbolizer,
  });
  expect(fault.frames).toMatchObject([
    { function: "main", file: "mine.c", line: 7 },
    { function: "_start", file: "mine.c" },
  ]);
  expect(message).toContain("called from mine.c:7 in _start");
});

describe("a kernel that polls", () => {
  /** Each poll is made to seem a tenth of a second long. */
  async function stallWhilePolling(allocate) {
    using device = backend.open({});
    const words = allocate(device);
    device.write(words.address, new Uint8Array(8));
    const kernel = device.load(readImage(readFileSync(imagePath("kernels")))).kernel("await_host");
    const args = new Uint8Array(BigUint64Array.of(words.address).buffer);
    const launch = kernel.launch({ blocks: [1, 1, 1], threads: [1, 1, 1] }, args);
    const now = vi.spyOn(performance, "now");
    for (let polls = 0; polls < 2000; polls++) {
      now.mockReturnValue(100 * polls);
      launch.poll();
      const stall = launch.takeStall();
      if (stall) return stall;
      if (polls % 100 === 0) await launch.locateWaves();
    }
    return undefined;
  }

  test("the device's memory has stalled", async () => {
    expect(await stallWhilePolling((device) => device.allocate(8, "device"))).toMatchObject({
      isCertain: true,
      locations: [{ kernel: "await_host" }],
    });
  });

  test.for([
    ["host", (device) => device.allocate(8, "host")],
    ["pinned", (device) => device.pin(new Uint8Array(8))],
  ])("%s memory is waiting for the host", async ([, allocate]) => {
    expect(await stallWhilePolling(allocate)).toBeUndefined();
  });
});
