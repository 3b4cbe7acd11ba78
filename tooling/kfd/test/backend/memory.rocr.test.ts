import { constants, hostAddressOf, viewMemory } from "@gpu/hsa-ffi";
import { addressAt, openDevice } from "@gpu/loader";
import koffi from "koffi";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { failNext, gpuMemory, mappingAt } from "../../dist/index.js";
import { buildKernels } from "../images.ts";
import { ledger, nextDispatch, pattern, raw, useGpus, withCode } from "../support.ts";

useGpus(["gfx1030", "gfx90a"], { vramSize: 2 ** 28 });

const image = await buildKernels();
const open = () => openDevice({ device: "hsa" });

/** The runtime's order is an accident of its release. */
function reversePools() {
  const visitor = koffi.proto("int", ["uint64_t", "void *"]);
  const iterate = raw.hsa_amd_agent_iterate_memory_pools;
  vi.spyOn(raw, "hsa_amd_agent_iterate_memory_pools").mockImplementation((agent, visit, data) => {
    const pools = [];
    const collect = koffi.register((pool) => pools.push(pool) * 0, koffi.pointer(visitor));
    const status = iterate(agent, collect, null);
    koffi.unregister(collect);
    for (const pool of pools.reverse()) koffi.call(visit, visitor, pool, data);
    return status;
  });
}

function giveGpusFinePools() {
  process.env.HSA_FORCE_FINE_GRAIN_PCIE = "1";
  onTestFinished(() => void delete process.env.HSA_FORCE_FINE_GRAIN_PCIE);
}

describe("allocation kinds", () => {
  test.each([
    ["a GPU with no fine-grained pool", []],
    ["a GPU with one", [giveGpusFinePools]],
    ["pools listed in reverse", [giveGpusFinePools, reversePools]],
  ])("each comes from its pool, on %s", async (_name, arrangements) => {
    for (const arrange of arrangements) arrange();
    using device = await open();
    using onDevice = device.allocate(100, "device");
    using onHost = device.allocate(100, "host");
    using module = device.load(image);
    module.kernel("fixed_stack").launch({ blocks: [1, 1, 1], threads: [1, 1, 1] }, new Uint8Array(4));

    expect(mappingAt(0, onDevice.address)).toMatchObject({ location: "vram", coherent: false });
    expect(mappingAt(0, onHost.address)).toMatchObject({
      location: "system",
      coherent: true,
      uncached: false,
    });
    expect(mappingAt(0, nextDispatch().packet.kernargAddress)).toMatchObject({
      location: "system",
      uncached: true,
    });
  });

  test("host memory can be read and written from the host and from both GPUs; device memory is one GPU's", async () => {
    using device = await open();
    using block = device.allocate(3, "host");
    using own = device.allocate(3, "device");
    device.view(block).set([1, 2, 3]);
    for (const gpu of [0, 1]) {
      expect(mappingAt(gpu, block.address).writable).toBe(true);
      gpuMemory(gpu, block.address, 3)[gpu] += 10;
    }
    expect([...device.view(block)]).toEqual([11, 12, 3]);
    expect(mappingAt(1, own.address)).toBeUndefined();

    using other = await openDevice({ device: "hsa:1" });
    expect([...other.read(block.address, 3)]).toEqual([11, 12, 3]);
    expect(() => other.read(own.address, 3)).toThrow(withCode("BAD_ARGUMENT"));
  });

  test("an unknown kind is an error", async () => {
    using device = await open();
    for (const kind of ["kernarg", "cpu", "shared"]) {
      expect(() => device.allocate(8, kind)).toThrow(withCode("BAD_ARGUMENT", new RegExp(kind)));
    }
  });

  test("running out of memory says so, and the device goes on", async () => {
    using device = await open();
    using most = device.allocate(200 * 2 ** 20, "device");
    for (const size of [most.size, 2 ** 50])
      expect(() => device.allocate(size, "device")).toThrow(withCode("OUT_OF_MEMORY"));
    most[Symbol.dispose]();
    expect(device.allocate(most.size, "device").size).toBe(most.size);
  });

  test("closing the device stops its kernels and releases all that was left", async () => {
    const device = await open();
    const left = [device.allocate(8, "device"), device.allocate(8, "host"), device.pin(pattern(8))];
    device.createHeap().allocate(100, 16);
    device
      .load(image)
      .kernel("nothing")
      .launch({ blocks: [1, 1, 1], threads: [1, 1, 1] }, new Uint8Array());
    const dispatch = nextDispatch();
    device[Symbol.dispose]();
    expect([dispatch.isRunning, ledger.outstanding]).toEqual([false, {}]);
    for (const allocation of left) allocation[Symbol.dispose]();
    expect(() => device.allocate(8, "host")).toThrow(withCode("DEVICE_LOST", /closed/));
  });
});

