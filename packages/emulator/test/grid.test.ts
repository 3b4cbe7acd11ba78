// How blocks are started and shared out. It uses the built package, since a worker starts from a JavaScript file.

import { Machine } from "@gpu/emulator";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Packet } from "../src/load/packet.ts";
import { GroupQueue } from "../src/schedule/group-queue.ts";
import { LITERAL, number, v } from "./instructions/assembler.ts";
import {
  Area,
  addToData,
  BLOCK,
  finish,
  inBlock,
  inWave,
  loadData,
  repeat,
  run,
  set,
  storeData,
  waitFor,
  writeKernel,
} from "./kernels.ts";

const WANTS_ALL_IDS = (7 << 7) | (2 << 11);
const multiplyAdd = (vdst, src0, factor, src2) => [
  "v_mad_u32_u24",
  { vdst, src0, src1: LITERAL, src2, trailer: factor },
];

describe.for([{ workers: 1 }, { workers: 3 }, { seed: 2 }])("with %j", (options) => {
  const machine = new Machine(options);

  test.for([32, 64])(
    "each thread of a grid that is cut short along every axis runs once, in wave%i",
    (waveSize) => {
      const [grid, size] = [
        [20, 9, 5],
        [9, 4, 2],
      ];
      const code = [
        ...size.map((threads, axis) => multiplyAdd(axis, BLOCK + axis, threads, v(axis))),
        multiplyAdd(1, v(2), grid[1], v(1)),
        multiplyAdd(0, v(1), grid[0], v(0)),
        multiplyAdd(9, v(0), 4, number(0)),
        set(1, 1),
        addToData(1, 0),
      ];
      const packet = machine.memory.allocate(Area.bytes, 256);
      const bytes = machine.memory.view(packet, Area.bytes);
      const data = writeKernel(bytes, packet, code, { waveSize });
      const view = new DataView(bytes.buffer, bytes.byteOffset);
      view.setUint32(Area.rsrc2, WANTS_ALL_IDS, true);
      for (const axis of [0, 1, 2]) {
        view.setUint16(Packet.workgroupSize + 2 * axis, size[axis], true);
        view.setUint32(Packet.gridSize + 4 * axis, grid[axis], true);
      }
      expect(finish(machine.dispatch({ processor: "gfx1030", packet }))).toBe("finished");
      expect([...data.subarray(0, 901)]).toEqual([...Array(900).fill(1), 0]);
    },
  );

  test("each of many short blocks runs once", () => {
    const blocks = options.seed ? 3000 : 300_000;
    const code = [["v_mov_b32", { vdst: 1, src0: BLOCK }], addToData(1, 0)];
    expect(run(machine, code, { blocks }).data[0]).toBe(((blocks * (blocks - 1)) / 2) % 2 ** 32);
  });

  test("after many short blocks, one may still wait for the next", () => {
    const code = [...inBlock(2500, waitFor(0, 1)), ...inBlock(2501, [set(1, 1), storeData(1, 0)])];
    expect(run(machine, code, { blocks: 5000, threads: 64 }).status).toBe("finished");
  });

  test("in a grid too large to be resident, each block may wait for the one before", () => {
    const untilOwnTurn = repeat(
      [["s_sleep", { imm: 1 }], loadData(8, 0), ["v_cmp_gt_u32", { src0: BLOCK, vsrc1: 8 }]],
      "s_cbranch_vccnz",
    );
    const code = [
      ...untilOwnTurn,
      ["v_add_nc_u32", { vdst: 1, src0: number(1), src1: BLOCK }],
      ...inWave(0, [storeData(1, 0)]),
    ];
    expect(run(machine, code, { blocks: 100, threads: 256 }).data[0]).toBe(100);
  });
});

test("the queue hands out every block once, the lowest first, whatever threads give back", () => {
  const step = fc.record({ thread: fc.nat(3), wanted: fc.integer({ min: 1, max: 9 }), kept: fc.nat() });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
      const queue = GroupQueue.create(100);
      const waiting = new Set(Array(100).keys());
      const held = new Map();
      for (const { thread, wanted, kept } of steps) {
        const batch = held.get(thread);
        if (batch) {
          held.delete(thread);
          const started = 1 + (kept % batch.count);
          if (started < batch.count)
            queue.giveBack({ first: batch.first + started, count: batch.count - started });
          for (let at = started; at < batch.count; at++) waiting.add(batch.first + at);
        } else {
          const taken = queue.take(wanted);
          expect(taken?.first ?? Number.POSITIVE_INFINITY).toBe(Math.min(...waiting));
          for (let at = 0; at < taken?.count; at++) expect(waiting.delete(taken.first + at)).toBe(true);
          held.set(thread, taken);
        }
        expect(queue.unstarted).toBe(waiting.size);
      }
    }),
  );
});
