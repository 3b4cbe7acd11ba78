/** The vector unit's integer arithmetic, logic and comparisons. */
import { expect } from "vitest";
import {
  abs,
  countOnes,
  digits,
  elements,
  firstUnlikeSign,
  fromBottom,
  fromDigits,
  fromTop,
  max,
  min,
  pack,
  saturate,
  signed,
  sorted,
  sum,
  unsigned,
} from "./bigint.ts";
import { expectResults, integerCases } from "./cases.ts";
import { testOf } from "./checks.ts";
import { describeInstruction, evaluate, kernel } from "./rig.ts";

/** A table of one reference for several names, as in `each("v_min_$", "i32 u32", …)`. */
const each = (pattern, types, reference) =>
  Object.fromEntries(
    types
      .split(" ")
      .map((type) => [pattern.replace("$", type), reference(type[0] === "i", Number(type.slice(1)))]),
  );

/** Reads the operands as the name's type says. */
const typed =
  (compute) =>
  (isSigned, bits) =>
  (...values) =>
    compute(...values.map((value) => (isSigned ? signed(value, bits) : value)));

const dot = (bits, aIsSigned, bIsSigned) => (a, b, c) => {
  const read = (value, isSigned) =>
    elements(value, bits).map((element) => (isSigned ? signed(element, bits) : element));
  const factors = read(b, bIsSigned);
  return (
    sum(read(a, aIsSigned).map((element, index) => element * factors[index])) +
    (aIsSigned || bIsSigned ? signed(c, 32) : c)
  );
};

const differences = (bits, masked) => (a, b, c) =>
  c +
  sum(
    elements(b, bits).map((reference, index) =>
      masked && reference === 0n ? 0n : abs(elements(a, bits)[index] - reference),
    ),
  );

/** Exact results, which wrap, or saturate under `clamp`. */
const SATURATING = {
  ...each(
    "v_add_nc_$",
    "u16 i16 u32 i32",
    typed((a, b) => a + b),
  ),
  ...each(
    "v_sub_nc_$",
    "u16 i16 u32 i32",
    typed((a, b) => a - b),
  ),
  ...each(
    "v_subrev_nc_$",
    "u16 u32",
    typed((a, b) => b - a),
  ),
  ...each(
    "v_mad_$",
    "u16 i16",
    typed((a, b, c) => a * b + c),
  ),
  v_mul_u32_u24: (a, b) => unsigned(a, 24) * unsigned(b, 24),
  v_mul_i32_i24: (a, b) => signed(a, 24) * signed(b, 24),
  v_mad_u32_u24: (a, b, c) => unsigned(a, 24) * unsigned(b, 24) + c,
  v_mad_i32_i24: (a, b, c) => signed(a, 24) * signed(b, 24) + signed(c, 32),
  v_mad_u32_u16: (a, b, c) => a * b + c,
  v_mad_i32_i16: (a, b, c) => signed(a, 16) * signed(b, 16) + signed(c, 32),
  v_dot2_u32_u16: dot(16, false, false),
  v_dot2_i32_i16: dot(16, true, true),
  v_dot4_u32_u8: dot(8, false, false),
  v_dot4_i32_i8: dot(8, true, true),
  v_dot8_u32_u4: dot(4, false, false),
  v_dot8_i32_i4: dot(4, true, true),
  v_sad_u8: differences(8),
  v_sad_u16: differences(16),
  v_sad_u32: differences(32),
  v_msad_u8: differences(8, true),
  v_sad_hi_u8: (a, b, c) => (differences(8)(a, b, 0n) << 16n) + c,
};

/** The carry is the next bit of the exact result. */
const CARRYING = {
  v_add_co_u32: (a, b) => a + b,
  v_sub_co_u32: (a, b) => a - b,
  v_subrev_co_u32: (a, b) => b - a,
  v_add_co_ci_u32: (a, b, carry) => a + b + carry,
  v_sub_co_ci_u32: (a, b, borrow) => a - b - borrow,
  v_subrev_co_ci_u32: (a, b, borrow) => b - a - borrow,
  v_mad_u64_u32: (a, b, c) => a * b + c,
  v_mad_i64_i32: (a, b, c) => signed(a, 32) * signed(b, 32) + signed(c, 64),
};

