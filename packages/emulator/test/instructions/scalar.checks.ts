/** The scalar unit's integer arithmetic and logic. */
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
  signed,
  unsigned,
} from "./bigint.ts";
import { expectResults, integerCases, randomBits } from "./cases.ts";
import { testOf } from "./checks.ts";
import { describeInstruction, evaluateScalar } from "./rig.ts";

/** A reference gives what changes. `nonzero` asks for `scc` to say whether the result has a bit set. */
const tested = (value) => ({ value, scc: "nonzero" });
const carried = (value) => ({ value, scc: value !== unsigned(value, 32) });
const overflowed = (value) => ({ value, scc: value !== signed(value, 32) });
const i32 = (value) => signed(value, 32);
const quads = (value, bits) => elements(value, 4, bits / 4).map((quad) => (quad ? -1n : 0n));

const LOGIC = {
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  nand: (a, b) => ~(a & b),
  nor: (a, b) => ~(a | b),
  xnor: (a, b) => ~(a ^ b),
  and_not0: (a, b) => ~a & b,
  and_not1: (a, b) => a & ~b,
  or_not0: (a, b) => ~a | b,
  or_not1: (a, b) => a | ~b,
};

function atWidth(bits) {
  const wrapped = (count) => count % BigInt(bits);
  const field = (value, extend, control) =>
    tested(extend(value >> wrapped(control), (control >> 16n) % 128n));
  const logic = Object.entries(LOGIC).flatMap(([name, combine]) => {
    const onExec =
      (keepsOld) =>
      ([a], { exec }) => {
        const next = unsigned(combine(a, exec), bits);
        return { value: keepsOld ? exec : next, exec: next, scc: next !== 0n };
      };
    return [
      [`s_${name}_saveexec_b${bits}`, onExec(true)],
      ...(name.startsWith("and_not") ? [[`s_${name}_wrexec_b${bits}`, onExec(false)]] : []),
      ...(name.endsWith("not0") ? [] : [[`s_${name}_b${bits}`, ([a, b]) => tested(combine(a, b))]]),
    ];
  });
  const others = {
    s_mov_b: ([a]) => ({ value: a }),
    s_cmov_b: ([a], { scc }) => (scc ? { value: a } : {}),
    s_cselect_b: ([a, b], { scc }) => ({ value: scc ? a : b }),
    s_not_b: ([a]) => tested(~a),
    s_lshl_b: ([a, count]) => tested(a << wrapped(count)),
    s_lshr_b: ([a, count]) => tested(a >> wrapped(count)),
    s_ashr_i: ([a, count]) => tested(signed(a, bits) >> wrapped(count)),
    s_bfe_u: ([a, control]) => field(a, unsigned, control),
    s_bfe_i: ([a, control]) => field(signed(a, bits), signed, control),
    s_bfm_b: ([width, offset]) => ({ value: unsigned(-1n, wrapped(width)) << wrapped(offset) }),
    s_brev_b: ([a]) => ({ value: fromDigits(digits(a, bits).reverse()) }),
    s_bcnt0_i32_b: ([a]) => tested(countOnes(~a, bits)),
    s_bcnt1_i32_b: ([a]) => tested(countOnes(a, bits)),
    s_ff0_i32_b: ([a]) => ({ value: fromBottom(a, bits, "0") }),
    s_ctz_i32_b: ([a]) => ({ value: fromBottom(a, bits) }),
    s_clz_i32_u: ([a]) => ({ value: fromTop(a, bits) }),
    [bits === 32 ? "s_cls_i" : "s_cls_i32_i"]: ([a]) => ({ value: firstUnlikeSign(a, bits) }),
    s_bitset0_b: ([at], { old }) => ({ value: old & ~(1n << wrapped(at)) }),
    s_bitset1_b: ([at], { old }) => ({ value: old | (1n << wrapped(at)) }),
    s_bitcmp0_b: ([a, at]) => ({ scc: (a >> wrapped(at)) % 2n === 0n }),
    s_bitcmp1_b: ([a, at]) => ({ scc: (a >> wrapped(at)) % 2n === 1n }),
    s_wqm_b: ([a]) => tested(pack(quads(a, bits), 4)),
    s_quadmask_b: ([a]) => tested(pack(quads(a, bits), 1)),
    s_cmp_eq_u: ([a, b]) => ({ scc: a === b }),
    s_cmp_lg_u: ([a, b]) => ({ scc: a !== b }),
  };
  return [...logic, ...Object.entries(others).map(([stem, reference]) => [stem + bits, reference])];
}

