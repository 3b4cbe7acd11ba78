import { constants } from "@gpu/hsa-ffi";
import { openDevice } from "@gpu/loader";
import { describe, expect, test, vi } from "vitest";
import { failNext, gpuMemory, installGpus } from "../../dist/index.js";
import { buildKernels } from "../images.ts";
import { endOf, nextDispatch, ONE, raw, start, useGpus, withCode } from "../support.ts";

useGpus(["gfx1030", "gfx1030"]);

const image = await buildKernels();
const open = () => openDevice({ device: "hsa" });

function runsAKernel(device) {
  using module = device.load(image);
  const launch = start(module, "nothing");
  nextDispatch().finish();
  return endOf(launch) === "finished";
}

describe("dispatch", () => {
  test("the packet names the kernel's code, and the grid in threads", async () => {
    using device = await open();
    using module = device.load(image);
    const launch = start(module, "uses_grid", { blocks: [3, 5, 7], threads: [8, 4, 2] });
    const dispatch = nextDispatch();
    const { packet } = dispatch;
    expect(packet).toMatchObject({
      header: 0x1502,
      dimensions: 3,
      workgroupSize: [8, 4, 2],
      gridSize: [24, 20, 14],
    });

    const entry = packet.kernelObject + gpuMemory(0, packet.kernelObject, 64).readBigInt64LE(16);
    const { value, section } = image.elf.symbol("uses_grid");
    const code = image.elf.contents(section).subarray(Number(value - section.address));
    expect(gpuMemory(0, entry, 32)).toEqual(Buffer.from(code.subarray(0, 32)));

    expect(launch.poll()).toBe("running");
    dispatch.finish();
    expect(endOf(launch)).toBe("finished");
  });

  test.each([
    [[9, 1, 1], [64, 1, 1], 1],
    [[9, 1, 1], [8, 2, 1], 2],
    [[9, 6, 5], [4, 3, 2], 3],
  ])(
    "implicit arguments follow the explicit ones' padding (%j blocks of %j)",
    async (blocks, threads, dimensions) => {
      using device = await open();
      using module = device.load(image);
      start(module, "uses_grid", { blocks, threads }, Uint8Array.of(1, 2, 3, 4));

      const expected = Buffer.alloc(8 + 256);
      expected.set([1, 2, 3, 4]);
      for (const axis of [0, 1, 2]) {
        expected.writeUInt32LE(blocks[axis], 8 + 4 * axis);
        expected.writeUInt16LE(threads[axis], 8 + 12 + 2 * axis);
      }
      expected.writeUInt16LE(dimensions, 8 + 64);
      expect(gpuMemory(0, nextDispatch().packet.kernargAddress, expected.length)).toEqual(expected);
    },
  );

  const fixedSize = (name: string) => image.kernels.find((kernel) => kernel.name === name).privateSegmentSize;

  test.each([
    ["dynamic_stack", undefined, fixedSize("dynamic_stack") + 16_384],
    ["dynamic_stack", 100_000, 100_000],
    ["large_dynamic_stack", undefined, fixedSize("large_dynamic_stack") + 16_384],
    ["large_dynamic_stack", 1000, fixedSize("large_dynamic_stack")],
    ["fixed_stack", 100_000, fixedSize("fixed_stack")],
  ])("%s with a limit of %s gets %i bytes of stack", async (name, stackSize, expected) => {
    using device = await open();
    using module = device.load(image, { stackSize });
    const launch = start(module, name);
    const dispatch = nextDispatch();
    expect(dispatch.packet.privateSegmentSize).toBe(expected);
    expect(gpuMemory(0, dispatch.scratch.address, dispatch.scratch.size).length).toBeGreaterThanOrEqual(
      32 * expected,
    );
    dispatch.finish();
    expect(endOf(launch)).toBe("finished");
  });

  test("a stack or a grid beyond the hardware's fields is refused", async () => {
    using device = await open();
    using module = device.load(image, { stackSize: 2 ** 20 });
    expect(() => start(module, "dynamic_stack")).toThrow(withCode("BAD_ARGUMENT", /1048576 bytes of stack/));
    expect(() => start(module, "nothing", { blocks: [2 ** 26, 1, 1], threads: [64, 1, 1] })).toThrow(
      withCode("BAD_GRID"),
    );
  });

  test("more launches than the queue holds return at once, and run in order", async () => {
    using device = await open();
    using module = device.load(image);
    const launches = Array.from({ length: 200 }, (_, i) =>
      start(module, "uses_grid", ONE, Uint8Array.of(i, 0, 0, 0)),
    );
    for (const [i, launch] of launches.entries()) {
      expect(launches.at(-1).poll()).toBe("running");
      const dispatch = nextDispatch();
      expect([dispatch.index, gpuMemory(0, dispatch.packet.kernargAddress, 1)[0]]).toEqual([BigInt(i), i]);
      dispatch.finish();
      expect(endOf(launch)).toBe("finished");
    }
  });

  test("the wave size is the kernel's, not the GPU's", async () => {
    using device = await open();
    const sizes = [image, await buildKernels({ waveSize: 64 })].map(
      (each) => device.load(each).kernel("nothing").waveSize,
    );
    expect(sizes).toEqual([32, 64]);
  });

  test("a launch that fails half-way holds nothing, and the next works", async () => {
    using device = await open();
    using module = device.load(image);
    vi.spyOn(raw, "hsa_queue_create").mockReturnValueOnce(constants.HSA_STATUS_ERROR_OUT_OF_RESOURCES);
    expect(() => start(module, "nothing")).toThrow(/cannot launch nothing: hsa_queue_create/);
    vi.spyOn(raw, "hsa_signal_create").mockReturnValueOnce(constants.HSA_STATUS_ERROR_OUT_OF_RESOURCES);
    expect(() => start(module, "nothing")).toThrow(withCode("OUT_OF_MEMORY"));
    expect(runsAKernel(device)).toBe(true);
  });

  test("abandoning a launch stops its waves, and no other module's", async () => {
    using device = await open();
    const [mine, other] = [device.load(image), device.load(image)].map((module) => ({
      launch: start(module, "nothing"),
      dispatch: nextDispatch(),
    }));
    expect(mine.launch.abandon()).toBe(true);
    expect([mine.dispatch.isRunning, other.dispatch.isRunning]).toEqual([false, true]);
    other.dispatch.finish();
    expect(endOf(other.launch)).toBe("finished");
  });
});

