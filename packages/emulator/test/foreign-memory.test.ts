// What an embedder needs to share a machine with another process.

import { expect, test } from "vitest";
import { Machine } from "../src/index.ts";
import { Packet } from "../src/load/packet.ts";
import { number, v } from "./instructions/assembler.ts";
import { addToData, DATA, finish, loadData, set, start, storeData, times } from "./kernels.ts";

const ADDRESS = 0x7f00_0000_0000;
const READ_ONLY_FROM = 32;

/** A machine with 64 words of foreign memory, whose second half is read-only. */
function withForeignWords() {
  const words = Uint32Array.from({ length: 64 }, (_, at) => 100 + at);
  const bytes = new Uint8Array(words.buffer);
  const laterLanes = [];
  const holds = (address, size, end) => address >= ADDRESS && address + size <= ADDRESS + 4 * end;
  const memory = {
    read(address, into, isLaterLane) {
      laterLanes.push(isLaterLane);
      if (!holds(address, into.length, words.length)) return false;
      into.set(bytes.subarray(address - ADDRESS, address - ADDRESS + into.length));
      return true;
    },
    write(address, from) {
      if (!holds(address, from.length, READ_ONLY_FROM)) return false;
      bytes.set(from, address - ADDRESS);
      return true;
    },
    compareExchange(address, size, expected, desired) {
      if (!holds(address, size, READ_ONLY_FROM)) return undefined;
      return BigInt(
        Atomics.compareExchange(words, (address - ADDRESS) / 4, Number(expected), Number(desired)),
      );
    },
  };
  /** The kernel's data is the foreign memory. */
  function run(code, shape) {
    using machine = new Machine({ workers: 1, foreignMemory: { memory, module: "", data: undefined } });
    const { packet, dispatch } = start(machine, code, shape);
    dispatch.stop();
    const { buffer, byteOffset } = machine.memory.view(packet, Packet.bytes);
    new DataView(buffer, byteOffset).setBigUint64(Packet.kernargAddress, BigInt(ADDRESS), true);
    return finish(machine.dispatch({ processor: "gfx1030", packet }));
  }
  return { words, laterLanes, run };
}

test("loads, stores and atomics reach foreign memory", () => {
  const { words, run } = withForeignWords();
  expect(
    run([loadData(1, 160), storeData(1, 4), set(2, 3), addToData(2, 0)], { blocks: 2, threads: 40 }),
  ).toBe("finished");
  expect([...words.subarray(0, 3)]).toEqual([100 + 3 * 80, 140, 102]);
});

test("it is told which reads belong to one instruction, and a loop's next turn does not", () => {
  const { laterLanes, run } = withForeignWords();
  const ownWord = ["v_lshlrev_b32", { vdst: 3, src0: number(2), src1: v(0) }];
  const load = ["global_load_b32", { vdst: 1, vaddr: 3, saddr: DATA, returns: 1 }];
  run([ownWord, ...times(2, [load])], { threads: 3 });
  expect(laterLanes).toEqual([false, true, true, false, true, true]);
});

test.each([
  ["a load", [loadData(1, 256)], "read of 4 bytes at 0x7f0000000100, which is not mapped"],
  ["a store", [storeData(1, 256)], "write of 4 bytes at 0x7f0000000100, which is not mapped"],
  ["a store", [storeData(1, 128)], "write of 4 bytes at 0x7f0000000080, which is read-only"],
  ["an atomic", [addToData(1, 128)], "atomic update of 4 bytes at 0x7f0000000080, which is read-only"],
  [
    "an atomic",
    [addToData(1, 2)],
    "atomic update of 4 bytes at 0x7f0000000002, which is not a multiple of 4",
  ],
])("%s that it refuses faults", (_, code, message) => {
  expect(withForeignWords().run(code).message).toContain(message);
});

test("the heap that an embedder is given holds every block, at its address", () => {
  let heap;
  using machine = new Machine({
    onHeapReserved(bytes, address) {
      heap = { bytes, address };
    },
  });
  const block = machine.memory.allocate(4);
  machine.memory.view(block, 4).set([1, 2, 3, 4]);
  const offset = Number(block - heap.address);
  expect([...heap.bytes.subarray(offset, offset + 4)]).toEqual([1, 2, 3, 4]);
});
