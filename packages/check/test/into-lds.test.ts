/** A load straight into LDS is two accesses, and the checks hear of both. */
import { expect, test } from "vitest";
import { number } from "../../emulator/test/instructions/assembler.ts";
import { DATA, inWave, set, storeData } from "../../emulator/test/kernels.ts";
import { checkCode } from "./run.ts";

const M0 = 124;
const Wait = { loads: 0x3f70, lds: 0xc07f };
const fillThenWait = (imm) =>
  inWave(0, [
    ["s_mov_b32", { sdst: M0, ssrc0: number(0) }],
    ["global_load_b32", { vaddr: 9, saddr: DATA, lds: 1 }],
    ["s_waitcnt", { imm }],
  ]);
const fill = fillThenWait(Wait.loads);
/** The second wave branches on what it finds at an offset in LDS. */
const use = (offset) =>
  inWave(1, [
    ["ds_load_b32", { vaddr: 9, vdst: 2, offset }],
    ["s_waitcnt"],
    ["v_cmp_ne_u32", { src0: number(7), vsrc1: 2 }],
    ["s_cbranch_vccz", { imm: 2 }],
    storeData(9, 64),
  ]);

test.for([
  ["nothing after a barrier", [...fill, ["s_barrier"], ...use(8)], []],
  ["a race without one", [...fill, ...use(8)], ["races"]],
  [
    "a race if the wait is for LDS and not for loads",
    [...fillThenWait(Wait.lds), ["s_barrier"], ...use(8)],
    ["races"],
  ],
  ["that the rest of LDS is still unwritten", [...fill, ["s_barrier"], ...use(128)], ["uninitialised"]],
])("the checks find %s", async ([, code, checks]) => {
  const { status, findings } = await checkCode(code, { threads: 64, lds: 256 });
  expect(status).toBe("finished");
  expect(findings.map(({ check }) => check)).toEqual(checks);
});

test("Tensile's accesses to nowhere in LDS are no findings", async () => {
  const code = [
    set(3, 0xf0_0000),
    ["ds_store_b32", { vaddr: 3, vdata: 0 }],
    ["ds_load_b32", { vaddr: 3, vdst: 2 }],
    ["s_waitcnt"],
    ["v_cmp_ne_u32", { src0: number(0), vsrc1: 2 }],
    ["s_cbranch_vccz", { imm: 2 }],
    storeData(9, 64),
  ];
  expect(await checkCode(code, { threads: 64, lds: 256 })).toMatchObject({
    status: "finished",
    findings: [],
  });
});
