/** The scalar unit's floats, which gfx11.5 brought. Their operands here are small enough for every result to be exact. */
import { expect } from "vitest";
import { LITERAL } from "./assembler.ts";
import { pack, unsigned } from "./bigint.ts";
import { expectResults } from "./cases.ts";
import { testOf } from "./checks.ts";
import { FORMATS, floatCases, order, RELATIONS } from "./ieee.ts";
import { evaluateScalar, runOne, showing } from "./rig.ts";

const { f16, f32 } = FORMATS;

const ARITHMETIC = {
  s_add: (a, b) => a + b,
  s_sub: (a, b) => a - b,
  s_mul: (a, b) => a * b,
  s_fmac: (a, b, old) => a * b + old,
  s_min: Math.min,
  s_max: Math.max,
  s_min_num: Math.min,
  s_max_num: Math.max,
  s_minimum: Math.min,
  s_maximum: Math.max,
  s_ceil: Math.ceil,
  s_floor: Math.floor,
  s_trunc: Math.trunc,
  s_rndne: (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)),
};
const OPERANDS = [
  [2.5, -1.25, 3],
  [-3.5, 0.5, -0.75],
  [1.75, 6, 1],
];

/** For each, an operand and the result. */
const APPROXIMATIONS = { rcp: [4, 0.25], sqrt: [16, 4], rsq: [16, 0.25], exp: [3, 8], log: [8, 3] };

const resultOf = (name, ...sources) => evaluateScalar(name, [{ sources }])[0].value;

for (const [type, format] of Object.entries({ f16, f32 })) {
  for (const [stem, compute] of Object.entries(ARITHMETIC)) {
    testOf(`${stem}_${type}`, "", () => {
      const cases = OPERANDS.map((numbers) => numbers.map((number) => format.fromNumber(number)));
      const results = evaluateScalar(
        `${stem}_${type}`,
        cases.map(([a, b, old]) => ({ sources: [a, b], old })),
      );
      const expected = OPERANDS.map((numbers) =>
        format.fromNumber(compute(...numbers.slice(0, compute.length))),
      );
      expect(results.map(({ value }) => value)).toEqual(expected);
    });
  }

  for (const [stem, [operand, result]] of Object.entries(APPROXIMATIONS)) {
    const name = `v_s_${stem}_${type}`;
    testOf(name, "", () =>
      expect(resultOf(name, format.fromNumber(operand))).toBe(format.fromNumber(result)),
    );
  }

  for (const [relation, orders] of Object.entries(RELATIONS)) {
    if (relation === "f" || relation === "t") continue;
    testOf(`s_cmp_${relation}_${type}`, "", () => {
      const cases = floatCases([format, format], 24);
      const results = evaluateScalar(
        `s_cmp_${relation}_${type}`,
        cases.map((sources) => ({ sources })),
      );
      const holds = (bits) => BigInt(orders.includes(order(...bits.map((each) => format.value(each)))));
      expectResults(
        cases,
        results.map(({ scc }) => scc),
        holds,
      );
    });
  }
}

const [half, single] = [f16, f32].map((format) => (number) => format.fromNumber(number));

const CONVERSIONS = {
  s_cvt_f32_i32: [[unsigned(-3n, 32)], single(-3)],
  s_cvt_f32_u32: [[1n << 31n], single(2 ** 31)],
  s_cvt_i32_f32: [[single(-3.75)], unsigned(-3n, 32)],
  s_cvt_u32_f32: [[single(2 ** 31)], 1n << 31n],
  s_cvt_f16_f32: [[single(-1.5)], half(-1.5)],
  s_cvt_f32_f16: [[pack([half(-1.5), half(2)], 16)], single(-1.5)],
  s_cvt_hi_f32_f16: [[pack([half(-1.5), half(2)], 16)], single(2)],
  s_cvt_pk_rtz_f16_f32: [[single(2051), single(-2051)], pack([half(2050), half(-2050)], 16)],
};
for (const [name, [sources, result]] of Object.entries(CONVERSIONS))
  testOf(name, "", () => expect(resultOf(name, ...sources)).toBe(result));

testOf(["s_fmaak_f32", "s_fmamk_f32"], "put their constant in its place in a × b + c", () => {
  const [two, three, five] = [2, 3, 5].map((number) => Number(single(number)));
  const operands = { ssrc0: 4, ssrc1: 5, trailer: five };
  const code = [
    ["s_mov_b32", { sdst: 4, ssrc0: LITERAL, trailer: two }],
    ["s_mov_b32", { sdst: 5, ssrc0: LITERAL, trailer: three }],
    ["s_fmaak_f32", { sdst: 8, ...operands }],
    ["s_fmamk_f32", { sdst: 9, ...operands }],
  ];
  expect(runOne([...code, ...showing(8, 9)])).toMatchObject({ 8: Number(single(11)), 9: Number(single(13)) });
});
