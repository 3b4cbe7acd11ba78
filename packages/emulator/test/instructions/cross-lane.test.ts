import { describe, expect, test } from "vitest";
import { EXEC, LITERAL, number, v } from "./assembler.ts";
import { kernel } from "./rig.ts";

const UNTOUCHED = -1;
const ZERO = -2;
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** Which lane's v4 each lane's v12 ends up with. `selector` gives a lane its v5, and lanes in `off` are inactive. */
function origins(code, { selector = () => 0, off = [], ...options } = {}) {
  const lanes = range(0, options.waveSize ?? 32);
  const setExec = (trailer) => ["s_mov_b32", { sdst: EXEC, ssrc0: LITERAL, trailer }];
  const inactive = off.reduce((mask, lane) => mask | (1 << lane), 0);
  const run = kernel([setExec(~inactive), ...code, setExec(-1)], options);
  const results = run(lanes.map((lane) => ({ 4: 100 + lane, 5: selector(lane), 12: 99 })));
  return results.map((registers) => (registers[12] === 0 ? ZERO : registers[12] - 100));
}

describe("DPP", () => {
  const dpp = (control, { rows = 15, banks = 15, bound = 0, fetchInactive = 0, ...options } = {}) => {
    const trailer = 4 | (control << 8) | (fetchInactive << 18) | (bound << 19) | (banks << 24) | (rows << 28);
    return origins([["v_mov_b32", { vdst: 12, src0: 0xfa, trailer }]], options);
  };
  const secondRow = (...args) => dpp(...args).slice(16);
  const gfx9 = { generation: "gfx942", waveSize: 64 };

  test("within rows", () => {
    expect(secondRow(0b00_01_10_11).slice(0, 8)).toEqual([19, 18, 17, 16, 23, 22, 21, 20]);
    expect(secondRow(0x102)).toEqual([...range(18, 32), UNTOUCHED, UNTOUCHED]);
    expect(secondRow(0x111, { bound: 1 })).toEqual([ZERO, ...range(16, 31)]);
    expect(secondRow(0x123)).toEqual([...range(29, 32), ...range(16, 29)]);
    expect(secondRow(0x140)).toEqual(range(16, 32).reverse());
    expect(secondRow(0x141)).toEqual([...range(16, 24).reverse(), ...range(24, 32).reverse()]);
    expect(secondRow(0x155)).toEqual(Array(16).fill(21));
    expect(secondRow(0x168)).toEqual([...range(24, 32), ...range(16, 24)]);
  });

  test("across rows, on gfx9", () => {
    expect(dpp(0x130, gfx9)).toEqual([...range(1, 64), UNTOUCHED]);
    expect(dpp(0x13c, gfx9)).toEqual([63, ...range(0, 63)]);
    expect(dpp(0x142, { ...gfx9, rows: 0b1010 })).toEqual(
      [UNTOUCHED, 15, UNTOUCHED, 47].flatMap((lane) => Array(16).fill(lane)),
    );
    expect(dpp(0x143, { ...gfx9, rows: 0b1100 })).toEqual(
      [UNTOUCHED, 31].flatMap((lane) => Array(32).fill(lane)),
    );
  });

  test("a bank that is masked off is not written", () => {
    expect(secondRow(0x150, { banks: 0b0100 })).toEqual(
      [UNTOUCHED, UNTOUCHED, 16, UNTOUCHED].flatMap((lane) => Array(4).fill(lane)),
    );
  });

  test("an inactive lane is out of range, unless it is fetched anyway", () => {
    const fromLaneZero = (options) => dpp(0x150, { off: [0], ...options })[1];
    expect([{}, { bound: 1 }, { fetchInactive: 1 }].map(fromLaneZero)).toEqual([UNTOUCHED, ZERO, 0]);
  });

  test("in groups of eight", () => {
    const lanes = origins([["v_mov_b32", { vdst: 12, src0: 0xe9, trailer: 4 | (0o01234577 << 8) }]]);
    expect(lanes.slice(8, 16)).toEqual([15, 15, 13, 12, 11, 10, 9, 8]);
  });
});

