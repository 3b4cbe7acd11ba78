/** Conversions to and from floats. */
import { expect } from "vitest";
import { pack, saturate, signed, unsigned } from "./bigint.ts";
import { expectResults, integerCases } from "./cases.ts";
import { testOf } from "./checks.ts";
import {
  BF16,
  FORMATS,
  floatCases,
  integer,
  isInfinite,
  isNotANumber,
  plus,
  times,
  toInteger,
} from "./ieee.ts";
import { evaluate } from "./rig.ts";

const { f16, f32, f64 } = FORMATS;

function check(name, format, cases, reference, options) {
  expectResults(cases, evaluate(name, cases, options), (bits) => reference(...bits), format?.accepts);
}

/** Floats around the limits of the integer types, and around the ends of the narrower formats. */
function boundaries(format) {
  const numbers = [
    255,
    2 ** 15,
    2 ** 16,
    2 ** 31,
    2 ** 32,
    65_520,
    2 ** -25,
    2 ** -14,
    1 + 2 ** -11,
    1 + 2 ** -24,
    2 ** -150,
    2 ** 128 - 2 ** 103,
  ];
  return numbers.flatMap((number) =>
    [-1n, 0n, 1n].flatMap((step) =>
      [number, -number].map((each) => [unsigned(format.fromNumber(each) + step, format.bits)]),
    ),
  );
}

const casesOf = (format) => [...floatCases([format]), ...boundaries(format)];

function limited(value, bits, isSigned, rounding = "zero") {
  if (isNotANumber(value)) return 0n;
  const whole = isInfinite(value) ? (value.isNegative ? -1n : 1n) << 64n : toInteger(value, rounding);
  return unsigned(saturate(whole, bits, isSigned), bits);
}

const ROUNDINGS = ["nearest", "up", "down", "zero"];

for (const [to, from] of [
  ["f16", "f32"],
  ["f32", "f16"],
  ["f32", "f64"],
  ["f64", "f32"],
]) {
  const name = `v_cvt_${to}_${from}`;
  testOf(name, "rounds each way", () => {
    for (const rounding of ROUNDINGS) {
      const convert = (bits) => FORMATS[to].round(FORMATS[from].value(bits), rounding);
      check(name, FORMATS[to], casesOf(FORMATS[from]), convert, { mode: { rounding } });
    }
  });
}

for (const types of ["f16_i16", "f16_u16", "f32_i32", "f32_u32", "f64_i32", "f64_u32"]) {
  const [format, bits] = [FORMATS[types.slice(0, 3)], Number(types.slice(-2))];
  testOf(`v_cvt_${types}`, "rounds each way", () => {
    for (const rounding of ROUNDINGS) {
      const convert = (value) =>
        format.round(integer(types.includes("i") ? signed(value, bits) : value), rounding);
      check(`v_cvt_${types}`, format, integerCases([bits], 200), convert, { mode: { rounding } });
    }
  });
}

const roundTrip = () => {
  const halves = Array.from({ length: 2 ** 16 }, (_, bits) => BigInt(bits)).filter(
    (bits) => !f16.isSignalling(bits),
  );
  const floats = evaluate(
    "v_cvt_f32_f16",
    halves.map((bits) => [bits]),
  );
  const back = evaluate(
    "v_cvt_f16_f32",
    floats.map((bits) => [bits]),
  );
  expect(halves.filter((bits, index) => back[index] !== bits)).toEqual([]);
};
testOf(["v_cvt_f32_f16", "v_cvt_f16_f32"], "bring every half back", roundTrip, { on: ["gfx10.3"] });

for (const types of ["i16_f16", "u16_f16", "i32_f32", "u32_f32", "i32_f64", "u32_f64"]) {
  const format = FORMATS[types.slice(-3)];
  testOf(`v_cvt_${types}`, "truncates and saturates", () =>
    check(`v_cvt_${types}`, undefined, casesOf(format), (bits) =>
      limited(format.value(bits), Number(types.slice(1, 3)), types[0] === "i"),
    ),
  );
}

testOf("v_cvt_floor_i32_f32", "rounds down", () =>
  check("v_cvt_floor_i32_f32", undefined, casesOf(f32), (bits) => limited(f32.value(bits), 32, true, "down")),
);

testOf("v_cvt_nearest_i32_f32", "takes ties up", () => {
  const half = f64.value(f64.fromNumber(0.5));
  check("v_cvt_nearest_i32_f32", undefined, casesOf(f32), (bits) =>
    limited(plus(f32.value(bits), half), 32, true, "down"),
  );
});

for (const byte of [0n, 1n, 2n, 3n]) {
  testOf(`v_cvt_f32_ubyte${byte}`, "", () =>
    check(`v_cvt_f32_ubyte${byte}`, f32, integerCases([32], 50), (value) =>
      f32.round(integer(unsigned(value >> (8n * byte), 8))),
    ),
  );
}

testOf("v_cvt_off_f32_i4", "gives sixteenths", () => {
  expect(evaluate("v_cvt_off_f32_i4", [[0x7n], [0x18n], [0xfn]]).map((bits) => f32.toNumber(bits))).toEqual([
    0.4375, -0.5, -0.0625,
  ]);
});

const snorm = (value) => {
  const result = limited(times(value, integer(0x7fffn)), 16, true, "nearest");
  return result === 0x8000n ? 0x8001n : result;
};
const unorm = (value) => limited(times(value, integer(0xffffn)), 16, false, "nearest");

for (const [name, convert] of [
  ["v_cvt_norm_i16_f16", snorm],
  ["v_cvt_norm_u16_f16", unorm],
])
  testOf(name, "", () => check(name, undefined, casesOf(f16), (bits) => convert(f16.value(bits))));

const PAIRS = [
  ["norm_i16_f32", snorm],
  ["norm_u16_f32", unorm],
  ["norm_i16_f16", snorm],
  ["norm_u16_f16", unorm],
  ["i16_f32", (value) => limited(value, 16, true)],
  ["u16_f32", (value) => limited(value, 16, false)],
  ["rtz_f16_f32", (value) => f16.round(value, "zero")],
  ["f16_f32", (value) => f16.round(value)],
  ["bf16_f32", (value) => BF16.round(value)],
];

function checkPair(types, convert) {
  const format = FORMATS[types.slice(-3)];
  const values = casesOf(format)
    .flat()
    .filter((bits) => !(types.includes("f16_") && format.isNaN(bits)));
  const cases = values.map((bits, index) => [bits, values.at(-index)]);
  check(`v_cvt_pk_${types}`, undefined, cases, (...pair) =>
    pack(
      pair.map((bits) => convert(format.value(bits))),
      16,
    ),
  );
}

for (const [types, convert] of PAIRS) testOf(`v_cvt_pk_${types}`, "", () => checkPair(types, convert));

testOf("v_cvt_f32_bf16", "", () =>
  check("v_cvt_f32_bf16", undefined, floatCases([BF16]), (bits) => bits << 16n),
);

testOf("v_cvt_pk_u8_f32", "replaces one byte", () => {
  const cases = [
    [17, 0n],
    [300, 1n],
    [-5, 7n],
  ].map(([number, byte]) => [f32.fromNumber(number), byte, 0xaabbccddn]);
  expect(evaluate("v_cvt_pk_u8_f32", cases)).toEqual([0xaabbcc11n, 0xaabbffddn, 0x00bbccddn]);
});
