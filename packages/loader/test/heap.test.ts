import fc from "fast-check";
import { expect, test } from "vitest";
import { ArenaHeap } from "../src/device/arena-heap.ts";
import { LoaderError } from "../src/index.ts";

const MiB = 2 ** 20;

/** A device of `capacity` bytes whose allocations are only as aligned as CUDA promises. */
function heapOn(capacity) {
  const arenas = [];
  const allocate = (size) => {
    if (arenas.reduce((sum, arena) => sum + arena.size, size) > capacity)
      throw new LoaderError("OUT_OF_MEMORY", "full");
    const address = 0x7f0000000100n + BigInt(arenas.length) * 2n ** 36n;
    const arena = {
      address,
      size,
      freed: false,
      [Symbol.dispose]: () => Object.assign(arena, { freed: true }),
    };
    arenas.push(arena);
    return arena;
  };
  return { heap: new ArenaHeap(allocate), arenas };
}

const endOf = ({ address, size }) => address + BigInt(size);

test("blocks are aligned, inside an arena and apart, and no arena is freed before the heap", () => {
  const request = fc.oneof(
    fc.record({ size: fc.integer({ min: 1, max: 2000 }), alignment: fc.constant(16) }),
    fc.record({ size: fc.integer({ min: 1, max: 9 * MiB }), alignment: fc.constantFrom(16, 256, 2 * MiB) }),
  );
  const property = fc.property(
    fc.array(fc.oneof(request, fc.nat()), { maxLength: 150, size: "max" }),
    (steps) => {
      const { heap, arenas } = heapOn(50 * MiB);
      const live = [];
      for (const step of steps) {
        if (typeof step === "number") {
          for (const { address } of live.splice(step % (live.length + 1), 1)) {
            expect([heap.free(address), heap.free(address)]).toEqual([true, false]);
          }
          continue;
        }
        const block = { address: heap.allocate(step.size, step.alignment), size: step.size };
        if (block.address === 0n) continue;
        expect(block.address % BigInt(step.alignment)).toBe(0n);
        expect(arenas.some((arena) => arena.address <= block.address && endOf(block) <= endOf(arena))).toBe(
          true,
        );
        expect(live.some((other) => other.address < endOf(block) && block.address < endOf(other))).toBe(
          false,
        );
        live.push(block);
      }
      expect(new Set(heap.blocks())).toEqual(new Set(live));
      expect(arenas.some(({ freed }) => freed)).toBe(false);
      heap[Symbol.dispose]();
      expect(arenas.every(({ freed }) => freed)).toBe(true);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("a full heap gives null, and its small blocks merge again into one", () => {
  const { heap } = heapOn(16 * MiB);
  const blocks = Array.from({ length: 16 * 1024 }, () => heap.allocate(1024, 16));
  expect([blocks.includes(0n), heap.allocate(1, 16)]).toEqual([false, 0n]);
  for (const block of blocks) heap.free(block);
  expect(heap.allocate(16 * MiB, 16)).toBe(blocks[0]);
});

test("a device with less than one arena left still gives what it has", () => {
  expect(heapOn(3 * MiB).heap.allocate(3 * MiB, 16)).not.toBe(0n);
});
