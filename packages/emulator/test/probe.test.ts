/** What a probe hears of waves. */
import { describe, expect, test } from "vitest";
import { EXEC, LITERAL, number, off, v } from "./instructions/assembler.ts";
import { DESCRIPTOR, describeBuffer } from "./instructions/buffers.ts";
import { kernel, onTarget, SPARE } from "./instructions/rig.ts";
import { machineRunner } from "./instructions/runner.ts";

let events = [];
const EVENTS = ["access", "issue", "wait", "fence", "barrier", "call", "return"];
const probe = Object.fromEntries(
  EVENTS.map((event) => [event, (wave, detail) => events.push({ event, wave, detail })]),
);
const runner = machineRunner({ probes: [probe] });
const spare = Number(runner.spare);

/** The events of `code` alone. Before it the rig makes four accesses, and after it three, each of which is issued. */
function heard(generation, code, { threads = 2, ...options } = {}) {
  events = [];
  onTarget(runner, generation, () => {
    const lines = [["v_lshlrev_b32", { vdst: 2, src0: number(3), vsrc1: 0 }], ...(code.call?.() ?? code)];
    kernel(lines, options)(Array(threads).fill({}));
  });
  const ofWave = (index) => events.filter(({ wave }) => wave.index === index).slice(8, -6);
  return [...ofWave(0), ...ofWave(1)];
}

const details = (event, ...args) =>
  heard(...args).flatMap((each) => (each.event === event ? [each.detail] : []));
const placesOf = (...args) =>
  details("access", ...args)
    .at(-1)
    .places.map(({ lane, space, address, bytes }) => [
      lane,
      space,
      space === "global" ? address - spare : address,
      bytes,
    ]);
const global = (name, fields) => [name, { vaddr: 2, saddr: SPARE, ...fields }];

describe("an access", () => {
  test("is heard once for each wave, with its active lanes", () => {
    const code = [
      ["s_mov_b32", { sdst: 20, ssrc0: EXEC }],
      ["s_and_b32", { sdst: EXEC, ssrc0: EXEC, ssrc1: number(5) }],
      global("global_store_b64", { vdata: 4, offset: 16 }),
      ["s_mov_b32", { sdst: EXEC, ssrc0: 20 }],
    ];
    const accesses = heard("gfx11", code, { threads: 34 }).filter(({ event }) => event === "access");
    expect(accesses.map(({ wave }) => [wave.index, wave.exec, wave.block])).toEqual([
      [0, 5n, [0, 0, 0]],
      [1, 1n, [0, 0, 0]],
    ]);
    expect(accesses[0].detail).toMatchObject({ action: "store", isScalar: false, scope: undefined });
    expect(accesses.map(({ detail }) => detail.places.map(({ address }) => address - spare))).toEqual([
      [16, 32],
      [272],
    ]);
  });

  test("has the places that its form gives", () => {
    expect(placesOf("gfx10.3", [["ds_read2_b32", { vdst: 4, vaddr: 2, offset: 0x0a01 }]])).toEqual([
      [0, "lds", 4, 4],
      [0, "lds", 40, 4],
      [1, "lds", 12, 4],
      [1, "lds", 48, 4],
    ]);
    expect(placesOf("gfx942", [["s_load_b64", { sdata: 8, sbase: SPARE / 2, offset: 9 }]])).toEqual([
      [0, "global", 8, 8],
    ]);
    const spill = ["scratch_store_b32", { vdata: 4, saddr: off("gfx11"), offset: 12 }];
    expect(placesOf("gfx11", [spill], { stackBytes: 16 })).toEqual([
      [0, "scratch", 12, 4],
      [1, "scratch", 12, 4],
    ]);
  });

  test("by a flat address is in the space that the address leads to", () => {
    const SHARED_BASE = 235;
    const code = [
      ["s_mov_b64", { sdst: 8, ssrc0: SHARED_BASE }],
      ["v_mov_b32", { vdst: 3, src0: 9 }],
      ["flat_load_u16", { vdst: 4, vaddr: 2 }],
    ];
    expect(placesOf("gfx10.3", code)).toEqual([
      [0, "lds", 0, 2],
      [1, "lds", 8, 2],
    ]);
    expect(details("issue", "gfx10.3", code)).toEqual([["vm", "lgkm"]]);
  });

  test("to a buffer leaves out what is out of range", () => {
    const load = ["buffer_load_b64", { vdata: 4, vaddr: 2, offen: 1, srsrc: DESCRIPTOR / 4 }];
    expect(placesOf("gfx12", () => [...describeBuffer({ records: 12 }), load])).toEqual([
      [0, "global", 0, 4],
      [0, "global", 4, 4],
      [1, "global", 8, 4],
    ]);
  });

  test("is heard before it faults", () => {
    expect(() => heard("gfx10.3", [["ds_load_b32", { vdst: 4, vaddr: 2, offset: 0x8000 }]])).toThrow(
      "LDS offset 0x8000",
    );
    expect(events.at(-1).detail.places[0]).toMatchObject({ space: "lds", address: 0x8000 });
  });

  // These are the bits that LLVM 22 emits for atomic loads and stores of each scope.
  test.for([
    ["gfx90a", "global_load_b32", { returns: 1 }, "device"],
    ["gfx942", "global_load_b32", { returns: 1 }, "workgroup"],
    ["gfx942", "global_store_b32", { scope: 1 }, "device"],
    ["gfx942", "global_store_b32", { returns: 1, scope: 1 }, "system"],
    ["gfx942", "global_atomic_add_u32", { returns: 1 }, undefined],
    ["gfx10.3", "global_load_b32", { returns: 1 }, "workgroup"],
    ["gfx10.3", "global_load_b32", { returns: 1, scope: 1 }, "device"],
    ["gfx11", "global_load_b32", { returns: 1 }, "device"],
    ["gfx12", "global_store_b32", { scope: 1 }, "workgroup"],
    ["gfx12", "global_atomic_add_u32", { scope: 2 }, "device"],
  ])("on %s, %s with %j has the scope %s", ([generation, name, bits, scope]) => {
    expect(details("access", generation, [global(name, bits)])[0].scope).toBe(scope);
  });
});

