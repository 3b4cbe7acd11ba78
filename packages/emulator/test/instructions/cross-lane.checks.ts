/** DPP, and the whole-wave operations that move data between lanes. */
import { expect } from "vitest";
import { EXEC, LITERAL, number, v } from "./assembler.ts";
import { testOf } from "./checks.ts";
import { defaultWaveSize, kernel } from "./rig.ts";

const RDNA = { on: ["gfx10.3", "gfx11", "gfx12"] };
const CDNA = { on: ["gfx906", "gfx90a", "gfx942"] };
const UNTOUCHED = -1;
const ZERO = -2;
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** Which lane's v4 each lane's v12 ends up with. `selector` gives a lane its v5, and lanes in `off` are inactive. */
function origins(code, { selector = () => 0, off = [], ...options } = {}) {
  const lanes = range(0, options.waveSize ?? defaultWaveSize());
  const setExec = (trailer) => ["s_mov_b32", { sdst: EXEC, ssrc0: LITERAL, trailer }];
  const inactive = off.reduce((mask, lane) => mask | (1 << lane), 0);
  const run = kernel([setExec(~inactive), ...code, setExec(-1)], options);
  const results = run(lanes.map((lane) => ({ 4: 100 + lane, 5: selector(lane), 12: 99 })));
  return results.map((registers) => (registers[12] === 0 ? ZERO : registers[12] - 100));
}

function dpp(control, { rows = 15, banks = 15, bound = 0, fetchInactive = 0, ...options } = {}) {
  const trailer = 4 | (control << 8) | (fetchInactive << 18) | (bound << 19) | (banks << 24) | (rows << 28);
  return origins([["v_mov_b32", { vdst: 12, src0: 0xfa, trailer }]], options);
}
const secondRow = (...args) => dpp(...args).slice(16, 32);

testOf(
  "v_mov_b32",
  "with DPP moves within rows",
  () => {
    expect(secondRow(0b00_01_10_11).slice(0, 8)).toEqual([19, 18, 17, 16, 23, 22, 21, 20]);
    expect(secondRow(0x102)).toEqual([...range(18, 32), UNTOUCHED, UNTOUCHED]);
    expect(secondRow(0x111, { bound: 1 })).toEqual([ZERO, ...range(16, 31)]);
    expect(secondRow(0x123)).toEqual([...range(29, 32), ...range(16, 29)]);
    expect(secondRow(0x140)).toEqual(range(16, 32).reverse());
    expect(secondRow(0x141)).toEqual([...range(16, 24).reverse(), ...range(24, 32).reverse()]);
    const masked = [UNTOUCHED, UNTOUCHED, 24, UNTOUCHED].flatMap((lane) => Array(4).fill(lane));
    expect(secondRow(0, { banks: 0b0100 })).toEqual(masked);
  },
  { on: [...RDNA.on, ...CDNA.on] },
);

testOf(
  "v_mov_b32",
  "with DPP moves across rows",
  () => {
    expect(dpp(0x130)).toEqual([...range(1, 64), UNTOUCHED]);
    expect(dpp(0x13c)).toEqual([63, ...range(0, 63)]);
    expect(dpp(0x142, { rows: 0b1010 })).toEqual(
      [UNTOUCHED, 15, UNTOUCHED, 47].flatMap((lane) => Array(16).fill(lane)),
    );
    expect(dpp(0x143, { rows: 0b1100 })).toEqual([UNTOUCHED, 31].flatMap((lane) => Array(32).fill(lane)));
  },
  CDNA,
);

testOf(
  "v_mov_b32",
  "with DPP shares, masks and works in groups of eight",
  () => {
    expect(secondRow(0x155)).toEqual(Array(16).fill(21));
    expect(secondRow(0x168)).toEqual([...range(24, 32), ...range(16, 24)]);
    const lanes = origins([["v_mov_b32", { vdst: 12, src0: 0xe9, trailer: 4 | (0o01234577 << 8) }]]);
    expect(lanes.slice(8, 16)).toEqual([15, 15, 13, 12, 11, 10, 9, 8]);
  },
  RDNA,
);

testOf(
  "v_mov_b32",
  "with DPP takes an inactive lane as out of range, unless it is fetched anyway",
  () => {
    const fromLaneZero = (options) => dpp(0x150, { off: [0], ...options })[1];
    expect([{}, { bound: 1 }, { fetchInactive: 1 }].map(fromLaneZero)).toEqual([UNTOUCHED, ZERO, 0]);
  },
  RDNA,
);

testOf(
  "v_pk_fmac_f16",
  "with DPP reads another lane's pair",
  () => {
    const swapNeighbours = 4 | (0b10_11_00_01 << 8) | (0xff << 24);
    const run = kernel([["v_pk_fmac_f16", { vdst: 12, src0: 0xfa, vsrc1: 5, trailer: swapNeighbours }]]);
    const lanes = run([0x4000_4200, 0x4400_4500].map((pair) => ({ 4: pair, 5: 0x3c00_3c00 })));
    expect(lanes.map((registers) => registers[12])).toEqual([0x4400_4500, 0x4000_4200]);
  },
  { on: ["gfx10.3"] },
);

