import { expect, test } from "vitest";
import { Machine } from "../src/index.ts";
import { Area, run, storeData } from "./kernels.ts";

test("probes hear of allocations, and of each block around what its waves do", () => {
  const heard = [];
  const probes = [
    {
      allocated: (address, size) => heard.push(["allocated", address, size]),
      freed: (address, size) => heard.push(["freed", address, size]),
      blockStarted: ({ position, waves, lds }) =>
        heard.push(["started", position[0], waves.length, lds.length]),
    },
    {
      access: ({ block, index }, { action }) => heard.push([action, block[0], index]),
      blockEnded: ({ position }) => heard.push(["ended", position[0]]),
    },
  ];
  using machine = new Machine({ probes });
  const { packet } = run(machine, [storeData(9, 0)], { blocks: 3, threads: 40, lds: 12 });
  machine.memory.free(packet);
  expect(heard).toEqual([
    ["allocated", packet, Area.bytes],
    ...[0, 1, 2].flatMap((block) => [
      ["started", block, 2, 12],
      ["store", block, 0],
      ["store", block, 1],
      ["ended", block],
    ]),
    ["freed", packet, Area.bytes],
  ]);
});

test("a probe can give LDS its first contents", () => {
  using machine = new Machine({ probes: [{ blockStarted: ({ lds }) => lds.fill(0xa5) }] });
  const code = [["ds_load_b32", { vdst: 1, vaddr: 9 }], storeData(1, 0)];
  expect(run(machine, code, { lds: 4 }).data[0]).toBe(0xa5a5a5a5);
});
