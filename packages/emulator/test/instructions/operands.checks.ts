/** The ways in which encodings name and modify operands. */
import { expect } from "vitest";
import { assemble, EXEC, LITERAL, number, VCC, v } from "./assembler.ts";
import { testOf } from "./checks.ts";
import { kernel, runOne, showing } from "./rig.ts";

/** These generations allow a literal in any encoding. */
const RDNA = { on: ["gfx10.3", "gfx11", "gfx12"] };
const INLINE = { half: 240, minusTwo: 245, inverseTwoPi: 248 };

testOf("v_add_f16", "and the others take an inline float in the format of their operand", () => {
  const zero = number(0);
  const result = runOne([
    ["v_add_f16", { vdst: 4, src0: INLINE.minusTwo, src1: zero }],
    ["v_add_f32", { vdst: 5, src0: INLINE.inverseTwoPi, src1: zero }],
    ["v_add_f64", { vdst: 6, src0: INLINE.half, src1: zero }],
    ["v_add_nc_u32", { vdst: 8, src0: INLINE.half, src1: number(-1) }],
  ]);
  expect(result).toMatchObject({ 4: 0xc000, 5: 0x3e22f983, 6: 0, 7: 0x3fe00000, 8: 0x3effffff });
});

for (const [generation, sum] of [
  ["gfx10.3", 0x3c00_3e00],
  ["gfx11", 0x3e00_3e00],
]) {
  const code = [["v_pk_fmac_f16", { vdst: 4, src0: INLINE.half, vsrc1: 4 }]];
  const check = () => expect(runOne(code, { 4: 0x3c00_3c00 })[4]).toBe(sum);
  testOf("v_pk_fmac_f16", "repeats an inline constant from gfx11 on", check, { on: [generation] });
}

testOf(
  "v_add_f64",
  "takes a literal as its top, and integers extend one by their signedness",
  () => {
    const trailer = 0xc0080000;
    const result = runOne([
      ["v_add_f64", { vdst: 4, src0: LITERAL, src1: number(0), trailer }],
      ["v_lshrrev_b64", { vdst: 6, src0: number(0), src1: LITERAL, trailer }],
      ["v_ashrrev_i64", { vdst: 8, src0: number(0), src1: LITERAL, trailer }],
      ["v_lshrrev_b64", { vdst: 10, src0: number(0), src1: number(-2) }],
    ]);
    const ones = 2 ** 32 - 1;
    expect(result).toMatchObject({
      4: 0,
      5: trailer,
      6: trailer,
      7: 0,
      8: trailer,
      9: ones,
      10: ones - 1,
      11: ones,
    });
  },
  RDNA,
);

testOf(
  ["s_movk_i32", "s_mulk_i32", "s_addk_i32", "s_cmpk_eq_i32"],
  "extend an immediate by their signedness",
  () => {
    const holds = (name, vdst) => [
      [name, { sdst: 8, imm: 0xffff }],
      ["s_cselect_b32", { sdst: 9, ssrc0: number(1), ssrc1: number(0) }],
      ["v_mov_b32", { vdst, src0: 9 }],
    ];
    const result = runOne([
      ["s_movk_i32", { sdst: 8, imm: 0xfffd }],
      ["s_mulk_i32", { sdst: 8, imm: 0xffff }],
      ["s_addk_i32", { sdst: 8, imm: 0xfffc }],
      ["v_mov_b32", { vdst: 4, src0: 8 }],
      ...holds("s_cmpk_eq_i32", 5),
      ...holds("s_cmpk_eq_u32", 6),
    ]);
    expect(result).toMatchObject({ 4: 2 ** 32 - 1, 5: 1, 6: 0 });
  },
);

testOf(
  ["v_fmac_f32", "v_fmaak_f32", "v_fmamk_f32"],
  "put the accumulator or the constant in its place in a × b + c",
  () => {
    const [two, three, five] = [0x40000000, 0x40400000, 0x40a00000];
    const sources = { src0: v(4), vsrc1: 5 };
    const code = [
      ["v_fmac_f32", { vdst: 6, ...sources }],
      ["v_fmaak_f32", { vdst: 7, ...sources, trailer: five }],
      ["v_fmamk_f32", { vdst: 8, ...sources, trailer: five }],
    ];
    expect(runOne(code, { 4: two, 5: three, 6: five })).toMatchObject({
      6: 0x41300000,
      7: 0x41300000,
      8: 0x41500000,
    });
  },
);

const HALVES = { 4: 0x0003_0001, 5: 0x0030_0010, 12: 0xaaaa_bbbb };
const ON_HALVES = { vdst: 12, src0: v(4), src1: v(5) };

