/** The instructions whose results the manuals only bound, and the division that is built on one of them. */
import { expect } from "vitest";
import { VCC, v } from "./assembler.ts";
import { abs, elements, pack } from "./bigint.ts";
import { combinations, expectResults, randomBits } from "./cases.ts";
import { testOf } from "./checks.ts";
import { FORMATS, floatCases, NAN, over } from "./ieee.ts";
import { evaluate, isOnGpu, kernel } from "./rig.ts";

const { f16, f32, f64 } = FORMATS;

const FUNCTIONS = {
  rcp: (x) => 1 / x,
  rcp_iflag: (x) => 1 / x,
  sqrt: Math.sqrt,
  rsq: (x) => 1 / Math.sqrt(x),
  exp: (x) => Math.exp(x * Math.LN2),
  log: (x) => Math.log(x) / Math.LN2,
  exp_dx9_zero: (x) => Math.exp(x * Math.LN2),
  log_dx9_zero: (x) => Math.log(x) / Math.LN2,
};
const STEMS = {
  f16: ["rcp", "sqrt", "rsq", "exp", "log"],
  f32: Object.keys(FUNCTIONS),
  f64: ["rcp", "sqrt", "rsq"],
};

for (const [type, format] of Object.entries(FORMATS)) {
  for (const stem of STEMS[type])
    testOf(`v_${stem}_${type}`, "is as close as the manuals promise", () => {
      const units = type === "f64" && isOnGpu() ? 2n ** 29n : 1n;
      const keep = type === "f32" ? format.flush : (bits) => bits;
      const cases = floatCases([format], 200);
      expectResults(
        cases,
        evaluate(`v_${stem}_${type}`, cases),
        ([bits]) => keep(format.fromNumber(FUNCTIONS[stem](format.toNumber(keep(bits))))),
        (got, expected) => (expected === NAN ? format.accepts(got, expected) : abs(got - expected) <= units),
      );
    });
}

function checkSineAndCosine(type, format) {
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
}

for (const [type, format] of Object.entries({ f16, f32 }))
  testOf(
    [`v_sin_${type}`, `v_cos_${type}`],
    "take turns, and are exact at the quarters",
    () => checkSineAndCosine(type, format),
    { emulatorOnly: true },
  );

testOf("v_trig_preop_f64", "hands out the bits of 2/π", () => {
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

for (const [result, element] of [
  ["f32", "f16"],
  ["f32", "bf16"],
  ["f16", "f16"],
  ["bf16", "bf16"],
]) {
  const name = `v_dot2_${result}_${element}`;
  const bitsOf = (type, number) =>
    type === "bf16" ? f32.fromNumber(number) >> 16n : FORMATS[type].fromNumber(number);
  const pair = (...numbers) =>
    pack(
      numbers.map((number) => bitsOf(element, number)),
      16,
    );
  const dot = (fields, second) =>
    evaluate(name, [[pair(1.5, second), pair(4, 0.25), bitsOf(result, 1)]], { fields });
  testOf(name, "", () => {
    expect(dot({}, 2)).toEqual([bitsOf(result, 7.5)]);
    if (result === "f32") expect(dot({ negHi: 1 }, -2)).toEqual([bitsOf(result, 7.5)]);
  });
}

testOf("v_div_fixup_f16", "gives the quotient its sign, and handles zeros", () => {
  const cases = [
    [1.5, -2, 3],
    [1.5, 0, 3],
    [1.5, 2, -0],
  ].map((numbers) => numbers.map((number) => f16.fromNumber(number)));
  expect(evaluate("v_div_fixup_f16", cases).map((bits) => f16.toNumber(bits))).toEqual([
    -1.5,
    Number.POSITIVE_INFINITY,
    -0,
  ]);
});

for (const [type, format] of Object.entries({ f32, f64 })) {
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

  const steps = ["scale", "fmas", "fixup"].map((stem) => `v_div_${stem}_${type}`);
  testOf(steps, "divide correctly at both ends of the range, in the sequence that clang emits", () => {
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
}