function ordering(type, read) {
  const references = {
    cmp_lt: (a, b) => ({ scc: a < b }),
    cmp_le: (a, b) => ({ scc: a <= b }),
    cmp_gt: (a, b) => ({ scc: a > b }),
    cmp_ge: (a, b) => ({ scc: a >= b }),
    min: (a, b) => ({ value: min(a, b), scc: a < b }),
    max: (a, b) => ({ value: max(a, b), scc: a > b }),
    mul_hi: (a, b) => ({ value: (a * b) >> 32n }),
  };
  return Object.entries(references).map(([stem, reference]) => [
    `s_${stem}_${type}`,
    (values) => reference(...values.map(read)),
  ]);
}

const REFERENCES = [
  ...[32, 64].flatMap(atWidth),
  ...ordering("u32", BigInt),
  ...ordering("i32", i32),
  ...[1n, 2n, 3n, 4n].map((by) => [`s_lshl${by}_add_u32`, ([a, b]) => carried((a << by) + b)]),
  ...["ll", "lh", "hl", "hh"].map((halves) => [
    `s_pack_${halves}_b32_b16`,
    (values) => ({
      value: pack(
        values.map((value, index) => (halves[index] === "h" ? value >> 16n : value)),
        16,
      ),
    }),
  ]),
  ...Object.entries({
    s_cmp_eq_i32: ([a, b]) => ({ scc: a === b }),
    s_cmp_lg_i32: ([a, b]) => ({ scc: a !== b }),
    s_add_u32: ([a, b]) => carried(a + b),
    s_sub_u32: ([a, b]) => carried(a - b),
    s_addc_u32: ([a, b], { scc }) => carried(a + b + scc),
    s_subb_u32: ([a, b], { scc }) => carried(a - b - scc),
    s_add_i32: ([a, b]) => overflowed(i32(a) + i32(b)),
    s_sub_i32: ([a, b]) => overflowed(i32(a) - i32(b)),
    s_add_nc_u64: ([a, b]) => ({ value: a + b }),
    s_sub_nc_u64: ([a, b]) => ({ value: a - b }),
    s_mul_i32: ([a, b]) => ({ value: a * b }),
    s_mul_u64: ([a, b]) => ({ value: a * b }),
    s_abs_i32: ([a]) => tested(abs(i32(a))),
    s_absdiff_i32: ([a, b]) => tested(abs(i32(a - b))),
    s_sext_i32_i8: ([a]) => ({ value: signed(a, 8) }),
    s_sext_i32_i16: ([a]) => ({ value: signed(a, 16) }),
    s_bitreplicate_b64_b32: ([a]) => ({ value: fromDigits(digits(a, 32).map((digit) => digit + digit)) }),
  }),
];

function check(name, reference) {
  const { sources, results } = describeInstruction(name);
  const bits = results[0] ?? 32;
  const cases = integerCases(sources, 60).map((values) => ({
    sources: values,
    old: randomBits(bits),
    scc: randomBits(9) >> 8n,
    exec: randomBits(name.includes("exec") ? bits : 32),
  }));
  expectResults(cases, evaluateScalar(name, cases), (before) => {
    const { value = before.old, scc = before.scc, exec = before.exec } = reference(before.sources, before);
    return {
      value: unsigned(value, bits),
      scc: BigInt(scc === "nonzero" ? unsigned(value, bits) !== 0n : scc),
      exec,
    };
  });
}

for (const [name, reference] of REFERENCES) testOf(name, "", () => check(name, reference));