for (const [generation, name, expected] of [
  ["gfx942", "v_add_u16", 0x0000_0011],
  ["gfx942", "v_mad_legacy_u16", 0x0000_0010],
  ["gfx942", "v_mad_u16", 0xaaaa_0010],
  ["gfx10.3", "v_add_nc_u16", 0xaaaa_0011],
]) {
  const check = () => expect(runOne([[name, { ...ON_HALVES, src2: number(0) }]], HALVES)[12]).toBe(expected);
  testOf(name, "clears or keeps the high half", check, { on: [generation] });
}

testOf(
  "v_add_nc_u16",
  "picks halves by op_sel",
  () => {
    expect(runOne([["v_add_nc_u16", { ...ON_HALVES, opSel: 0b1001 }]], HALVES)[12]).toBe(0x0013_bbbb);
  },
  RDNA,
);

testOf(["v_mov_b16", "v_swap_b16"], "pick halves by the top bit of a register's number", () => {
  const code = [
    ["v_mov_b16", { vdst: 128 + 12, src0: v(128 + 5) }],
    ["v_swap_b16", { vdst: 4, src0: v(128 + 5) }],
  ];
  expect(runOne(code, HALVES)).toMatchObject({ 12: 0x0030_bbbb, 4: 0x0003_0030, 5: 0x0001_0010 });
});

testOf("v_swap_b32", "exchanges two registers", () => {
  expect(runOne([["v_swap_b32", { vdst: 4, src0: v(5) }]], { 4: 1, 5: 2 })).toMatchObject({ 4: 2, 5: 1 });
});

testOf(
  "v_or_b32",
  "with SDWA selects and extends a source, and pads, extends or preserves around a result",
  () => {
    const [BYTE_1, WORD_1, DWORD, SIGNED] = [1, 5, 6, 8];
    const or = (source, result, unused = 0) => {
      const trailer = 4 | (result << 8) | (unused << 11) | (source << 16) | (DWORD << 24);
      return runOne([["v_or_b32", { vdst: 12, src0: 0xf9, vsrc1: 5, trailer }]], {
        4: 0x9abc_def0,
        12: 0x1111_1111,
      })[12];
    };
    expect([BYTE_1, BYTE_1 | SIGNED, WORD_1, WORD_1 | SIGNED].map((source) => or(source, DWORD))).toEqual([
      0xde, 0xffff_ffde, 0x9abc, 0xffff_9abc,
    ]);
    expect([0, 1, 2].map((unused) => or(DWORD, BYTE_1, unused))).toEqual([
      0x0000_f000, 0xffff_f000, 0x1111_f011,
    ]);
  },
  { on: ["gfx10.3", "gfx90a", "gfx942"] },
);

testOf(
  "v_mov_b32",
  "in both halves of a dual instruction reads before either writes",
  (generation) => {
    // v_dual_mov_b32 v4, v5 :: v_dual_mov_b32 v5, v4
    const [first, second] = assemble(generation, "v_dual_mov_b32", { vdst: 5 >> 1, src0: v(4) });
    const code = [
      ["v_mov_b32", { vdst: 4, src0: number(1) }],
      (first | (8 << 22) | v(5)) >>> 0,
      second | (4 << 24),
    ];
    expect(runOne(code, { 5: 2 })).toMatchObject({ 4: 2, 5: 1 });
  },
  { on: ["gfx11", "gfx12"] },
);

testOf("v_accvgpr_mov_b32", "uses registers that are apart from the vector ones", () => {
  const code = [
    ["v_accvgpr_write_b32", { vdst: 5, src0: v(4) }],
    ["v_accvgpr_mov_b32", { vdst: 4, src0: v(5) }],
    ["v_accvgpr_read_b32", { vdst: 6, src0: v(4) }],
  ];
  expect(runOne(code, { 4: 7, 5: 8 })).toMatchObject({ 4: 7, 5: 8, 6: 7 });
});

testOf(["v_s_rcp_f32", "v_s_rcp_f16"], "take abs and neg", () => {
  const code = [
    ["v_s_rcp_f32", { vdst: 8, src0: INLINE.minusTwo, abs: 1 }],
    ["v_s_rcp_f16", { vdst: 9, src0: INLINE.half, neg: 1 }],
  ];
  expect(runOne([...code, ...showing(8, 9)])).toMatchObject({ 8: 0x3f000000, 9: 0xc000 });
});

testOf("v_cmpx_eq_u32", "narrows exec, and writes vcc only on gfx9", (generation) => {
  const code = [
    ["s_mov_b64", { sdst: VCC, ssrc0: number(15) }],
    ["v_cmpx_eq_u32", { src0: number(1), vsrc1: 4 }],
    ["v_mov_b32", { vdst: 5, src0: VCC }],
    ["s_mov_b32", { sdst: EXEC, ssrc0: number(15) }],
  ];
  const vcc = generation.startsWith("gfx9") ? 0b0110 : 0b1111;
  const lanes = kernel(code)([0, 1, 1, 0].map((value) => ({ 4: value })));
  expect(lanes.map((registers) => registers[5])).toEqual([0, vcc, vcc, 0]);
});
