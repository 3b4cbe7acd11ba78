import { describe, expect, test } from "vitest";
import { addressAt, type MemoryEvent } from "../../src/index.ts";
import { bytesOf, imageOf, openFor, type Target, wordsOf } from "./target.ts";

const MiB = 2 ** 20;
const pattern = (size: number) => Uint8Array.from({ length: size }, (_, i) => i * 7 + 1);

/** The part of the `Device` contract in which no GPU code runs. */
export function memoryContract(target: Target) {
  describe("the Device contract: memory and modules", () => {
    test("the device describes itself", async () => {
      const { info } = await openFor(target);
      expect(info.target).toMatch(/^(sm_|gfx)\d/);
      expect(info.maxThreadsPerBlock).toBe(1024);
      expect(info.residentWaves).toBeGreaterThan(0);
    });

    test.each(["device", "host"] as const)("%s memory keeps what is copied to any offset", async (kind) => {
      const device = await openFor(target);
      using first = device.allocate(70_000, kind);
      using second = device.allocate(70_000, "device");
      const bytes = pattern(66_001).subarray(1);
      device.write(addressAt(first.address, 3), bytes);
      device.copy(addressAt(second.address, 5), addressAt(first.address, 3), bytes.length);
      expect(Buffer.compare(device.read(addressAt(second.address, 5), bytes.length), bytes)).toBe(0);
      expect(first).toMatchObject({ size: 70_000, kind });
    });

    test("a view of host memory is the memory itself", async () => {
      const device = await openFor(target);
      using block = device.allocate(100, "host");
      const view = device.view(block);
      view.fill(9);
      device.write(addressAt(block.address, 1), Uint8Array.of(4));
      expect([view.length, view[1], ...device.read(block.address, 3)]).toEqual([100, 4, 9, 4, 9]);
    });

    test("pinned memory is the caller's own", async () => {
      const device = await openFor(target);
      const mine = pattern(3 * 4096);
      using pinned = device.pin(mine.subarray(100, 9000));
      using block = device.allocate(16, "device");
      device.copy(block.address, pinned.address, 16);
      device.copy(addressAt(pinned.address, 16), block.address, 16);
      expect(mine.subarray(116, 132)).toEqual(pattern(116).subarray(100));
    });

    test("typed arrays and ArrayBuffers are copied and pinned as their bytes", async () => {
      const device = await openFor(target);
      const floats = Float32Array.of(0, 1.5, 2.5, 300, 4).subarray(1);
      using block = device.allocate(16, "device");
      for (const data of [floats, floats.slice().buffer, new DataView(floats.buffer, 4)]) {
        device.write(block.address, new Uint8Array(16));
        device.write(block.address, data);
        expect(wordsOf(device.read(block.address, 16))).toEqual(wordsOf(bytesOf(floats)));
      }
      using pinned = device.pin(new Float64Array(512));
      expect(pinned.size).toBe(4096);
    });

    test("freeing twice is harmless", async () => {
      const device = await openFor(target);
      const block = device.allocate(8, "device");
      block[Symbol.dispose]();
      block[Symbol.dispose]();
      expect(device.allocate(8, "device").size).toBe(8);
    });

    test("the heap aligns slabs, keeps to its limit, and knows a bad free", async () => {
      const device = await openFor(target);
      using heap = device.createHeap(5 * MiB);
      const small = heap.allocate(24, 16);
      const slab = heap.allocate(4 * MiB, 2 * MiB);
      expect([small > 0n, small % 16n, slab > 0n, slab % BigInt(2 * MiB)]).toEqual([true, 0n, true, 0n]);
      device.write(addressAt(slab, 4 * MiB - 1), Uint8Array.of(1));
      expect(heap.allocate(2 * MiB, 2 * MiB)).toBe(0n);
      expect([heap.free(slab + 16n), heap.free(slab), heap.free(slab)]).toEqual([false, true, false]);
      expect([...heap.blocks()]).toEqual([{ address: small, size: 24 }]);
      expect(heap.allocate(2 * MiB, 2 * MiB)).not.toBe(0n);
    });

    test("a heap with no limit gives null when the device is full", async () => {
      using heap = (await openFor(target)).createHeap();
      expect([heap.allocate(2 ** 46, 16), heap.allocate(16, 16) > 0n]).toEqual([0n, true]);
    });

    test("events and classify agree, for each type of memory", async () => {
      const device = await openFor(target);
      const early = device.allocate(64, "device");
      const heap = device.createHeap();
      const block = heap.allocate(40, 16);
      const events: (MemoryEvent & { known: boolean })[] = [];
      const hear = (event) =>
        events.push({ ...event, known: device.memory.classify(event.address) !== undefined });
      using _subscription = device.memory.subscribe(hear, { existing: true });
      const [host, pinned] = [device.allocate(128, "host"), device.pin(new Uint8Array(4096))];
      expect(() => device.allocate(2 ** 46, "device")).toThrow();

      expect(device.memory.classify(host.address + 127n)).toEqual({
        address: host.address,
        size: 128,
        type: "managed",
        device: device.id,
      });
      expect(device.memory.classify(host.address + 128n)).toBeUndefined();
      for (const owner of [early, heap, host, pinned]) owner[Symbol.dispose]();

      const blocks = [
        [early.address, 64, "device"],
        [block, 40, "device"],
        [host.address, 128, "managed"],
        [pinned.address, 4096, "pinned"],
      ].map(([address, size, type]) => ({ address, size, type, device: device.id, known: true }));
      expect(events).toEqual(
        ["alloc", "free"].flatMap((event) => blocks.map((block) => ({ event, ...block }))),
      );
      expect(device.memory.allocations()).toEqual([]);
    });
  });
}

/** The part that needs a real loader of code objects, but still runs no GPU code. */
export function moduleContract(target: Target) {
  test("the Device contract: each load has its own globals, and finds only what the image has", async () => {
    const device = await openFor(target);
    const image = await imageOf(target, "kernels");
    using first = device.load(image);
    using second = device.load(image);
    device.write(first.symbol("counter").address, Uint8Array.of(1));
    expect(
      [first, second].map((module) => wordsOf(device.read(module.symbol("counter").address, 4))),
    ).toEqual([[1], [100]]);
    expect(first.symbol("counter").size).toBe(4);
    expect(first.kernel("scale")).toMatchObject({ name: "scale", waveSize: image.kernels[0].waveSize });
    expect([first.symbol("absent"), first.kernel("absent"), first.kernel("counter")]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
}
