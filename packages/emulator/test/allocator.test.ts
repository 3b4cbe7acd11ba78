import fc from "fast-check";
import { expect, test } from "vitest";
import { Machine } from "../src/index.ts";
import { GRANULE } from "../src/layout.ts";
import { Allocator } from "../src/memory/allocator.ts";

const [START, END] = [4096, 2 ** 20];

const step = fc.oneof(
  fc.record({ size: fc.integer({ min: 0, max: 100_000 }), alignment: fc.constantFrom(1, 256, 65_536) }),
  fc.record({ free: fc.nat(), how: fc.constantFrom("release", "quarantine") }),
);

test("blocks are aligned and apart, and all the memory comes back", () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 80, size: "max" }), (steps) => {
      const allocator = new Allocator(START, END);
      const owner = allocator.addOwner();
      const live = [];
      for (const { size, alignment, free, how } of steps) {
        if (how) {
          for (const block of live.splice(free % live.length, 1)) allocator[how](block);
          continue;
        }
        const block = allocator.allocate(size, alignment, owner);
        if (!block) continue;
        const isApart = (other) =>
          block.start >= other.start + other.size + GRANULE || other.start >= block.start + size + GRANULE;
        expect(block.start % alignment).toBe(0);
        expect(block.start >= START && block.start + size + GRANULE <= END && live.every(isApart)).toBe(true);
        live.push(block);
      }
      expect([...allocator.blocksOf(owner)]).toEqual(live);
      for (const block of live) allocator.quarantine(block);
      expect(allocator.allocate(END - START - GRANULE, 1, owner)?.start).toBe(START);
    }),
  );
});

test("a freed block is not handed out again while there is other room", () => {
  const allocator = new Allocator(START, END);
  const owner = allocator.addOwner();
  const block = allocator.allocate(100, 1, owner);
  allocator.quarantine(block);
  expect(allocator.allocate(100, 1, owner).start).not.toBe(block.start);
  expect(allocator.explain(block.start + 50)).toMatchObject({
    block: { start: block.start, size: 100 },
    freed: true,
  });
});

test("a heap frees only its own blocks, keeps to its limit, and frees the rest when it is disposed", () => {
  using machine = new Machine();
  const [heap, other] = [machine.createHeap(100), machine.createHeap()];
  const [first, second] = [heap.allocate(60), heap.allocate(40)];
  expect(heap.allocate(1)).toBeUndefined();
  expect([other.free(first), machine.memory.free(first), heap.free(first + 1n)]).toEqual([
    false,
    false,
    false,
  ]);
  expect([heap.free(first), heap.free(first)]).toEqual([true, false]);
  const third = heap.allocate(50);
  expect([...heap.blocks()]).toEqual([
    { address: second, size: 40 },
    { address: third, size: 50 },
  ]);
  heap[Symbol.dispose]();
  expect(() => machine.memory.view(second, 1)).toThrow("not all in one allocation");
});