function permutedByte(bytes, selector) {
  if (selector < 8n) return bytes[selector];
  if (selector < 12n) return signed(bytes[2n * (selector - 8n) + 1n], 8) >> 7n;
  return selector === 12n ? 0n : 0xffn;
}

const sliding = (masked) => (bytes, reference, starts) =>
  pack(
    elements(starts, 16, 4).map((start, index) =>
      differences(8, masked)(unsigned(bytes >> BigInt(8 * index), 32), reference, start),
    ),
    16,
  );

const PLAIN = {
  ...each("v_min_$", "u16 i16 u32 i32", typed(min)),
  ...each("v_max_$", "u16 i16 u32 i32", typed(max)),
  ...each("v_min3_$", "u16 i16 u32 i32", typed(min)),
  ...each("v_max3_$", "u16 i16 u32 i32", typed(max)),
  ...each(
    "v_med3_$",
    "u16 i16 u32 i32",
    typed((...values) => sorted(...values)[1]),
  ),
  ...each(
    "v_minmax_$",
    "u32 i32",
    typed((a, b, c) => max(min(a, b), c)),
  ),
  ...each(
    "v_maxmin_$",
    "u32 i32",
    typed((a, b, c) => min(max(a, b), c)),
  ),
  ...each(
    "v_mul_lo_$",
    "u16 u32",
    typed((a, b) => a * b),
  ),
  ...each(
    "v_mul_hi_$",
    "u32 i32",
    typed((a, b) => (a * b) >> 32n),
  ),
  ...each(
    "v_mov_$",
    "b16 b32 b64",
    typed((a) => a),
  ),
  ...each(
    "v_not_$",
    "b16 b32",
    typed((a) => ~a),
  ),
  ...each(
    "v_and_$",
    "b16 b32",
    typed((a, b) => a & b),
  ),
  ...each(
    "v_or_$",
    "b16 b32",
    typed((a, b) => a | b),
  ),
  ...each(
    "v_xor_$",
    "b16 b32",
    typed((a, b) => a ^ b),
  ),
  ...each(
    "v_cndmask_$",
    "b16 b32",
    typed((a, b, condition) => (condition ? b : a)),
  ),
  ...each("v_lshlrev_$", "b16 b32 b64", (_, bits) => (count, a) => a << (count % BigInt(bits))),
  ...each("v_lshrrev_$", "b16 b32 b64", (_, bits) => (count, a) => a >> (count % BigInt(bits))),
  ...each("v_ashrrev_$", "i16 i32 i64", (_, bits) => (count, a) => signed(a, bits) >> (count % BigInt(bits))),
  v_mul_hi_u32_u24: (a, b) => (unsigned(a, 24) * unsigned(b, 24)) >> 32n,
  v_mul_hi_i32_i24: (a, b) => (signed(a, 24) * signed(b, 24)) >> 32n,
  v_xnor_b32: (a, b) => ~(a ^ b),
  v_or3_b32: (a, b, c) => a | b | c,
  v_xor3_b32: (a, b, c) => a ^ b ^ c,
  v_and_or_b32: (a, b, c) => (a & b) | c,
  v_xad_u32: (a, b, c) => (a ^ b) + c,
  v_add3_u32: (a, b, c) => a + b + c,
  v_lshl_or_b32: (a, count, c) => (a << (count % 32n)) | c,
  v_lshl_add_u32: (a, count, c) => (a << (count % 32n)) + c,
  v_lshl_add_u64: (a, count, c) => (a << (count % 8n)) + c,
  v_add_lshl_u32: (a, b, count) => (a + b) << (count % 32n),
  v_bfe_u32: (a, offset, width) => unsigned(a >> (offset % 32n), width % 32n),
  v_bfe_i32: (a, offset, width) => signed(signed(a, 32) >> (offset % 32n), width % 32n),
  v_bfi_b32: (mask, a, b) => (mask & a) | (~mask & b),
  v_bfm_b32: (width, offset) => unsigned(-1n, width % 32n) << (offset % 32n),
  v_bfrev_b32: (a) => fromDigits(digits(a, 32).reverse()),
  v_alignbit_b32: (high, low, count) => pack([low, high], 32) >> (count % 32n),
  v_alignbyte_b32: (high, low, count) => pack([low, high], 32) >> (8n * (count % 4n)),
  v_perm_b32: (high, low, selectors) =>
    pack(
      elements(selectors, 8).map((selector) => permutedByte(elements(pack([low, high], 32), 8, 8), selector)),
      8,
    ),
  v_bcnt_u32_b32: (a, b) => countOnes(a, 32) + b,
  v_clz_i32_u32: (a) => fromTop(a, 32),
  v_ctz_i32_b32: (a) => fromBottom(a, 32),
  v_cls_i32: (a) => firstUnlikeSign(a, 32),
  v_cvt_u32_u16: (a) => a,
  v_cvt_i32_i16: (a) => signed(a, 16),
  v_pack_b32_f16: (a, b) => pack([a, b], 16),
  v_cvt_pk_u16_u32: (...pair) =>
    pack(
      pair.map((value) => saturate(value, 16, false)),
      16,
    ),
  v_cvt_pk_i16_i32: (...pair) =>
    pack(
      pair.map((value) => saturate(signed(value, 32), 16, true)),
      16,
    ),
  v_sat_pk_u8_i16: (a) =>
    pack(
      elements(a, 16).map((value) => saturate(signed(value, 16), 8, false)),
      8,
    ),
  v_prng_b32: (a) => (a << 1n) ^ (a >> 31n ? 197n : 0n),
  ...each(
    "v_ashr_pk_$_i32",
    "i8 u8",
    (isSigned) => (a, b, count) =>
      pack(
        [a, b].map((value) => saturate(signed(value, 32) >> (count % 32n), 8, isSigned)),
        8,
      ),
  ),
  v_lerp_u8: (a, b, c) =>
    pack(
      elements(a, 8).map((byte, index) => (byte + elements(b, 8)[index] + (elements(c, 8)[index] & 1n)) / 2n),
      8,
    ),
  v_qsad_pk_u16_u8: sliding(false),
  v_mqsad_pk_u16_u8: sliding(true),
};

