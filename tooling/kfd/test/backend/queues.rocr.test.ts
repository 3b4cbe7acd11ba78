/** The back end keeps ROCr from meeting a destroyed or a busy queue when memory runs out. */
import { openDevice } from "@gpu/loader";
import { describe, expect, test, vi } from "vitest";
import { currentRelease } from "../../dist/index.js";
import { buildKernels } from "../images.ts";
import { endOf, nextDispatch, raw, start, useGpus, withCode } from "../support.ts";

const MIB = 2 ** 20;

// This GPU's firmware does not reclaim scratch, so a refusal that gets through fails a test and does not hang it.
useGpus(["gfx1030"], { vramSize: 512 * MIB });

const image = await buildKernels();
const open = () => openDevice({ device: "hsa" });

function runOnce(device, ending: "finish" | "abandon", stackSize?: number) {
  using module = device.load(image, { stackSize });
  const launch = start(module, "dynamic_stack");
  const dispatch = nextDispatch();
  if (ending === "abandon") {
    expect([launch.abandon(), dispatch.isRunning]).toEqual([true, false]);
  } else {
    dispatch.finish();
    expect(endOf(launch)).toBe("finished");
  }
  return dispatch;
}

test("a queue whose kernels have finished serves the next module", async () => {
  using device = await open();
  const [first, second] = [runOnce(device, "finish"), runOnce(device, "finish")];
  expect([second.queueAddress, second.index]).toEqual([first.queueAddress, first.index + 1n]);
});

test("no queue is destroyed until the last device closes", async () => {
  const destroy = vi.spyOn(raw, "hsa_queue_destroy");
  {
    using _other = await open();
    {
      using device = await open();
      runOnce(device, "abandon");
      runOnce(device, "finish");
    }
    expect(destroy).not.toHaveBeenCalled();
  }
  expect(destroy).toHaveBeenCalledTimes(2);
});

test("stopped queues do not pile up", async () => {
  using device = await open();
  const destroy = vi.spyOn(raw, "hsa_queue_destroy");
  for (let i = 0; i < 70; i++) runOnce(device, "abandon");
  expect(destroy).toHaveBeenCalledTimes(6);
});

describe("running out of memory", () => {
  /** Allocates as a heap does. Returns the bytes that it got, and whether the driver ever had to refuse. */
  function fill(device) {
    const allocate = vi.spyOn(raw, "hsa_amd_memory_pool_allocate");
    let total = 0;
    for (let size = 256 * MIB; size >= 4 * MIB; size /= 2) {
      expect(() => {
        for (;;) total += device.allocate(size, "device").size;
      }).toThrow(withCode("OUT_OF_MEMORY"));
    }
    return { total, driverRefused: allocate.mock.results.some(({ value }) => value !== 0) };
  }

  const driverMustRefuse = !currentRelease().tellsAvailableMemory;

  test("while a kernel runs, the back end refuses before the driver does, whatever the runtime has cached", async () => {
    using device = await open();
    // These stacks take 125 MiB, which go to the runtime's cache.
    runOnce(device, "abandon", 32_000);
    using module = device.load(image);
    start(module, "fixed_stack");
    nextDispatch();
    const { total, driverRefused } = fill(device);
    expect(driverRefused).toBe(driverMustRefuse);
    expect(total).toBeGreaterThan(320 * MIB);
    // Where the driver is asked, the runtime empties its cache.
    expect(total < 384 * MIB).toBe(!driverMustRefuse);
  });

  test("between runs, the memory of earlier stacks can be had", async () => {
    using device = await open();
    runOnce(device, "finish", 32_000);
    expect(fill(device).total).toBeGreaterThan(driverMustRefuse ? 320 * MIB : 448 * MIB);
  });

  test("an image that does not fit is refused", async () => {
    using device = await open();
    const large = await buildKernels({}, "-DBALLAST=0x18000000");
    using _ = device.allocate(256 * MIB, "device");
    const load = vi.spyOn(raw, "hsa_executable_load_agent_code_object");
    expect(() => device.load(large)).toThrow(withCode("OUT_OF_MEMORY", /cannot load the image/));
    expect(load.mock.calls.length > 0).toBe(driverMustRefuse);
  });
});
