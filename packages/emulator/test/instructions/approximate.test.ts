/** The instructions whose results the manuals only bound, and the division that is built on one of them. */
import { describe, expect, test } from "vitest";
import { VCC, v } from "./assembler.ts";
import { abs, elements, pack } from "./bigint.ts";
import { combinations, expectResults, randomBits } from "./cases.ts";
import { FORMATS, floatCases, NAN, over } from "./ieee.ts";
import { evaluate, kernel } from "./rig.ts";

const { f16, f32, f64 } = FORMATS;

const FUNCTIONS = {
  rcp: (x) => 1 / x,
  sqrt: Math.sqrt,
  rsq: (x) => 1 / Math.sqrt(x),
  exp: (x) => Math.exp(x * Math.LN2),
  log: (x) => Math.log(x) / Math.LN2,
};

describe.for(Object.entries(FORMATS))("%s", ([type, format]) => {
  const stems = Object.keys(FUNCTIONS).slice(0, type === "f64" ? 3 : undefined);
  test.for(stems)("v_%s is within one unit in the last place", (stem) => {
    const keep = type === "f32" ? format.flush : (bits) => bits;
    const cases = floatCases([format], 200);
    expectResults(
      cases,
      evaluate(`v_${stem}_${type}`, cases),
      ([bits]) => keep(format.fromNumber(FUNCTIONS[stem](format.toNumber(keep(bits))))),
      (got, expected) => (expected === NAN ? format.accepts(got, expected) : abs(got - expected) <= 1n),
    );
  });
});

test.for([
  ["f16", f16],
  ["f32", f32],
])("v_sin_%s and v_cos take turns, and are exact at the quarters", ([type, format]) => {
  const at = (stem, turns) =>
    evaluate(
      `v_${stem}_${type}`,
      turns.map((each) => [format.fromNumber(each)]),
    ).map((bits) => format.toNumber(bits));
  const turns = [-0, 0.25, 0.5, -0.25, 1000, Number.POSITIVE_INFINITY];
  expect(at("sin", turns)).toEqual([-0, 1, 0, -1, 0, Number.NaN]);
  expect(at("cos", turns)).toEqual([1, 0, -1, 0, 1, Number.NaN]);
  const root = format.toNumber(format.fromNumber(Math.SQRT1_2));
  expect([...at("sin", [0.125, 0.625]), ...at("cos", [0.375, -3.125])]).toEqual([root, -root, -root, root]);
});

test("v_trig_preop_f64 hands out the bits of 2/π", () => {
  // 2/π is 0x0.a2f9836e4e441529fc2757d1f534ddc0db629599 and so on.
  const digits = 0xa2f9836e4e441529fc2757d1f534ddc0db629599n;
  const segment = (end) => Number(BigInt.asUintN(53, digits >> BigInt(160 - end))) * 2 ** -end;
  const cases = [
    [1, 0n],
    [1, 1n],
    [2 ** 54, 2n],
    [2 ** 64, 0n],
  ].map(([angle, index]) => [f64.fromNumber(angle), index]);
  expect(evaluate("v_trig_preop_f64", cases).map((bits) => f64.toNumber(bits))).toEqual(
    [53, 106, 159, 63].map(segment),
  );
});

test("dot products of floats", () => {
  const halves = (...numbers) =>
    pack(
      numbers.map((number) => f16.fromNumber(number)),
      16,
    );
  const brains = (...numbers) =>
    pack(
      numbers.map((number) => f32.fromNumber(number) >> 16n),
      16,
    );
  const dot = (name, pair, start, fields) =>
    evaluate(name, [[pair(1.5, -2), pair(4, 0.25), start]], { fields })[0];
  expect(dot("v_dot2_f32_f16", halves, f32.one)).toBe(f32.fromNumber(6.5));
  expect(dot("v_dot2_f32_f16", halves, f32.one, { negHi: 1 })).toBe(f32.fromNumber(7.5));
  expect(dot("v_dot2_f32_bf16", brains, f32.one)).toBe(f32.fromNumber(6.5));
  expect(dot("v_dot2_f16_f16", halves, f16.one)).toBe(halves(6.5));
  expect(dot("v_dot2_bf16_bf16", brains, brains(1))).toBe(brains(6.5));
});

describe.for([
  ["f32", f32],
  ["f64", f64],
])("the sequence that clang emits to divide %s", ([type, format]) => {
  const [dividend, divisor, result, d, n, r, e, q] = [4, 6, 12, 20, 22, 24, 26, 28];
  const ONE = 242;
  const step = (stem, vdst, sources, more) => [
    `v_${stem}_${type}`,
    {
      vdst,
      src2: 0,
      ...Object.fromEntries(
        sources.map((source, index) => [`src${index}`, source === ONE ? ONE : v(source)]),
      ),
      ...more,
    },
  ];
  const refine = [step("fma", e, [d, r, ONE], { neg: 1 }), step("fma", r, [e, r, r])];
  const remainder = step("fma", e, [d, q, n], { neg: 1 });
  const code = [
    step("div_scale", d, [divisor, divisor, dividend], { sdst: 20 }),
    step("div_scale", n, [dividend, divisor, dividend], { sdst: VCC }),
    step("rcp", r, [d]),
    ...refine,
    ...(type === "f64" ? refine : []),
    step("mul", q, [n, r]),
    ...(type === "f32" ? [remainder, step("fma", q, [e, r, q])] : []),
    remainder,
    step("div_fmas", q, [e, r, q]),
    step("div_fixup", result, [q, divisor, dividend]),
  ];

  test("rounds correctly at both ends of the range", () => {
    const { smallestNormal, infinity, one } = format;
    const near = () => {
      const centre = [0n, 24n * smallestNormal, one - 12n * smallestNormal, infinity - 24n * smallestNormal][
        randomBits(20) % 4n
      ];
      return centre + (randomBits(format.bits) % (24n * smallestNormal));
    };
    const cases = combinations([format.edges(), format.edges()], () => [near(), near()], 3000);
    const run = kernel(code);
    const registersOf = (bits) =>
      Object.fromEntries(elements(pack(bits, 64), 32, 4).map((dword, index) => [4 + index, Number(dword)]));
    const quotients = [0, 1, 2]
      .flatMap((part) => run(cases.slice(1024 * part, 1024 * (part + 1)).map(registersOf)))
      .map((registers) => pack([registers[result], registers[result + 1]].map(BigInt), 32));
    expectResults(
      cases,
      quotients,
      (bits) => format.round(over(...bits.map((each) => format.value(each)))),
      format.accepts,
    );
  });
});