// `endOf` never lets the event loop turn, so a callback that needed this thread would hang it.
describe("faults", () => {
  test.each([
    ["trap", "trap", /^trap in nothing/],
    ["illegal instruction", "trap", /^illegal instruction in nothing/],
    ["aperture violation", "memory", /^memory fault in nothing/],
  ])("a queue's %s ends the launch, and the module can launch again", async (exception, kind, message) => {
    using device = await open();
    using module = device.load(image);
    const launch = start(module, "nothing");
    nextDispatch().raise(exception);
    expect(endOf(launch)).toEqual({ kind, message: expect.stringMatching(message) });

    const next = start(module, "nothing");
    nextDispatch().finish();
    expect(endOf(next)).toBe("finished");
  });

  test("a bad packet is the loader's failure, not the program's", async () => {
    using device = await open();
    using module = device.load(image);
    const launch = start(module, "nothing", { blocks: [1, 1, 1], threads: [2048, 1, 1] });
    expect(() => endOf(launch)).toThrow(withCode("DRIVER_FAILURE", /cannot run nothing/));
  });

  test("having no memory for the stacks says so", async () => {
    using device = await open();
    using module = device.load(image, { stackSize: 200_000 });
    const launch = start(module, "nothing");
    const blocker = nextDispatch();
    const hungry = start(module, "dynamic_stack", { blocks: [1000, 1, 1], threads: [32, 1, 1] });
    using _ = failNext("ALLOC_MEMORY_OF_GPU", 10_000);
    blocker.finish();
    expect(() => endOf(hungry)).toThrow(withCode("OUT_OF_MEMORY", /stacks of dynamic_stack/));
    expect(launch.poll()).toBe("finished");
  });

  function pageFault(device, kernel = "nothing") {
    using module = device.load(image);
    const launch = start(module, kernel);
    nextDispatch().fault(0xdead_0123n);
    return endOf(launch);
  }

  test("every page fault is reported, though the runtime tells of one for each start", async () => {
    using device = await open();
    for (let i = 0; i < 3; i++) {
      expect(pageFault(device)).toEqual({
        kind: "memory",
        address: 0xdead_0000n,
        message: "memory fault in nothing: the page at 0xdead0000 is not mapped",
      });
    }
    expect(runsAKernel(device)).toBe(true);
  });

  test.each(["nothing", "fixed_stack"])("the caller's memory survives a page fault in %s", async (kernel) => {
    using device = await open();
    using kept = device.allocate(4, "device");
    device.write(kept.address, Uint8Array.of(1, 2, 3, 4));
    expect(pageFault(device, kernel).kind).toBe("memory");
    expect([runsAKernel(device), ...device.read(kept.address, 4)]).toEqual([true, 1, 2, 3, 4]);
  });

  test("where the driver stops the process's queues after a page fault, the device is lost and nothing hangs", async () => {
    using _ = installGpus(["gfx1030", "gfx1030"], { evictsOnFault: true });
    {
      using device = await open();
      expect(pageFault(device).kind).toBe("memory");
      expect(() => device.load(image)).toThrow(withCode("DEVICE_LOST", /new process/));
    }
    using reopened = await open();
    expect(() => reopened.load(image)).toThrow(withCode("DEVICE_LOST"));
  });

  test("a second GPU's page fault, which the runtime no longer reports, still ends its launch", async () => {
    using _ = installGpus(["gfx1030", "gfx1030"], { evictsOnFault: true });
    using first = await openDevice({ device: "hsa:0" });
    using second = await openDevice({ device: "hsa:1" });
    expect(pageFault(first).message).toMatch(/0xdead0000/);
    expect(runsAKernel(second)).toBe(true);
    expect(pageFault(second)).toEqual({
      kind: "memory",
      message: expect.stringContaining("the driver stopped"),
    });
  });
});