function check(name, reference, fields) {
  const { sources, results } = describeInstruction(name);
  const cases = integerCases(sources);
  const fit = (values) =>
    results.length === 1
      ? unsigned(values, results[0])
      : values.map((value, index) => unsigned(value, results[index]));
  expectResults(cases, evaluate(name, cases, { fields }), (values) => fit(reference(values, results[0])));
}

const isSigned = (name) => /_i(16|32|64)/.test(name);

for (const [name, reference] of Object.entries(PLAIN))
  testOf(name, "", () => check(name, (values) => reference(...values)));

for (const [name, exact] of Object.entries(SATURATING)) {
  testOf(name, "wraps, or saturates under clamp", () => {
    check(name, (values) => exact(...values));
    check(name, (values, bits) => saturate(exact(...values), bits, isSigned(name)), { clamp: 1 });
  });
}

for (const [name, exact] of Object.entries(CARRYING)) {
  const withCarry = (limit) => (values, bits) => [
    limit(exact(...values), bits),
    exact(...values) >> BigInt(bits),
  ];
  testOf(name, "carries, and wraps or saturates", () => {
    check(name, withCarry(unsigned));
    check(
      name,
      withCarry((value, bits) => saturate(value, bits, isSigned(name))),
      { clamp: 1 },
    );
  });
}

for (const name of Object.keys(PLAIN).filter((each) => /bfe|bfm|align|perm|rev_|lshl/.test(each))) {
  testOf(name, "gives for a constant what it would for a register", () => {
    const { sources } = describeInstruction(name);
    const at = /rev_|bfm/.test(name) ? 0 : /^v_lshl_/.test(name) ? 1 : sources.length - 1;
    const constants = [0n, 1n, 7n, 16n, 31n, 32n, 37n, 64n];
    const cases = constants.map((constant) =>
      integerCases(sources, 20).map((values) => values.with(at, constant)),
    );
    const results = constants.flatMap((constant, index) =>
      evaluate(name, cases[index], { fields: { [`src${at}`]: 128 + Number(constant) } }),
    );
    expect(results).toEqual(evaluate(name, cases.flat()));
  });
}

