import {
  type Agent,
  barrierPacket,
  constants,
  hostAddressOf,
  type MemoryPool,
  Runtime,
  viewMemory,
} from "@gpu/hsa-ffi";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { currentRelease, gpuMemory, mappingAt } from "../../dist/index.js";
import { ledger, pattern, raw, spinUntil, useGpus } from "../support.ts";

useGpus(["gfx1030", "gfx90a:sramecc+"]);

const FINE = constants.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED;
const COARSE = constants.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED;

let runtime: Runtime;
let cpu: Agent;
let gpu: Agent;
let hostPool: MemoryPool;
let vram: MemoryPool;

beforeAll(() => {
  runtime = new Runtime({ catchFaults: true });
  [cpu, gpu] = runtime.agents;
  hostPool = cpu.pools.find((pool) => pool.flags === FINE);
  vram = gpu.pools.find((pool) => pool.flags === COARSE);
});
afterAll(() => runtime[Symbol.dispose]());

test("lists the agents and their ISAs", () => {
  const generic = currentRelease().knowsGenericTargets ? ["amdgcn-amd-amdhsa--gfx10-3-generic"] : [];
  expect(runtime.agents.map((agent) => [agent.type, agent.isas])).toEqual([
    ["cpu", []],
    ["gpu", ["amdgcn-amd-amdhsa--gfx1030", ...generic]],
    ["gpu", ["amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-"]],
  ]);
  expect([gpu.name, gpu.number(constants.HSA_AGENT_INFO_WAVEFRONT_SIZE)]).toEqual(["gfx1030", 32]);
});

test("types a pool by its flags and its owner", () => {
  expect(new Set(cpu.pools.map((pool) => pool.type))).toEqual(new Set(["managed"]));
  expect([vram.type, vram.size, cpu.accessTo(vram)]).toEqual(["device", 2 ** 32, "never"]);
  expect(gpu.accessTo(hostPool)).toBe("on request");
});

test("a bad status becomes an error with its name and the runtime's text", () => {
  expect(() => vram.allocate(0)).toThrow(
    expect.objectContaining({
      code: "HSA_STATUS_ERROR_INVALID_ARGUMENT",
      message: expect.stringMatching(/^hsa_amd_memory_pool_allocate failed: .*precondition/),
    }),
  );
});

test("a function that the runtime is too old for fails only when it is called", () => {
  const call = () => raw.hsa_amd_memory_copy_engine_status(gpu.handle, cpu.handle, new Uint32Array(1));
  if (currentRelease().hasCopyEngineStatus) expect(call()).toBe(constants.HSA_STATUS_SUCCESS);
  else expect(call).toThrow(expect.objectContaining({ code: "NO_FUNCTION" }));
});

describe("memory", () => {
  test("fill, then an asynchronous copy to the host", () => {
    using source = vram.allocate(64);
    using destination = hostPool.allocate(64, [gpu]);
    using done = runtime.createSignal(1);
    source.fill(0x0403_0201);
    runtime.startCopy({ ...destination, agent: cpu }, { ...source, agent: gpu }, 64, done);
    expect(done.waitBelow(1, 60_000)).toBe(0);
    expect([...viewMemory(destination.address, 64).subarray(56)]).toEqual([1, 2, 3, 4, 1, 2, 3, 4]);
  });

  test("pointer info tells pool, locked and plain memory apart", () => {
    using block = vram.allocate(8192);
    const bytes = pattern(5000);
    expect(runtime.pointerInfo(block.address + 100n)).toMatchObject({
      origin: "pool",
      agentBase: block.address,
      size: 8192,
      owner: gpu.handle,
    });
    expect(runtime.pointerInfo(hostAddressOf(bytes))).toBeUndefined();
    using locked = hostPool.lock(bytes, [gpu]);
    expect(runtime.pointerInfo(hostAddressOf(bytes))).toMatchObject({
      origin: "locked",
      agentBase: locked.address,
    });
  });

  test("an allocation is freed if access to it cannot be granted", () => {
    vi.spyOn(raw, "hsa_amd_agents_allow_access").mockReturnValue(constants.HSA_STATUS_ERROR_OUT_OF_RESOURCES);
    expect(() => hostPool.allocate(64, [gpu])).toThrow(/hsa_amd_agents_allow_access/);
  });

  test("a GPU reaches locked memory at the address that the lock gives, and not at the host's", () => {
    using locked = hostPool.lock(pattern(100), [gpu]);
    expect(gpuMemory(0, locked.address, 100)).toEqual(Buffer.from(pattern(100)));
    expect(mappingAt(0, hostAddressOf(locked.bytes))).toBeUndefined();
  });

  test.each([0, 1, 4095])("locks that start at one byte (%i of its page) are each released", (offset) => {
    const memory = pattern(5 * 4096);
    const bytes = memory.subarray(4096 - Number(hostAddressOf(memory) % 4096n) + offset);
    const locks = [1, 9000, 20, 1].map((size) => hostPool.lock(bytes.subarray(0, size), [gpu]));
    for (const lock of locks) {
      expect(gpuMemory(0, lock.address, lock.bytes.length)).toEqual(Buffer.from(lock.bytes));
      lock[Symbol.dispose]();
    }
    expect(ledger.outstanding).not.toHaveProperty("lock");
  });
});

