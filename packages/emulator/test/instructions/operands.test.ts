/** The ways in which encodings name and modify operands. */
import { describe, expect, test } from "vitest";
import { assemble, EXEC, LITERAL, number, VCC, v } from "./assembler.ts";
import { kernel } from "./rig.ts";

const one = (code, registers = {}, options = {}) => kernel(code, options)([registers])[0];
const INLINE = { half: 240, minusTwo: 245, inverseTwoPi: 248 };

describe("constants", () => {
  test("an inline float has the format of its operand", () => {
    const zero = number(0);
    const result = one([
      ["v_add_f16", { vdst: 4, src0: INLINE.minusTwo, src1: zero }],
      ["v_add_f32", { vdst: 5, src0: INLINE.inverseTwoPi, src1: zero }],
      ["v_add_f64", { vdst: 6, src0: INLINE.half, src1: zero }],
      ["v_add_nc_u32", { vdst: 8, src0: INLINE.half, src1: number(-1) }],
    ]);
    expect(result).toMatchObject({ 4: 0xc000, 5: 0x3e22f983, 6: 0, 7: 0x3fe00000, 8: 0x3effffff });
  });

  test.for([
    ["gfx10.3", 0x3c00_3e00],
    ["gfx11", 0x3e00_3e00],
  ])("v_pk_fmac_f16 repeats one from gfx11 on: %s", ([generation, sum]) => {
    const code = [["v_pk_fmac_f16", { vdst: 4, src0: INLINE.half, vsrc1: 4 }]];
    expect(one(code, { 4: 0x3c00_3c00 }, { generation })[4]).toBe(sum);
  });

  test("a literal is the top of a double, and is extended by an integer's signedness", () => {
    const trailer = 0xc0080000;
    const result = one([
      ["v_add_f64", { vdst: 4, src0: LITERAL, src1: number(0), trailer }],
      ["v_lshrrev_b64", { vdst: 6, src0: number(0), src1: LITERAL, trailer }],
      ["v_ashrrev_i64", { vdst: 8, src0: number(0), src1: LITERAL, trailer }],
      ["v_lshrrev_b64", { vdst: 10, src0: number(0), src1: number(-2) }],
    ]);
    expect(result).toMatchObject({
      4: 0,
      5: trailer,
      6: trailer,
      7: 0,
      8: trailer,
      9: 2 ** 32 - 1,
      10: 2 ** 32 - 2,
      11: 2 ** 32 - 1,
    });
  });

  test("a 16-bit immediate is extended by the instruction's signedness", () => {
    const holds = (name, vdst) => [
      [name, { sdst: 8, imm: 0xffff }],
      ["s_cselect_b32", { sdst: 9, ssrc0: number(1), ssrc1: number(0) }],
      ["v_mov_b32", { vdst, src0: 9 }],
    ];
    const result = one([
      ["s_movk_i32", { sdst: 8, imm: 0xfffd }],
      ["s_mulk_i32", { sdst: 8, imm: 0xffff }],
      ["s_addk_i32", { sdst: 8, imm: 0xfffc }],
      ["v_mov_b32", { vdst: 4, src0: 8 }],
      ...holds("s_cmpk_eq_i32", 5),
      ...holds("s_cmpk_eq_u32", 6),
    ]);
    expect(result).toMatchObject({ 4: 2 ** 32 - 1, 5: 1, 6: 0 });
  });
});

test("accumulators and built-in constants take their places in a × b + c", () => {
  const [two, three, five] = [0x40000000, 0x40400000, 0x40a00000];
  const sources = { src0: v(4), vsrc1: 5 };
  const code = [
    ["v_fmac_f32", { vdst: 6, ...sources }],
    ["v_fmaak_f32", { vdst: 7, ...sources, trailer: five }],
    ["v_fmamk_f32", { vdst: 8, ...sources, trailer: five }],
  ];
  expect(one(code, { 4: two, 5: three, 6: five })).toMatchObject({
    6: 0x41300000,
    7: 0x41300000,
    8: 0x41500000,
  });
});