const PACKED =
  "add_u16 add_i16 sub_u16 sub_i16 mul_lo_u16 mad_u16 mad_i16 min_u16 min_i16 max_u16 max_i16 lshlrev_b16 lshrrev_b16 ashrrev_i16";
for (const stem of PACKED.split(" ")) {
  testOf(`v_pk_${stem}`, "works on the halves that op_sel picks", () => {
    const single = { ...PLAIN, ...SATURATING }[`v_${stem.replace(/^(add|sub)/, "$1_nc")}`];
    const half = (values, picks) =>
      single(...values.map((value, source) => elements(value, 16)[picks[source]]));
    check(`v_pk_${stem}`, (values) => pack([half(values, [0, 0, 0]), half(values, [1, 1, 1])], 16));
    const swapped = { opSel: 0b001, opSelHi: 0b10 };
    check(`v_pk_${stem}`, (values) => pack([half(values, [1, 0, 0]), half(values, [0, 1, 1])], 16), swapped);
  });
}

testOf("v_pk_mov_b32", "takes a dword from each source", () => {
  check("v_pk_mov_b32", ([a, b]) => pack([a >> 32n, b], 32), { opSel: 0b01 });
  check("v_pk_mov_b32", ([a, b]) => pack([a, b >> 32n], 32), { opSel: 0b10 });
});

for (const bits of [8, 4]) {
  const name = `v_dot${32 / bits}_i32_iu${bits}`;
  testOf(name, "takes its signs from neg", () => {
    for (const neg of [1, 2, 3]) check(name, (values) => dot(bits, neg & 1, neg & 2)(...values), { neg });
  });
}

for (const bits of [16, 32]) {
  testOf(`v_bitop3_b${bits}`, "looks each bit up in its truth table", () => {
    for (const table of [0x00, 0x01, 0x1e, 0x6c, 0x96, 0xca, 0xf0, 0xff]) {
      const lookUp = (values) =>
        pack(
          Array.from(
            { length: bits },
            (_, bit) => BigInt(table) >> pack(values.map((value) => value >> BigInt(bit)).reverse(), 1),
          ),
          1,
        );
      check(`v_bitop3_b${bits}`, lookUp, { neg: table & 7, abs: (table >> 3) & 7, omod: table >> 6 });
    }
  });
}

const RELATIONS = { f: "", lt: "<", eq: "=", le: "<=", gt: ">", ne: "<>", ge: ">=", t: "<=>" };
for (const type of ["i16", "u16", "i32", "u32", "i64", "u64"]) {
  for (const [relation, orders] of Object.entries(RELATIONS)) {
    const name = `v_cmp_${relation}_${type}`;
    const holds = typed((a, b) => BigInt(orders.includes(a < b ? "<" : a > b ? ">" : "=")));
    testOf(name, "", () => check(name, (values) => holds(type[0] === "i", Number(type.slice(1)))(...values)));
  }
}

testOf(["v_mbcnt_lo_u32_b32", "v_mbcnt_hi_u32_b32"], "count the bits of the lanes below", () => {
  const mask = 0x8f00_00f1_c000_1235n;
  const run = kernel(
    [
      ["v_mbcnt_lo_u32_b32", { vdst: 12, src0: 256 + 4, src1: 128 + 7 }],
      ["v_mbcnt_hi_u32_b32", { vdst: 12, src0: 256 + 5, src1: 256 + 12 }],
    ],
    { waveSize: 64 },
  );
  const [low, high] = elements(mask, 32, 2).map(Number);
  const lanes = run(Array(64).fill({ 4: low, 5: high }));
  expect(lanes.map((registers) => registers[12])).toEqual(
    lanes.map((_, lane) => 7 + Number(countOnes(unsigned(mask, lane), 64))),
  );
});