describe("queues", () => {
  test("a full queue refuses a packet, then takes more as it wraps", () => {
    using gate = runtime.createSignal(1);
    using done = runtime.createSignal(1000);
    using queue = runtime.createQueue(gpu, 64);
    const packet = barrierPacket([gate], done);
    let accepted = 0;
    while (queue.trySubmit(packet)) accepted++;
    expect([accepted, done.load()]).toEqual([64, 1000]);

    gate.store(0);
    for (; accepted < 1000; accepted++) spinUntil(() => queue.trySubmit(packet));
    expect(done.waitBelow(1, 60_000)).toBe(0);
  });

  test("the header is stored atomically, after the body and before the doorbell", () => {
    using done = runtime.createSignal(1);
    using queue = runtime.createQueue(gpu, 64);
    const packet = barrierPacket([], done);
    const doorbell = vi.spyOn(raw, "hsa_signal_store_screlease");
    const { store } = Atomics;
    const seen = [];
    vi.spyOn(Atomics, "store").mockImplementation((ring, index, value) => {
      const slot = Buffer.from(new Uint8Array(ring.buffer, index * 4, 64));
      seen.push({ type: slot[0], body: slot.subarray(4), rung: doorbell.mock.calls.length });
      return store(ring, index, value);
    });
    queue.trySubmit(packet);
    expect(seen).toEqual([{ type: constants.HSA_PACKET_TYPE_INVALID, body: packet.subarray(4), rung: 0 }]);
    expect(done.waitBelow(1, 60_000)).toBe(0);
  });

  const badPacket = () => barrierPacket([]).fill(9, 0, 1);

  test("an error reaches a thread that never yields", () => {
    using queue = runtime.createQueue(gpu, 64);
    queue.trySubmit(badPacket());
    expect(spinUntil(() => queue.error).code).toBe("HSA_STATUS_ERROR_INVALID_PACKET_FORMAT");
  });

  test("destroying a queue while its error is being reported does not deadlock", () => {
    for (let microseconds = 0; microseconds < 2000; microseconds += 50) {
      using queue = runtime.createQueue(gpu, 64);
      expect(queue.trySubmit(badPacket())).toBe(true);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, microseconds / 1000);
    }
  });

  test("a profiled packet has the times at which it began and ended", () => {
    using done = runtime.createSignal(1);
    using queue = runtime.createQueue(gpu, 64);
    const { checked } = runtime.library;
    const now = () => {
      const ticks = new BigUint64Array(1);
      checked.hsa_system_get_info(constants.HSA_SYSTEM_INFO_TIMESTAMP, ticks);
      return Number(ticks[0]);
    };
    checked.hsa_amd_profiling_set_profiler_enabled(queue.address, 1);
    const before = now();
    queue.trySubmit(barrierPacket([], done));
    done.waitBelow(1, 60_000);
    const times = new BigUint64Array(2);
    checked.hsa_amd_profiling_get_dispatch_time(gpu.handle, done.handle, times);
    const order = [before, ...Array.from(times, Number), now()];
    expect(order).toEqual(order.toSorted((a, b) => a - b));
  });

  test.each(["abandon", "forsake"])("%s stops a queue without destroying it", (method) => {
    const destroy = vi.spyOn(raw, "hsa_queue_destroy");
    const queue = runtime.createQueue(gpu, 64);
    queue[method]();
    expect([queue.disposed, destroy.mock.calls]).toEqual([true, []]);
  });

  test("a stopped queue takes no packets", () => {
    using queue = runtime.createQueue(gpu, 64);
    expect(queue.stop()).toBe(true);
    expect(() => queue.trySubmit(barrierPacket([]))).toThrow(/stopped/);
  });

  test("a wait gives up when its time is over", () => {
    using never = runtime.createSignal(1);
    expect(never.waitBelow(1, 5)).toBe(1);
  });
});

test("a copy from memory that the GPU was not given is a memory fault, and no abort", () => {
  using hidden = hostPool.allocate(64);
  using destination = vram.allocate(64);
  using done = runtime.createSignal(1);
  runtime.startCopy({ ...destination, agent: gpu }, { ...hidden, agent: cpu }, 64, done);
  expect(spinUntil(() => runtime.events[0])).toEqual({
    type: "memory fault",
    agent: gpu.handle,
    address: hidden.address,
    reasons: constants.HSA_AMD_MEMORY_FAULT_PAGE_NOT_PRESENT,
  });
});
