// It uses the built package, since a worker starts from a JavaScript file.

import { Machine } from "@gpu/emulator";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { number, v } from "./instructions/assembler.ts";
import {
  Area,
  addOne,
  addToData,
  BLOCK,
  DATA,
  finish,
  inWave,
  loadData,
  NULL,
  repeat,
  set,
  start,
  storeData,
  times,
  waitFor,
} from "./kernels.ts";

const sleep = [["s_sleep", { imm: 1 }]];
const forever = (body) => repeat(body, "s_branch");

/** Steps until there has been at least one search. */
function search(dispatch) {
  for (let steps = 0; steps < 600 && !dispatch.stall; steps++) dispatch.step();
  return dispatch.stall;
}

function stallOf(code, shape, options = { workers: 1 }) {
  using machine = new Machine(options);
  return search(start(machine, code, shape).dispatch);
}

describe("a deadlock is certain", () => {
  test.for([{ workers: 1 }, { workers: 2 }, { seed: 3 }])(
    "when waves poll what nothing writes, with %j",
    (options) => {
      using machine = new Machine(options);
      const { dispatch, packet, data } = start(machine, waitFor(8, 1, sleep), { blocks: 3, threads: 70 });
      const address = packet + BigInt(Area.data + 8);
      const stall = search(dispatch);
      expect(stall).toMatchObject({ isCertain: true, isRepeat: false, polled: [address] });
      expect(stall.report.lines[0]).toMatch(/^deadlock: /);
      expect(stall.report.lines[1]).toMatch(`9 waves of kernel at 0x`);
      expect(stall.report.lines[1]).toMatch(`polling 0x${address.toString(16)} at`);
      dispatch.step();
      expect(search(dispatch).isRepeat).toBe(true);

      // The search has done the waves no harm.
      data[2] = 1;
      expect(finish(dispatch)).toBe("finished");
    },
  );

  test("when a wave polls with a scalar load, whatever its memory held before", () => {
    using machine = new Machine({ workers: 1 });
    const used = machine.memory.reserve(2 ** 20, "an earlier program");
    machine.memory.memory.bytes.fill(0xff, used.start, used.start + 2 ** 20);
    machine.memory.release(used);
    const poll = ["s_load_b32", { sdata: 20, sbase: DATA / 2, soffset: NULL, offset: 8 }];
    const { dispatch, packet } = start(machine, forever([poll, ...sleep]));
    expect(search(dispatch)).toMatchObject({ isCertain: true, polled: [packet + BigInt(Area.data + 8)] });
  });

  test("when a wave waits at a barrier for one that waits for it", () => {
    const code = [...inWave(1, waitFor(0, 1, sleep)), ["s_barrier"], set(1, 1), storeData(1, 0)];
    const { isCertain, report } = stallOf(code, { threads: 64 });
    expect(isCertain).toBe(true);
    expect(report.lines.join("\n")).toMatch(
      /at a barrier before .*thread \(0, 0, 0\)\n.*polling .*thread \(32, 0, 0\)/,
    );
  });

  test("when the waves pass a barrier on every round", () => {
    expect(stallOf(waitFor(0, 1, [["s_barrier"], ...sleep]), { threads: 96 }).isCertain).toBe(true);
  });

  test("when an exchange keeps writing what is there, as on a lock that is held", () => {
    const exchange = ["global_atomic_swap_b32", { vdst: 2, vdata: 1, vaddr: 9, saddr: DATA, returns: 1 }];
    expect(stallOf([set(1, 1), ...forever([exchange, ...sleep])]).isCertain).toBe(true);
  });

  test("when the blocks that would end it cannot be resident, which it says", () => {
    const code = [set(1, 1), addToData(1, 0), ...waitFor(0, 17 * 1024, sleep)];
    const { isCertain, report } = stallOf(code, { blocks: 17, threads: 1024 });
    expect(isCertain).toBe(true);
    expect(report.lines[0]).toMatch("launch fewer or smaller blocks");
    expect(report.lines.at(-1)).toBe("1 block yet to start; at most 16 can be resident at once");
  });
});

test("a wave that counts as it polls might give up, so its deadlock is only possible", () => {
  const { isCertain, report } = stallOf(waitFor(0, 1, [addOne(4), ...sleep]));
  expect([isCertain, report.lines[0]]).toEqual([false, expect.stringMatching(/^possible deadlock/)]);
});

describe("there is no stall while a wave", () => {
  const stack = { srsrc: 0, soffset: number(0) };
  const addScratchOffset = ["s_add_u32", { sdst: 0, ssrc0: 0, ssrc1: BLOCK + 1 }];
  const countOnStack = [
    ["buffer_load_b32", { vdata: 1, ...stack }],
    addOne(1),
    ["buffer_store_b32", { vdata: 1, ...stack }],
  ];
  const countInLds = [
    ["ds_load_b32", { vdst: 1, vaddr: 9 }],
    addOne(1),
    ["ds_store_b32", { vdata: 1, vaddr: 9 }],
  ];
  const readClock = [
    ["s_memrealtime", { sdata: 10 }],
    ["s_mov_b64", { sdst: 10, ssrc0: number(0) }],
  ];

  test.for([
    ["counts in a scalar register", times(2 ** 30, sleep)],
    ["counts in a vector register", forever([addOne(200), ...sleep])],
    ["counts on its stack", [addScratchOffset, ...forever([...countOnStack, set(1, 0), ...sleep])]],
    ["counts in LDS", forever([...countInLds, set(1, 0), ...sleep])],
    ["counts in memory with the same registers", [set(1, 1), ...forever([addToData(1, 0), ...sleep])]],
    ["sets and clears a flag", [set(1, 1), ...forever([storeData(1, 0), storeData(9, 0), ...sleep])]],
    ["watches the clock", forever([...readClock, loadData(1, 0), ...sleep])],
    [
      "works through an array",
      forever([["v_add_nc_u32", { vdst: 9, src0: number(1), src1: v(9) }], loadData(1, 0), ...sleep]),
    ],
    ["computes, though another waits for it", [...inWave(0, times(2 ** 30, sleep)), ...waitFor(0, 1, sleep)]],
  ])("%s", ([, code]) => {
    using machine = new Machine({ workers: 1 });
    const { dispatch } = start(machine, code, { threads: 64, stack: 4, lds: 4 });
    expect(search(dispatch)).toBeUndefined();
    expect(dispatch.step()).toBeOneOf(["running", "waiting"]);
  });

  test("computes, which the search sees without the slow code that a probe needs", () => {
    using machine = new Machine({ workers: 1 });
    const { dispatch } = start(machine, times(2 ** 30, [loadData(1, 0)]));
    dispatch.step();
    const compile = vi.spyOn(WebAssembly, "Module");
    onTestFinished(() => compile.mockRestore());
    expect(search(dispatch)).toBeUndefined();
    expect(compile).not.toHaveBeenCalled();
  });

  test("waits for another dispatch", () => {
    using machine = new Machine({ workers: 1 });
    const { dispatch } = start(machine, waitFor(0, 1, sleep));
    start(machine, []);
    expect(search(dispatch)).toBeUndefined();
  });
});
