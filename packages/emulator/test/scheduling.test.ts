// The built package, since a worker starts from a JavaScript file.
import { LIMITS, Machine } from "@gpu/emulator";
import { describe, expect, test } from "vitest";
import { number, v } from "./instructions/assembler.ts";
import {
  Area,
  addOne,
  addToData,
  BLOCK,
  DATA,
  finish,
  loadData,
  run,
  set,
  start,
  storeData,
  times,
  waitFor,
} from "./kernels.ts";

const sleep = [["s_sleep", { imm: 1 }]];
const count = [set(1, 1), addToData(1, 0)];

describe.for([{ workers: 1 }, { workers: 3 }, { seed: 5 }])("with %j", (options) => {
  const machine = new Machine(options);

  test.for([[[]], [sleep]])("waves that spin until all have arrived starve none", ([pause]) => {
    const [blocks, threads] = [24, 70];
    expect(run(machine, [...count, ...waitFor(0, blocks * threads, pause)], { blocks, threads }).status).toBe(
      "finished",
    );
  });

  test("no atomic update is lost", () => {
    const { data } = run(machine, times(300, count), { blocks: 40, threads: 96 });
    expect(data[0]).toBe(300 * 40 * 96);
  });

  test("a barrier holds every wave until the slowest has come", () => {
    const code = [
      ["v_readfirstlane_b32", { vdst: 10, src0: v(0) }],
      ["s_cmp_lg_u32", { ssrc0: 10, ssrc1: number(32) }],
      ["s_cbranch_scc1", { imm: 5 }],
      ...times(20_000, []),
      ["v_lshlrev_b32", { vdst: 2, src0: number(2), vsrc1: 0 }],
      ["v_add_nc_u32", { vdst: 3, src0: BLOCK, vsrc1: 0 }],
      ["ds_store_b32", { vaddr: 2, vdata: 3 }],
      ["s_barrier"],
      ["ds_load_b32", { vdst: 1, vaddr: 9, offset: 4 * 40 }],
      addToData(1, 0),
    ];
    expect(run(machine, code, { blocks: 2, threads: 100, lds: 400 }).data[0]).toBe(100 * (40 + 41));
  });

  test.for([32, 64])(
    "a wave%i that stores to a mailbox does no more until the host has had a turn",
    (waveSize) => {
      const everyLane = ["global_store_b32", { vdata: 1, vaddr: 2, saddr: DATA, offset: 256 }];
      const code = [
        set(1, 7),
        ["v_lshlrev_b32", { vdst: 2, src0: number(2), vsrc1: 0 }],
        everyLane,
        storeData(1, 0),
      ];
      const { dispatch, data, packet } = start(machine, code, { threads: waveSize - 3, waveSize });
      machine.memory.markMailboxes(packet + BigInt(Area.data + 256), 256);
      while (data[64] === 0) dispatch.step();
      expect([...data.subarray(64, 64 + waveSize)]).toEqual([...Array(waveSize - 3).fill(7), 0, 0, 0]);
      expect(data[0]).toBe(0);
      expect(finish(dispatch)).toBe("finished");
      expect(data[0]).toBe(7);
    },
  );

  test("once a dispatch is stopped, nothing of it runs", async () => {
    const { dispatch, data } = start(machine, times(2 ** 30, count), { blocks: 8, threads: 32 });
    for (let slice = 0; slice < 25; slice++) dispatch.step();
    expect(dispatch.whereabouts()[0]).toMatch(/^\d+ waves? of kernel/);
    dispatch.stop();
    const before = data[0];
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect(data[0]).toBe(before);
    expect(() => dispatch.step()).toThrow(expect.objectContaining({ code: "STOPPED" }));
  });
});

test("a grid of any size starts, and only some of it is resident", () => {
  using machine = new Machine({ workers: 1 });
  const { dispatch, data } = start(machine, [...count, ...waitFor(4, 1, sleep)], {
    blocks: 2 ** 24 - 1,
    threads: 256,
    stack: 1024,
  });
  while (dispatch.step() !== "waiting");
  expect(data[0]).toBe(32 * LIMITS.residentWaves);
  expect(dispatch.whereabouts().at(-1)).toBe(
    "16777151 blocks yet to start; at most 64 can be resident at once",
  );
});

test("waves that only the host can release are waiting, but not those that sleep between bits of work", () => {
  using machine = new Machine();
  const { dispatch, data } = start(machine, [...waitFor(0, 1, sleep), ...times(2000, sleep)]);
  while (dispatch.step() !== "waiting");
  data[0] = 1;
  const statuses = new Set();
  while (!statuses.has("finished")) statuses.add(dispatch.step());
  expect(statuses).not.toContain("waiting");
});

describe("workers", () => {
  const busy = (machine, code) => {
    const started = start(machine, code, { blocks: 4, threads: 32 });
    for (let slice = 0; slice < 25; slice++) started.dispatch.step();
    return started;
  };
  const spinning = [
    ...times(2 ** 30, [...count, loadData(2, 4), ["global_load_b32", { vdst: 2, vaddr: 2, saddr: DATA }]]),
  ];

  test("go on while the caller does something else, and their faults are reported", async () => {
    using machine = new Machine({ workers: 2 });
    const { dispatch, data } = busy(machine, spinning);
    const before = data[0];
    await expect.poll(() => data[0], { timeout: 30_000 }).not.toBe(before);
    data[1] = 2 ** 30;
    expect(finish(dispatch)).toMatchObject({ kind: "memory" });
  });

  test("step aside when memory is mapped that they cannot reach", async () => {
    using machine = new Machine({ workers: 2 });
    const { data } = busy(machine, spinning);
    const before = data[0];
    await expect.poll(() => data[0], { timeout: 30_000 }).not.toBe(before);
    machine.memory.map(2n ** 44n, new Uint8Array(8));
    const after = data[0];
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect(data[0]).toBe(after);
  });
});

describe("a seed", () => {
  /** Each block adds one to a counter without an atomic, then notes the time. */
  const race = [
    loadData(1, 0),
    addOne(1),
    storeData(1, 0),
    ["s_memrealtime", { sdata: 10 }],
    ["v_mov_b32", { vdst: 2, src0: 10 }],
    ["v_lshlrev_b32", { vdst: 9, src0: number(2), src1: BLOCK }],
    storeData(2, 4),
  ];
  const outcome = (seed) => {
    using machine = new Machine({ seed });
    return [...run(machine, race, { blocks: 16 }).data.subarray(0, 17)];
  };

  test("gives the same run again, clocks included", () => {
    expect(outcome(7)).toEqual(outcome(7));
    expect(outcome(7)).not.toEqual(outcome(8));
  });

  test("shakes out a race that has no loop in it", () => {
    const counts = [1, 2, 3, 4, 5].map((seed) => outcome(seed)[0]);
    expect(Math.min(...counts)).toBeLessThan(16);
  });

  test("shakes out a narrow race between long stretches of other work", () => {
    const other = times(60, [loadData(3, 4)]);
    const code = times(20, [loadData(1, 0), addOne(1), storeData(1, 0), ...Array(100).fill(addOne(4))]);
    const losesUpdates = (seed) => {
      using machine = new Machine({ seed });
      return run(machine, [...other, ...code], { blocks: 2 }).data[0] < 40;
    };
    const seeds = Array.from({ length: 40 }, (_, seed) => seed);
    expect(seeds.filter(losesUpdates).length).toBeGreaterThan(20);
  });

  test("cannot go with several workers", () => {
    expect(() => new Machine({ seed: 1, workers: 2 })).toThrow("a run with a seed has one worker");
  });
});