describe("16-bit results", () => {
  const before = { 4: 0x0003_0001, 5: 0x0030_0010, 12: 0xaaaa_bbbb };
  const sources = { vdst: 12, src0: v(4), src1: v(5) };

  test.for([
    ["gfx942", "v_add_u16", 0x0000_0011],
    ["gfx942", "v_mad_legacy_u16", 0x0000_0010],
    ["gfx942", "v_mad_u16", 0xaaaa_0010],
    ["gfx10.3", "v_add_nc_u16", 0xaaaa_0011],
  ])("%s's %s clears or keeps the high half", ([generation, name, expected]) => {
    expect(one([[name, { ...sources, src2: number(0) }]], before, { generation })[12]).toBe(expected);
  });

  test("op_sel picks halves", () => {
    expect(one([["v_add_nc_u16", { ...sources, opSel: 0b1001 }]], before)[12]).toBe(0x0013_bbbb);
  });

  test("from gfx11, so does the top bit of a short encoding's register", () => {
    const code = [
      ["v_mov_b16", { vdst: 128 + 12, src0: v(128 + 5) }],
      ["v_swap_b16", { vdst: 4, src0: v(128 + 5) }],
    ];
    expect(one(code, before, { generation: "gfx11" })).toMatchObject({
      12: 0x0030_bbbb,
      4: 0x0003_0030,
      5: 0x0001_0010,
    });
  });
});

describe.for(["gfx10.3", "gfx90a"])("SDWA on %s", (generation) => {
  const [BYTE_1, WORD_1, DWORD, SIGNED] = [1, 5, 6, 8];
  const or = (source, result, unused = 0) => {
    const trailer = 4 | (result << 8) | (unused << 11) | (source << 16) | (DWORD << 24);
    return one(
      [["v_or_b32", { vdst: 12, src0: 0xf9, vsrc1: 5, trailer }]],
      { 4: 0x9abc_def0, 12: 0x1111_1111 },
      { generation },
    )[12];
  };

  test("selects and extends a source", () => {
    expect([BYTE_1, BYTE_1 | SIGNED, WORD_1, WORD_1 | SIGNED].map((source) => or(source, DWORD))).toEqual([
      0xde, 0xffff_ffde, 0x9abc, 0xffff_9abc,
    ]);
  });

  test("pads, extends or preserves around a result", () => {
    expect([0, 1, 2].map((unused) => or(DWORD, BYTE_1, unused))).toEqual([
      0x0000_f000, 0xffff_f000, 0x1111_f011,
    ]);
  });
});

test("the halves of a dual instruction both read before either writes", () => {
  // v_dual_mov_b32 v4, v5 :: v_dual_mov_b32 v5, v4
  const [first, second] = assemble("gfx11", "v_dual_mov_b32", { vdst: 5 >> 1, src0: v(4) });
  const code = [(first | (8 << 22) | v(5)) >>> 0, second | (4 << 24)];
  expect(one(code, { 4: 1, 5: 2 }, { generation: "gfx11" })).toMatchObject({ 4: 2, 5: 1 });
});

test("accumulation registers are apart from vector registers", () => {
  const code = [
    ["v_accvgpr_write_b32", { vdst: 5, src0: v(4) }],
    ["v_accvgpr_mov_b32", { vdst: 4, src0: v(5) }],
    ["v_accvgpr_read_b32", { vdst: 6, src0: v(4) }],
  ];
  expect(one(code, { 4: 7, 5: 8 }, { generation: "gfx942" })).toMatchObject({ 4: 7, 5: 8, 6: 7 });
});

test("gfx12's scalar transcendentals take abs and neg", () => {
  const code = [
    ["v_s_rcp_f32", { vdst: 8, src0: INLINE.minusTwo, abs: 1 }],
    ["v_s_rcp_f16", { vdst: 9, src0: INLINE.half, neg: 1 }],
  ];
  const moves = [8, 9].map((register) => ["v_mov_b32", { vdst: register, src0: register }]);
  expect(one([...code, ...moves], {}, { generation: "gfx12" })).toMatchObject({ 8: 0x3f000000, 9: 0xc000 });
});

test.for([
  ["gfx90a", 0b0110],
  ["gfx10.3", 0b1111],
])("v_cmpx narrows exec, and on %s leaves vcc as %i", ([generation, vcc]) => {
  const code = [
    ["s_mov_b64", { sdst: VCC, ssrc0: number(15) }],
    ["v_cmpx_eq_u32", { src0: number(1), vsrc1: 4 }],
    ["v_mov_b32", { vdst: 5, src0: VCC }],
    ["s_mov_b32", { sdst: EXEC, ssrc0: number(15) }],
  ];
  const lanes = kernel(code, { generation })([0, 1, 1, 0].map((value) => ({ 4: value })));
  expect(lanes.map((registers) => registers[5])).toEqual([0, vcc, vcc, 0]);
});

test("the mode register takes effect at the next instruction", () => {
  const add = (vdst) => ["v_add_f32", { vdst, src0: v(4), vsrc1: 5 }];
  const code = [add(6), ["s_round_mode", { imm: 1 }], add(7), ["s_denorm_mode", { imm: 0 }], add(8)];
  expect(one(code, { 4: 0x3f800000, 5: 1 })).toMatchObject({ 6: 0x3f800000, 7: 0x3f800001, 8: 0x3f800000 });
});
