import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { MemoryMap, openDevice } from "../src/index.ts";

const block = fc.record({
  address: fc.bigInt(0n, 60n),
  size: fc.integer({ min: 1, max: 25 }),
  device: fc.constant("cuda:0"),
  type: fc.constantFrom("device", "managed", "pinned"),
});

test("classify agrees with a plain list, through overlaps, frees and reuse", () => {
  const property = fc.property(
    fc.array(fc.oneof(block, fc.nat()), { maxLength: 60, size: "max" }),
    (steps) => {
      const map = new MemoryMap();
      const model = [];
      for (const step of steps) {
        if (typeof step === "object") {
          model.push({ ...step });
          map.record({ event: "alloc", ...step });
        } else if (model.length > 0) {
          const { address, size, type } = model[step % model.length];
          const twin = model.findLastIndex(
            (b) => b.address === address && b.size === size && b.type === type,
          );
          map.record({ event: "free", ...model.splice(twin, 1)[0] });
        }
      }
      expect(map.allocations()).toEqual(model);
      const byStart = model.toSorted((a, b) => Number(a.address - b.address));
      for (let address = -1n; address < 90n; address++) {
        const holder = byStart.findLast((b) => b.address <= address && address < b.address + BigInt(b.size));
        expect(map.classify(address)).toEqual(holder);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("ascending addresses, the worst order for a plain tree, do not make it deep", () => {
  const map = new MemoryMap();
  for (let i = 0n; i < 50_000n; i++)
    map.record({ event: "alloc", address: 16n * i, size: 8, device: "", type: "device" });
  expect([map.classify(799_991n)?.address, map.classify(799_992n)]).toEqual([799_984n, undefined]);
});

test("a free that does not know its size still ends the allocation", () => {
  const map = new MemoryMap();
  const known = { address: 4096n, device: "hsa:0", type: "device" };
  map.record({ event: "alloc", size: 100, ...known });
  map.record({ event: "free", size: 1, ...known });
  expect(map.allocations()).toEqual([]);
});

test("a listener that throws loses no memory and stops no other", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  using device = await openDevice({ device: "emulator" });
  const heard = [];
  device.memory.subscribe(() => {
    throw new Error("mine");
  });
  const subscription = device.memory.subscribe(({ event }) => heard.push(event));
  device.allocate(8, "host")[Symbol.dispose]();
  subscription[Symbol.dispose]();
  device.allocate(8, "host")[Symbol.dispose]();
  expect([heard, device.memory.allocations()]).toEqual([["alloc", "free"], []]);
  expect(warn).toHaveBeenCalledWith("a memory listener threw: Error: mine", expect.anything());
});
