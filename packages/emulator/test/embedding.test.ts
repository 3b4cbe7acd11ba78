// As under a real runtime: the packet, the code, the data and the stacks are all the embedder's.

import { expect, test } from "vitest";
import { Machine } from "../src/index.ts";
import { number } from "./instructions/assembler.ts";
import { Area, addToData, finish, set, start, storeData, writeKernel } from "./kernels.ts";

const ADDRESS = 0x7f00_0000_0000n;
const SCRATCH = 0x7f10_0000_0000n;
const request = { processor: "gfx1030", packet: ADDRESS };

function embed(machine, code, shape, options) {
  const bytes = new Uint8Array(Area.bytes);
  machine.memory.map(ADDRESS, bytes, options);
  return writeKernel(bytes, ADDRESS, code, shape);
}

test("code is fetched from mapped memory, and its stores and atomics land there", () => {
  using machine = new Machine();
  const data = embed(machine, [set(1, 3), addToData(1, 0), storeData(1, 4)], { blocks: 3, threads: 50 });
  expect(finish(machine.dispatch(request))).toBe("finished");
  expect([...data.subarray(0, 2)]).toEqual([450, 3]);
});

test("stacks lie in the embedder's scratch, interleaved by lane", () => {
  using machine = new Machine();
  const stacks = new Uint32Array(2 * 256);
  machine.memory.map(SCRATCH, new Uint8Array(stacks.buffer));
  const addWaveOffset = ["s_add_u32", { sdst: 0, ssrc0: 0, ssrc1: 7 }];
  embed(
    machine,
    [addWaveOffset, ["buffer_store_b32", { vdata: 0, srsrc: 0, soffset: number(0), offset: 4 }]],
    {
      threads: 64,
      stack: 8,
    },
  );
  const scratch = { address: SCRATCH, bytesPerWave: 1024, waves: 2 };
  expect(finish(machine.dispatch({ ...request, scratch }))).toBe("finished");
  expect([stacks[32 + 5], stacks[256 + 32 + 5]]).toEqual([5, 37]);
  expect(() => machine.dispatch({ ...request, scratch: { ...scratch, waves: 1 } })).toThrow(
    "needs scratch for 2 waves",
  );
});

test("unmapping drops translations, so other code can take the address", () => {
  using machine = new Machine();
  for (const value of [111, 222]) {
    const data = embed(machine, [set(1, value), storeData(1, 0)]);
    finish(machine.dispatch(request));
    expect(data[0]).toBe(value);
    machine.memory.unmap(ADDRESS);
  }
  expect(() => machine.dispatch(request)).toThrow(
    "the dispatch packet at 0x7f0000000000 is not in mapped memory",
  );
});

test("code that is rewritten in place runs once it is invalidated", () => {
  using machine = new Machine();
  const { dispatch, packet, data } = start(machine, [set(1, 111), storeData(1, 0)]);
  finish(dispatch);
  writeKernel(machine.memory.view(packet, Area.bytes), packet, [set(1, 222), storeData(1, 0)]);
  machine.invalidateCode();
  finish(machine.dispatch({ ...request, packet }));
  expect(data[0]).toBe(222);
});

test("read-only memory cannot be written", () => {
  using machine = new Machine();
  const data = embed(machine, [set(1, 1), storeData(1, 0)], {}, { writable: false });
  expect(finish(machine.dispatch(request)).message).toMatch("which is read-only");
  expect(data[0]).toBe(0);
});

test("memory can be mapped when it is first touched", () => {
  const bytes = new Uint8Array(Area.bytes);
  const data = writeKernel(bytes, ADDRESS, [set(1, 9), storeData(1, 0)]);
  using machine = new Machine({ onUnmapped: () => machine.memory.map(ADDRESS, bytes) });
  finish(machine.dispatch(request));
  expect(data[0]).toBe(9);
});

test("mappings cannot overlap each other, the emulator's memory or an aperture", () => {
  using machine = new Machine();
  machine.memory.map(ADDRESS, new Uint8Array(100));
  for (const address of [ADDRESS - 1n, ADDRESS + 99n, 2n ** 40n + 5n, 2n ** 48n]) {
    expect(() => machine.memory.map(address, new Uint8Array(2))).toThrow("the range is taken");
  }
});

test("when memory runs out, allocation fails and the machine goes on", () => {
  using machine = new Machine();
  expect(machine.memory.allocate(2 ** 32)).toBeUndefined();
  const large = machine.memory.allocate(3 * 2 ** 30);
  expect(machine.memory.allocate(2 ** 30)).toBeUndefined();
  // Whatever comes next lies above 2 GiB, where a signed offset would go wrong.
  const { dispatch, data } = start(machine, [set(1, 3), addToData(1, 0)], { threads: 40 });
  expect([finish(dispatch), data[0]]).toEqual(["finished", 120]);
  machine.memory.free(large);
  expect(machine.memory.allocate(2 ** 30)).toBeDefined();
});
