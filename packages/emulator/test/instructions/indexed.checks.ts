/** Registers that are chosen at run time: by `m0`, or in gfx9's index mode. */
import { expect } from "vitest";
import { TRAITS } from "../../src/isa/traits.ts";
import { LITERAL, number, v } from "./assembler.ts";
import { testOf } from "./checks.ts";
import { runOne, showing } from "./rig.ts";

const BEFORE = { 4: 40, 5: 50, 6: 60, 7: 70, 8: 0, 9: 0, 10: 0, 11: 0 };

/** Each instruction moves from register 4 to register 8: its `m0`, and the registers that change. */
const MOVES = {
  movrels_b32: [2, { 8: 60 }],
  movreld_b32: [2, { 10: 40 }],
  movrelsd_2_b32: [0x3_0001, { 11: 50 }],
};
const VECTOR_MOVES = { ...MOVES, movrelsd_b32: [2, { 10: 60 }] };
const SCALAR_MOVES = { ...MOVES, movrels_b64: [2, { 8: 60, 9: 70 }], movreld_b64: [2, { 10: 40, 11: 50 }] };

const setM0 = (generation, trailer) => [
  "s_mov_b32",
  { sdst: TRAITS[generation].m0Code, ssrc0: LITERAL, trailer },
];

for (const [stem, [m0, changed]] of Object.entries(VECTOR_MOVES)) {
  testOf(`v_${stem}`, "", (generation) => {
    const code = [setM0(generation, m0), [`v_${stem}`, { vdst: 8, src0: v(4) }]];
    expect(runOne(code, BEFORE)).toMatchObject({ ...BEFORE, ...changed });
  });
}

for (const [stem, [m0, changed]] of Object.entries(SCALAR_MOVES)) {
  testOf(`s_${stem}`, "", (generation) => {
    const code = [
      ...Object.entries(BEFORE).map(([sdst, trailer]) => ["s_mov_b32", { sdst, ssrc0: LITERAL, trailer }]),
      setM0(generation, m0),
      [`s_${stem}`, { sdst: 8, ssrc0: 4 }],
      ...showing(...Object.keys(BEFORE)),
    ];
    expect(runOne(code)).toMatchObject({ ...BEFORE, ...changed });
  });
}

const [SRC0, SRC1, SRC2, DST] = [1, 2, 4, 8];
const indexing = (imm, ...code) => [
  ["s_set_gpr_idx_on", { ssrc0: number(1), imm }],
  ...code,
  ["s_set_gpr_idx_off"],
];
const SWITCHES = ["s_set_gpr_idx_on", "s_set_gpr_idx_off"];

testOf(SWITCHES, "index each operand that they name, of any vector instruction", () => {
  const sum = ["v_add3_u32", { vdst: 8, src0: v(4), src1: v(4), src2: v(6) }];
  const under = (operands) =>
    runOne([...indexing(operands, sum), ["v_mov_b32", { vdst: 10, src0: v(4) }]], BEFORE);
  expect(under(SRC0)).toMatchObject({ 8: 150, 9: 0, 10: 40 });
  expect(under(SRC1 | SRC2)).toMatchObject({ 8: 160, 9: 0, 10: 40 });
  expect(under(DST)).toMatchObject({ 8: 0, 9: 140, 10: 40 });
});

testOf([...SWITCHES, "v_writelane_b32"], "index the instructions that read or write one lane", () => {
  const reads = [
    ["v_readlane_b32", { vdst: 8, src0: v(4), src1: number(0) }],
    ["v_readfirstlane_b32", { vdst: 9, src0: v(6) }],
  ];
  const write = ["v_writelane_b32", { vdst: 4, src0: number(7), src1: number(0) }];
  const code = [...indexing(SRC0, ...reads), ...indexing(DST, write), ...showing(8, 9)];
  expect(runOne(code, BEFORE)).toMatchObject({ 4: 40, 5: 7, 8: 50, 9: 70 });
});

testOf(
  ["s_set_gpr_idx_idx", "s_set_gpr_idx_mode"],
  "change the index and the operands, and the mode lasts across a branch",
  () => {
    const move = (vdst) => ["v_mov_b32", { vdst, src0: v(4) }];
    const code = [
      ["s_branch", { imm: "start" }],
      "indexed",
      move(8),
      ["s_set_gpr_idx_idx", { ssrc0: number(2) }],
      move(9),
      ["s_set_gpr_idx_mode", { imm: DST }],
      move(8),
      ["s_set_gpr_idx_off"],
      ["s_branch", { imm: "end" }],
      "start",
      ["s_set_gpr_idx_on", { ssrc0: number(1), imm: SRC0 }],
      ["s_branch", { imm: "indexed" }],
      "end",
    ];
    expect(runOne(code, BEFORE)).toMatchObject({ 8: 50, 9: 60, 10: 40 });
  },
);