describe("pinned transfers", () => {
  test.each(["write", "read"])(
    "a %s copies at the lock's address, then unlocks the host's",
    async (direction) => {
      using device = await open();
      using module = device.load(image);
      const { address } = module.symbol("variable");
      const allocate = vi.spyOn(raw, "hsa_amd_memory_pool_allocate");
      const unlock = vi.spyOn(raw, "hsa_amd_memory_unlock");
      const start = raw.hsa_amd_memory_async_copy;
      const seen = [];
      vi.spyOn(raw, "hsa_amd_memory_async_copy").mockImplementation((...args) => {
        const hostSide = direction === "write" ? args[2] : args[0];
        const { location, coherent, host, address } = mappingAt(0, hostSide);
        seen.push({ location, coherent, host: host + hostSide - address });
        return start(...args);
      });

      let bytes = Uint8Array.of(0x88, 0x77, 0x66, 0x55, 0x44, 0x33, 0x22, 0x11);
      if (direction === "write") device.write(address, bytes.reverse());
      else bytes = device.read(address, 8);

      expect(gpuMemory(0, address, 8)).toEqual(Buffer.from(bytes));
      expect(seen).toEqual([{ location: "locked", coherent: true, host: hostAddressOf(bytes) }]);
      expect(unlock.mock.calls).toEqual([[hostAddressOf(bytes)]]);
      expect(allocate).not.toHaveBeenCalled();
    },
  );

  test("memory that HSA owns is not locked", async () => {
    using device = await open();
    using onHost = device.allocate(64, "host");
    using onDevice = device.allocate(64, "device");
    const lock = vi.spyOn(raw, "hsa_amd_memory_lock_to_pool");
    const bytes = device.view(onHost).fill(7).subarray(8);
    device.write(onDevice.address, bytes);
    using pinned = device.pin(bytes);
    expect([lock.mock.calls, pinned.address]).toEqual([[], onHost.address + 8n]);
    expect(gpuMemory(0, onDevice.address, 56)).toEqual(Buffer.alloc(56, 7));
  });

  test("a write from part of a pinned buffer leaves the pin in place, and no lock behind", async () => {
    using device = await open();
    using block = device.allocate(64, "device");
    const bytes = pattern(10_000);
    {
      using pinned = device.pin(bytes);
      device.write(block.address, bytes.subarray(0, 64));
      device.copy(addressAt(pinned.address, 9000), block.address, 64);
    }
    expect(bytes.subarray(9000, 9064)).toEqual(pattern(64));
    expect(ledger.outstanding).not.toHaveProperty("lock");
  });
});

