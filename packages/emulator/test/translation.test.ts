/** Translation is a pure function, and how code is cut into regions changes nothing that a program can see. */
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Machine } from "../src/index.ts";
import { translate } from "../src/translate/index.ts";
import { THIS_HOST } from "../src/translate/key.ts";
import { packIsa } from "../src/variant.ts";
import { link } from "../src/wasm/linker.ts";
import { assembleAll, EXEC, number, VCC, v } from "./instructions/assembler.ts";
import { DATA, run, set, storeData } from "./kernels.ts";

/** Lets a test have regions cut short, as they are where an earlier run has translated what follows. */
const limits = vi.hoisted(() => ({ instructions: Number.POSITIVE_INFINITY, cuts: 0 }));
vi.mock("../src/translate/region/scan.ts", async (original) => {
  const real = await original();
  const scan = (source, start, key, survey) => {
    let taken = 0;
    const isTranslated = (pc) =>
      survey.isTranslated(pc) || (++taken >= limits.instructions && ++limits.cuts > 0);
    return real.scan(source, start, key, { ...survey, isTranslated });
  };
  return { ...real, scan };
});

const words = (lines) => assembleAll("gfx10.3", lines);

test("the same code and key give the same module, whatever was translated before", () => {
  const moduleOf = (lines) => {
    const key = { variant: packIsa("gfx10.3", 32), entries: [0], isRepeatable: false, host: THIS_HOST };
    return link([translate(Int32Array.from(words(lines)), key)]);
  };
  const code = [
    ["s_getpc_b64", { sdst: 8 }],
    ["v_sin_f32", { vdst: 1, src0: 8 }],
    storeData(1, 0),
    ["s_swappc_b64", { sdst: 30, ssrc0: 8 }],
  ];
  const first = moduleOf(code);
  expect(moduleOf([storeData(2, 4), ...code])).not.toEqual(first);
  expect(moduleOf(code)).toEqual(first);
});

test("a seeded run is the same however its code was cut into regions", () => {
  // Each wave takes tickets from a counter, and records them with the time.
  const turn = (slot) => [
    ["global_atomic_add_u32", { vdst: 3, vdata: 2, vaddr: 9, saddr: DATA, returns: 1 }],
    ["s_memtime", { sdata: 10 }],
    ["v_add_nc_u32", { vdst: 3, src0: 10, vsrc1: 3 }],
    ...Array(40).fill(["s_nop"]),
    ["global_store_b32", { vdata: 3, vaddr: 1, saddr: DATA, offset: 4 + 4 * slot }],
  ];
  const code = words([
    set(2, 1),
    ["v_lshlrev_b32", { vdst: 1, src0: number(5), vsrc1: 0 }],
    ...[0, 1, 2, 3, 4, 5, 6].flatMap(turn),
  ]);
  const resultOf = (limit) => {
    limits.instructions = limit;
    using machine = new Machine({ seed: 3 });
    const { data, status } = run(machine, code, { threads: 96 });
    expect(status).toBe("finished");
    return [...data];
  };
  const whole = resultOf(Number.POSITIVE_INFINITY);
  expect(limits.cuts).toBe(0);
  for (const limit of [1, 7, 50]) expect(resultOf(limit)).toEqual(whole);
  expect(limits.cuts).toBeGreaterThan(100);
  limits.instructions = Number.POSITIVE_INFINITY;
});

const register = fc.integer({ min: 1, max: 6 });
const mask = fc.constantFrom(VCC, 20, 21);
const vector = (name, more = () => ({})) =>
  fc
    .tuple(register, register, register, mask)
    .map(([vdst, a, b, flags]) => [[name, { vdst, src0: v(a), src1: v(b), ...more(flags) }]]);
const instruction = fc.oneof(
  vector("v_add_nc_u32"),
  vector("v_mul_lo_u32"),
  vector("v_add_nc_u16", () => ({ opSel: 8 })),
  vector("v_add_co_u32", (sdst) => ({ sdst })),
  vector("v_cndmask_b32", (src2) => ({ src2 })),
  vector("v_cmp_lt_u32", (vdst) => ({ vdst })),
  vector("v_cmpx_ge_u32", () => ({ vdst: EXEC })),
  vector("v_readlane_b32", () => ({ vdst: 20, src1: number(5) })),
  vector("v_permlane16_b32", () => ({ src1: 20, src2: 21, opSel: 1 })),
  fc.tuple(register, register).map(([vdst, vdata]) => [["ds_bpermute_b32", { vdst, vaddr: vdst, vdata }]]),
  register.map((vdata) => [["global_store_b32", { vdata, vaddr: 7, saddr: DATA, offset: 128 * vdata }]]),
  mask.map((ssrc0) => [["s_and_saveexec_b32", { sdst: 21, ssrc0 }]]),
  mask.map((ssrc0) => [["s_mov_b32", { sdst: EXEC, ssrc0 }]]),
  fc.constant([["s_mov_b32", { sdst: EXEC, ssrc0: number(-1) }]]),
);

test("leaving out the stores of dead registers changes no result", () => {
  using optimised = new Machine({ workers: 1 });
  // A seeded run stores every register.
  using plain = new Machine({ seed: 1 });
  const block = fc.array(instruction, { maxLength: 12, size: "max" }).map((lines) => lines.flat());
  const agree = (before, skipped, looped, kept) => {
    const code = words([
      ["v_lshlrev_b32", { vdst: 7, src0: number(2), vsrc1: 0 }],
      ...[1, 2, 3, 4, 5, 6].flatMap((vdst) => [
        set(vdst, 0x9e3779b1 * vdst),
        ["v_mul_lo_u32", { vdst, src0: v(vdst), src1: v(0) }],
      ]),
      ...[VCC, 20, 21, 22].map((sdst) => [
        "s_mov_b32",
        { sdst, ssrc0: number(sdst === 22 ? 1 : -sdst % 16) },
      ]),
      ...before,
      "again",
      ["s_cbranch_vccz", { imm: "skip" }],
      ...skipped,
      "skip",
      ...looped,
      ["s_sub_u32", { sdst: 22, ssrc0: 22, ssrc1: number(1) }],
      ["s_cbranch_scc0", { imm: "again" }],
      ["s_mov_b32", { sdst: EXEC, ssrc0: number(-1) }],
      ["global_store_b32", { vdata: kept, vaddr: 7, saddr: DATA }],
    ]);
    const [fast, slow] = [optimised, plain].map((machine) => run(machine, code, { threads: 32 }));
    expect([fast.status, ...fast.data.subarray(0, 224)]).toEqual(["finished", ...slow.data.subarray(0, 224)]);
  };
  fc.assert(fc.property(block, block, block, register, agree), { numRuns: 150 });
});

test("s_icache_inv makes a wave see code that it has rewritten", () => {
  using machine = new Machine({ workers: 1 });
  const [replacement] = words([["v_mov_b32", { vdst: 1, src0: number(2) }]]);
  const code = words([
    set(2, replacement),
    ["s_getpc_b64", { sdst: 10 }],
    "again",
    ["v_mov_b32", { vdst: 1, src0: number(1) }],
    storeData(1, 0),
    ["s_cbranch_scc1", { imm: "end" }],
    ["global_store_b32", { vdata: 2, vaddr: 9, saddr: 10 }],
    ["s_icache_inv"],
    ["s_cmp_eq_u32", { ssrc0: 10, ssrc1: 10 }],
    ["s_branch", { imm: "again" }],
    "end",
  ]);
  const { status, data } = run(machine, code);
  expect([status, data[0]]).toEqual(["finished", 2]);
});
