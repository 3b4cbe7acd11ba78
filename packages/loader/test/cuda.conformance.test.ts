// The CUDA back end on a pretend driver, which runs no code.

import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { readImage } from "@gpu/codeobject";
import { buildImage } from "@gpu-tooling/device-client";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { buildFakeDriver } from "../../cuda-ffi/test/fake-driver.ts";
import { backend } from "../src/backends/cuda/index.ts";
import { listDevices, loadKernels, openDevice, run, selfTest } from "../src/index.ts";
import { memoryContract } from "./contract/memory.ts";
import { mistakesContract } from "./contract/mistakes.ts";

process.env.GPU_CUDA_LIBRARY = buildFakeDriver();
const folder = dirname(process.env.GPU_CUDA_LIBRARY);
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

const images = {};
for (const name of ["kernels", "endings", "empty", "hello"]) {
  await buildImage(name, join(folder, name), "sm_90");
  images[name] = readFileSync(join(folder, name));
}
const target = { open: () => backend.open({}), image: (name) => images[name] };
const MiB = 2 ** 20;

memoryContract(target);
mistakesContract(target);

test("a listing has the vendor, and can describe the driver", async () => {
  const [listing] = await listDevices({ device: "cuda" });
  expect([listing.vendor, listing.describeDriver()]).toEqual(["nvidia", "the driver supports CUDA 12.8"]);
});

test("only an exclusive open limits the driver's work queues", async () => {
  vi.stubEnv("CUDA_DEVICE_MAX_CONNECTIONS", undefined);
  using _shared = await openDevice({ device: "cuda" });
  expect(process.env.CUDA_DEVICE_MAX_CONNECTIONS).toBeUndefined();
  using _alone = await openDevice({ device: "cuda", exclusive: true });
  expect(process.env.CUDA_DEVICE_MAX_CONNECTIONS).toBe("1");
});

test("a run does not wait for the slot that loaded kernels hold in the same process", async () => {
  vi.stubEnv("FAKE_CUDA_BUS", `${process.pid}`);
  using device = await openDevice({ device: "cuda" });
  const controller = new AbortController();
  await using _kernels = await loadKernels(device, images.kernels, { slots: 1 });
  const options = { device, slots: 1, signal: controller.signal, onNotice: () => controller.abort() };
  expect((await run(images.empty, options)).kind).toBe("exit");
});

test("workers are not ignored in silence", async () => {
  const onNotice = vi.fn();
  await run(images.empty, { workers: 2, onNotice });
  expect(onNotice.mock.calls).toEqual([[expect.stringContaining("`workers` has no effect on Fake GPU")]]);
});

test("the self-test finds out a driver that runs nothing", async () => {
  using device = await openDevice({ device: "cuda" });
  await expect(selfTest(device)).rejects.toThrow("the test kernel gave wrong results");
});

test("the driver's heap keeps its size once it is used, and a run is told so", async () => {
  const warning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  {
    using device = await openDevice({ device: "cuda" });
    expect([images.endings, images.empty].map((bytes) => device.usesDriverHeap(readImage(bytes)))).toEqual([
      true,
      false,
    ]);
    const withHeap = (image, heapSize) => run(image, { device, heapSize });
    await withHeap(images.endings, 64 * MiB);
    await withHeap(images.endings, 64 * MiB);
    await withHeap(images.empty, 32 * MiB);
    await expect(withHeap(images.endings, 32 * MiB)).rejects.toMatchObject({
      code: "BAD_ARGUMENT",
      message: expect.stringContaining("fixed until the device is closed"),
    });
    expect(warning).not.toHaveBeenCalled();
    await withHeap(images.endings, undefined);
    expect(warning.mock.calls).toEqual([
      [expect.stringContaining("an earlier run's `heapSize`"), expect.anything()],
    ]);
  }
  expect((await run(images.endings, { heapSize: 32 * MiB })).status).toBe(0);
});

test("a broken handshake names diverged lanes, and the remedy", async () => {
  vi.stubEnv("FAKE_CUDA_MAILBOX", "7");
  await expect(run(images.hello)).rejects.toMatchObject({
    code: "PROTOCOL",
    message: expect.stringMatching(/against the protocol.*diverged.*__syncthreads\(\)/s),
  });
});

// This comes last, since it costs the process its GPU.
test("a display's watchdog is named", async () => {
  const CUDA_ERROR_LAUNCH_TIMEOUT = "702";
  vi.stubEnv("FAKE_CUDA_KERNEL", CUDA_ERROR_LAUNCH_TIMEOUT);
  using device = await openDevice({ device: "cuda" });
  await expect(run(images.empty, { device })).rejects.toThrow(/watchdog stopped the kernel _start.*display/);
  expect(device.lost).toBe(true);
});