const selectors = [0x89abcdef, 0x01234567].map((trailer, half) => [
  "s_mov_b32",
  { sdst: 8 + half, ssrc0: LITERAL, trailer },
]);
const reversing = (name) => origins([...selectors, [name, { vdst: 12, src0: v(4), src1: 8, src2: 9 }]]);

testOf(["v_permlane16_b32", "v_permlanex16_b32"], "read their own row, and the other", () => {
  expect(reversing("v_permlane16_b32")).toEqual([...range(0, 16).reverse(), ...range(16, 32).reverse()]);
  expect(reversing("v_permlanex16_b32")).toEqual(range(0, 32).reverse());
});

testOf(["v_permlane16_var_b32", "v_permlanex16_var_b32"], "have a selector in each lane", () => {
  const rotating = (name) =>
    origins([[name, { vdst: 12, src0: v(4), src1: v(5) }]], { selector: (lane) => lane + 1 });
  expect(rotating("v_permlane16_var_b32")).toEqual([...range(1, 16), 0, ...range(17, 32), 16]);
  expect(rotating("v_permlanex16_var_b32")).toEqual([...range(17, 32), 16, ...range(1, 16), 0]);
});

testOf("v_permlane64_b32", "swaps the halves of a wave64, and does nothing in a wave32", () => {
  const code = [["v_permlane64_b32", { vdst: 12, src0: v(4) }]];
  expect(origins(code, { waveSize: 64 })).toEqual([...range(32, 64), ...range(0, 32)]);
  expect(origins(code)).toEqual(Array(32).fill(UNTOUCHED));
});

const byAddress = (name, options) =>
  origins([[name, { vdst: 12, vaddr: 5, vdata: 4, offset: 4 }]], {
    selector: (lane) => 4 * lane,
    ...options,
  });

testOf(
  "ds_bpermute_b32",
  "pulls, gets zero from an inactive lane, and spans a wave64 except on gfx10 and gfx11",
  (generation) => {
    expect(byAddress("ds_bpermute_b32", { off: [2] }).slice(0, 4)).toEqual([1, ZERO, UNTOUCHED, 4]);
    const inHalves = [...range(1, 32), 0, ...range(33, 64), 32];
    const isSplit = generation === "gfx10.3" || generation === "gfx11";
    expect(byAddress("ds_bpermute_b32", { waveSize: 64 })).toEqual(isSplit ? inHalves : [...range(1, 64), 0]);
  },
);

testOf("ds_bpermute_fi_b32", "also pulls from an inactive lane", () => {
  expect(byAddress("ds_bpermute_fi_b32", { off: [2] }).slice(0, 4)).toEqual([1, 2, UNTOUCHED, 4]);
});

testOf("ds_permute_b32", "pushes, and the highest sender wins", () => {
  const last = defaultWaveSize() - 1;
  expect(byAddress("ds_permute_b32")).toEqual([last, ...range(0, last)]);
  expect(byAddress("ds_permute_b32", { selector: () => 0 }).slice(0, 3)).toEqual([ZERO, last, ZERO]);
});

testOf("ds_swizzle_b32", "works by masks, by quads and by rotation", () => {
  const swizzle = (offset) => origins([["ds_swizzle_b32", { vdst: 12, vaddr: 4, offset }]]).slice(8, 16);
  expect(swizzle(0b00001_00100_11001)).toEqual([13, 12, 13, 12, 13, 12, 13, 12]);
  expect(swizzle(0x8000 | 0b00_00_11_10)).toEqual([10, 11, 8, 8, 14, 15, 12, 12]);
  expect(swizzle(0xc000 | (2 << 5))).toEqual(range(10, 18));
});

const broadcast = ["v_mov_b32", { vdst: 12, src0: 8 }];

testOf("v_readlane_b32", "wraps its index, and ignores exec", () => {
  const index = ["s_mov_b32", { sdst: 9, ssrc0: LITERAL, trailer: defaultWaveSize() + 3 }];
  expect(
    origins([index, ["v_readlane_b32", { vdst: 8, src0: v(4), src1: 9 }], broadcast], { off: [3] })[0],
  ).toBe(3);
});

testOf("v_readfirstlane_b32", "skips inactive lanes", () => {
  expect(origins([["v_readfirstlane_b32", { vdst: 8, src0: v(4) }], broadcast], { off: [0, 1] })[9]).toBe(2);
});

testOf("v_writelane_b32", "ignores exec", () => {
  const code = [["v_writelane_b32", { vdst: 12, src0: number(0), src1: number(1) }]];
  expect(origins(code, { off: [1] }).slice(0, 3)).toEqual([UNTOUCHED, ZERO, UNTOUCHED]);
});

for (const size of [16, 32]) {
  const name = `v_permlane${size}_swap_b32`;
  testOf(name, "exchanges the destination's odd groups with the source's even ones", () => {
    const lanes = range(0, 64);
    const after = kernel([[name, { vdst: 4, src0: v(5) }]])(
      lanes.map((lane) => ({ 4: lane, 5: 100 + lane })),
    );
    expect(after.map((registers) => [registers[4], registers[5]])).toEqual(
      lanes.map((lane) => (lane & size ? [100 + lane - size, 100 + lane] : [lane, lane + size])),
    );
  });
}