describe("permutes", () => {
  const selectors = [0x89abcdef, 0x01234567].map((trailer, half) => [
    "s_mov_b32",
    { sdst: 8 + half, ssrc0: LITERAL, trailer },
  ]);
  const reversing = (name) => origins([...selectors, [name, { vdst: 12, src0: v(4), src1: 8, src2: 9 }]]);

  test("v_permlane16 stays in its row, and v_permlanex16 reads the other", () => {
    expect(reversing("v_permlane16_b32")).toEqual([...range(0, 16).reverse(), ...range(16, 32).reverse()]);
    expect(reversing("v_permlanex16_b32")).toEqual(range(0, 32).reverse());
  });

  test("v_permlanex16_var has a selector in each lane", () => {
    const code = [["v_permlanex16_var_b32", { vdst: 12, src0: v(4), src1: v(5) }]];
    expect(origins(code, { generation: "gfx12", selector: (lane) => lane + 1 })).toEqual([
      ...range(17, 32),
      16,
      ...range(1, 16),
      0,
    ]);
  });

  test("v_permlane64 swaps the halves of a wave", () => {
    const code = [["v_permlane64_b32", { vdst: 12, src0: v(4) }]];
    expect(origins(code, { generation: "gfx11", waveSize: 64 })).toEqual([...range(32, 64), ...range(0, 32)]);
  });

  const byAddress = (name, options) =>
    origins([[name, { vdst: 12, vaddr: 5, vdata: 4, offset: 4 }]], {
      selector: (lane) => 4 * lane,
      ...options,
    });

  test("ds_bpermute pulls, and gets zero from an inactive lane", () => {
    expect(byAddress("ds_bpermute_b32", { off: [2] })).toEqual([1, ZERO, UNTOUCHED, ...range(4, 32), 0]);
  });

  test("it spans a wave64 on gfx9, and half of one on gfx10", () => {
    expect(byAddress("ds_bpermute_b32", { generation: "gfx90a", waveSize: 64 })).toEqual([
      ...range(1, 64),
      0,
    ]);
    expect(byAddress("ds_bpermute_b32", { waveSize: 64 })).toEqual([
      ...range(1, 32),
      0,
      ...range(33, 64),
      32,
    ]);
  });

  test("ds_permute pushes, and the highest sender wins", () => {
    expect(byAddress("ds_permute_b32")).toEqual([31, ...range(0, 31)]);
    expect(byAddress("ds_permute_b32", { selector: () => 0 }).slice(0, 3)).toEqual([ZERO, 31, ZERO]);
  });

  test("ds_swizzle, by masks and by quads", () => {
    const swizzle = (offset) => origins([["ds_swizzle_b32", { vdst: 12, vaddr: 4, offset }]]).slice(8, 16);
    expect(swizzle(0b00001_00100_11001)).toEqual([13, 12, 13, 12, 13, 12, 13, 12]);
    expect(swizzle(0x8000 | 0b00_00_11_10)).toEqual([10, 11, 8, 8, 14, 15, 12, 12]);
  });
});

describe("single lanes", () => {
  const broadcast = ["v_mov_b32", { vdst: 12, src0: 8 }];

  test("v_readlane wraps its index, and ignores exec", () => {
    expect(
      origins([["v_readlane_b32", { vdst: 8, src0: v(4), src1: number(35) }], broadcast], { off: [3] })[0],
    ).toBe(3);
  });

  test("v_readfirstlane skips inactive lanes", () => {
    expect(origins([["v_readfirstlane_b32", { vdst: 8, src0: v(4) }], broadcast], { off: [0, 1] })[9]).toBe(
      2,
    );
  });

  test("v_writelane ignores exec", () => {
    const code = [["v_writelane_b32", { vdst: 12, src0: number(0), src1: number(1) }]];
    expect(origins(code, { off: [1] }).slice(0, 3)).toEqual([UNTOUCHED, ZERO, UNTOUCHED]);
  });
});

test("registers can be indexed, by m0 or in gfx9's index mode", () => {
  const M0 = 124;
  const relative = [
    ["s_mov_b32", { sdst: M0, ssrc0: number(2) }],
    ["v_movrels_b32", { vdst: 8, src0: v(4) }],
    ["v_movreld_b32", { vdst: 8, src0: v(4) }],
  ];
  const withMode = (imm) => [
    ["s_set_gpr_idx_on", { ssrc0: number(2), imm }],
    ["v_mov_b32", { vdst: 8, src0: v(4) }],
    ["s_set_gpr_idx_off"],
  ];
  const before = [{ 4: 40, 6: 60 }];
  expect(kernel(relative)(before)[0]).toMatchObject({ 8: 60, 10: 40 });
  expect(kernel([...withMode(1), ...withMode(8)], { generation: "gfx90a" })(before)[0]).toMatchObject({
    8: 60,
    10: 40,
  });
});