test.for([
  ["gfx942", ["vm", "vm", "vm", "lgkm"]],
  ["gfx11", ["vs", "vs", "vm", "lgkm"]],
  ["gfx12", ["store", "store", "load", "ds"]],
])("on %s, a store, two atomics and a permute count on %j", ([generation, counters]) => {
  const atomic = (returns) => global("global_atomic_add_u32", { returns });
  const code = [
    global("global_store_b32"),
    atomic(0),
    atomic(1),
    ["ds_bpermute_b32", { vdst: 4, vaddr: 2, vdata: 5 }],
  ];
  expect(details("issue", generation, code).flat()).toEqual(counters);
});

test.for([
  ["gfx942", ["s_waitcnt", { imm: 0x4f71 }], { vm: 17 }],
  ["gfx10.3", ["s_waitcnt", { imm: 0xc07f }], { lgkm: 0 }],
  ["gfx11", ["s_waitcnt", { imm: 0x0827 }], { vm: 2, lgkm: 2 }],
  ["gfx11", ["s_waitcnt_vscnt", { sdst: off("gfx11"), imm: 1 }], { vs: 1 }],
  ["gfx11", ["s_waitcnt_vscnt", { sdst: 20, imm: 1 }], { vs: 4 }],
  ["gfx12", ["s_wait_loadcnt_dscnt", { imm: 0x0300 }], { load: 3, ds: 0 }],
  ["gfx12", ["s_wait_idle"], { load: 0, store: 0, ds: 0, km: 0 }],
])("on %s, %j waits for %j", ([generation, line, limits]) => {
  expect(details("wait", generation, [["s_mov_b32", { sdst: 20, ssrc0: number(3) }], line])).toEqual([
    limits,
  ]);
});

test.for([
  ["gfx90a", ["buffer_wbinvl1_vol"], { invalidates: true, scope: "device" }],
  ["gfx942", ["buffer_wbl2", { scope: 1 }], { writesBack: true, invalidates: false, scope: "device" }],
  ["gfx10.3", ["buffer_gl0_inv"], { invalidates: true, writesBack: false, scope: "workgroup" }],
  ["gfx12", ["global_inv", { scope: 3 }], { invalidates: true, scope: "system", cache: "vector" }],
  ["gfx12", ["s_dcache_inv"], { cache: "scalar" }],
])("on %s, %j is the fence %j", ([generation, line, fence]) => {
  expect(details("fence", generation, [line])).toMatchObject([fence]);
});

test("every wave's signal is heard before any wave goes past a barrier", () => {
  const after = ["ds_load_b32", { vdst: 4, vaddr: 2 }];
  const split = [
    ["s_barrier_signal", { ssrc0: number(-1) }],
    ["s_barrier_wait", { imm: 0xffff }],
  ];
  for (const [generation, barrier] of [
    ["gfx10.3", [["s_barrier"]]],
    ["gfx12", split],
  ]) {
    heard(generation, [...barrier, after], { threads: 64 });
    const order = events.flatMap(({ event, detail }) =>
      event === "barrier" ? [detail] : detail.places?.[0].space === "lds" ? ["load"] : [],
    );
    expect(order).toEqual(["signal", "wait", "signal", "wait", "load", "load"]);
  }
});

test("a call and its return are heard with their targets, and another indirect jump is not", () => {
  const code = [
    ["s_call_b64", { sdst: 30, imm: "function" }],
    ["s_branch", { imm: "end" }],
    "function",
    ["s_getpc_b64", { sdst: 8 }],
    ["s_add_u32", { sdst: 8, ssrc0: 8, ssrc1: LITERAL, trailer: 12 }],
    ["s_setpc_b64", { ssrc0: 8 }],
    ["v_mov_b32", { vdst: 4, src0: v(5) }],
    ["s_setpc_b64", { ssrc0: 30 }],
    "end",
  ];
  const [call, back, ...others] = heard("gfx10.3", code);
  expect([call.event, call.detail - call.wave.pc, back.event, back.detail - call.wave.pc, others]).toEqual([
    "call",
    8n,
    "return",
    4n,
    [],
  ]);
});