describe("copies", () => {
  function readOnlyPages(bytes: Uint8Array) {
    const libc = koffi.load(null);
    const address = libc.func("void *mmap(void *, size_t, int, int, int, long)")(
      null,
      bytes.length,
      3,
      0x22,
      -1,
      0,
    );
    const view = viewMemory(address, bytes.length);
    view.set(bytes);
    expect(libc.func("int mprotect(void *, size_t, int)")(address, bytes.length, 1)).toBe(0);
    return view;
  }

  const quietWarnings = () => vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const refuseToStart = () => constants.HSA_STATUS_ERROR;
  const failLater = (...args) => {
    raw.hsa_signal_store_screlease(args[7], -1);
    return constants.HSA_STATUS_SUCCESS;
  };

  test("a write from read-only pages is retried from a copy, counted, and logged as it becomes a habit", async () => {
    using device = await open();
    using block = device.allocate(10_000, "device");
    const warn = quietWarnings();
    const bytes = readOnlyPages(pattern(10_000));
    expect(() => device.pin(bytes)).toThrow(withCode("DRIVER_FAILURE", /cannot pin/));

    for (let i = 0; i < 12; i++) device.write(block.address, bytes);
    expect(device.read(block.address, 10_000)).toEqual(pattern(10_000));
    expect(device.copyFallbacks).toBe(12);
    expect(warn.mock.calls.map(([text]) => /(\d+) so far/.exec(text)[1])).toEqual(["1", "10"]);
  });

  test("a second refusal of the lock is an error", async () => {
    using device = await open();
    using block = device.allocate(64, "device");
    quietWarnings();
    using _ = failNext("ALLOC_MEMORY_OF_GPU", 2, "EFAULT");
    expect(() => device.write(block.address, pattern(64))).toThrow(withCode("DRIVER_FAILURE", /memory_lock/));
  });

  describe.each([
    ["is refused", refuseToStart],
    ["fails on the way", failLater],
  ])("that %s", (_name, failure) => {
    test("is retried once if it is a write", async () => {
      using device = await open();
      using block = device.allocate(64, "device");
      quietWarnings();
      vi.spyOn(raw, "hsa_amd_memory_async_copy").mockImplementationOnce(failure);
      device.write(block.address, pattern(64));
      expect([device.read(block.address, 64), device.copyFallbacks]).toEqual([pattern(64), 1]);
    });

    test("is an error in each direction, with its lock released", async () => {
      using device = await open();
      using block = device.allocate(64, "device");
      quietWarnings();
      const start = vi.spyOn(raw, "hsa_amd_memory_async_copy").mockImplementation(failure);
      const failed = withCode("DRIVER_FAILURE", /cannot copy 8 bytes/);
      expect(() => device.write(block.address, pattern(8))).toThrow(failed);
      expect(() => device.read(block.address, 8)).toThrow(failed);
      expect(() => device.copy(addressAt(block.address, 8), block.address, 8)).toThrow(failed);
      expect(start).toHaveBeenCalledTimes(4);
      expect(ledger.outstanding).not.toHaveProperty("lock");
    });
  });

  test("a range that the GPU cannot reach is refused before it can fault", async () => {
    using device = await open();
    using block = device.allocate(4096, "device");
    const freed = device.allocate(4096, "host");
    freed[Symbol.dispose]();
    for (const address of [
      addressAt(block.address, 4090),
      freed.address,
      addressAt(0x1000n),
      addressAt(0n),
    ]) {
      expect(() => device.write(address, pattern(8))).toThrow(withCode("BAD_ARGUMENT"));
      expect(() => device.read(address, 8)).toThrow(withCode("BAD_ARGUMENT"));
      expect(() => device.copy(block.address, address, 8)).toThrow(withCode("BAD_ARGUMENT"));
    }
    expect(device.copyFallbacks).toBe(0);
  });

  test.each(["1", "0"])("bytes go between any two kinds of memory, with HSA_ENABLE_SDMA=%s", async (sdma) => {
    vi.stubEnv("HSA_ENABLE_SDMA", sdma);
    onTestFinished(() => void vi.unstubAllEnvs());
    using device = await open();
    const size = 70_001;
    const blocks = () => [
      device.allocate(size + 1, "device"),
      device.allocate(size + 1, "host"),
      device.pin(new Uint8Array(size + 1)),
    ];
    for (const from of blocks()) {
      device.write(from.address, pattern(size));
      for (const to of blocks()) {
        device.copy(addressAt(to.address, 1), from.address, size);
        expect(Buffer.compare(device.read(addressAt(to.address, 1), size), pattern(size))).toBe(0);
      }
    }
  });
});
