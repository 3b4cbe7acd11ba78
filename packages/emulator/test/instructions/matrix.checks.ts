/** Matrix instructions: the product in every shape, how it is rounded, and the modifiers. */
import { expect } from "vitest";
import { ELEMENT_BITS, layoutsOf } from "../../src/isa/matrix-layouts.ts";
import { allOperations } from "../../src/isa/operation.ts";
import { memo } from "../../src/memo.ts";
import { EXEC, number, v } from "./assembler.ts";
import { randomBits } from "./cases.ts";
import { testOf } from "./checks.ts";
import { At, multiply, range, runOnRegisters, shapeOf } from "./matrix-rig.ts";
import { decode, encode, formatOf } from "./narrow-floats.ts";
import { currentGeneration, isGfx9 } from "./rig.ts";
import { dotByModel } from "./sum-models.ts";

const below = (limit) => Number(randomBits(30)) % limit;
const isInteger = (type) => /^[iu]/.test(type);
const waveSizes = () => (isGfx9() ? [64] : [32, 64]);

const bitsOf = (type, value) =>
  isInteger(type)
    ? BigInt.asUintN(ELEMENT_BITS[type], BigInt(value))
    : encode(formatOf(type, currentGeneration()), value);
const numberOf = (type, bits) =>
  isInteger(type) ? Number(BigInt.asIntN(32, bits)) : decode(formatOf(type, currentGeneration()), bits);

/** A matrix whose elements are made when they are first asked for. `axes` names its coordinates. */
function matrixOf(axes, make) {
  const element = memo(() => make());
  return (at) => element([...axes].map((axis) => at[axis]).join());
}

/**
 * Multiplies small whole numbers, for which any rounding is next to nothing. `seen` says how the instruction's modifiers
 * change the three matrices, and `types` how they change the factors' types.
 */
function checkProduct(name, { seen = {}, types, ...options } = {}) {
  const { k: length, factors, result } = shapeOf(name);
  const [typeOfA, typeOfB] = types ?? factors;
  const small = (type) => () => (type[0] === "u" ? below(2 ** ELEMENT_BITS[type]) : below(7) - 3);
  const [a, b, c] = [
    matrixOf("bik", small(typeOfA)),
    matrixOf("bkj", small(typeOfB)),
    matrixOf("bij", small(result)),
  ];
  const signs = !isGfx9() && isInteger(result) && !types && { neg: 3 };
  const elements = multiply(
    name,
    {
      a: (at) => bitsOf(typeOfA, a(at)),
      b: (at) => bitsOf(typeOfB, b(at)),
      c: (at) => bitsOf(result, c(at)),
    },
    { ...options, fields: { ...signs, ...options.fields } },
  );
  const read = (operand, matrix, at) => (seen[operand] ? seen[operand](matrix, at) : matrix(at));
  const expected = (at) =>
    range(length).reduce(
      (sum, k) => sum + read("a", a, { ...at, k }) * read("b", b, { ...at, k }),
      read("c", c, at),
    );
  // gfx11 is a unit off in the last place for some signs, and a bfloat16 is cut short after each step.
  const slack = currentGeneration() !== "gfx11" ? 0 : result === "bf16" ? 2 : 0.001;
  expect(elements.length).toBeGreaterThanOrEqual(64);
  expect(
    elements.filter((at) => !(Math.abs(numberOf(result, at.bits) - expected(at)) <= slack)).slice(0, 3),
  ).toEqual([]);
}

for (const { name, matrix } of allOperations()) {
  if (!matrix) continue;
  testOf(name, "multiplies and adds", () => {
    for (const waveSize of waveSizes()) checkProduct(name, { waveSize });
  });
}

/** Random bits whose exponent is within `spread` of `centre`, with now and then a zero, a denormal or any bits at all. */
function wildBits(type, centre, spread) {
  const { exponentBits, fractionBits, bias } = formatOf(type, currentGeneration());
  const any = randomBits(1 + exponentBits + fractionBits);
  const kind = below(400);
  if (kind === 0) return any;
  const wanted = Math.max(0, Math.min(bias + centre + below(2 * spread + 1) - spread, 2 ** exponentBits - 2));
  const sign = (any >> BigInt(exponentBits + fractionBits)) << BigInt(exponentBits + fractionBits);
  if (kind < 20) return type.endsWith("8") ? 0n : sign;
  return (
    sign |
    (BigInt(kind < 30 ? 0 : wanted) << BigInt(fractionBits)) |
    BigInt.asUintN(fractionBits, any | BigInt(type.endsWith("8")))
  );
}

function checkRounding(name, centre, spread, options) {
  const generation = currentGeneration();
  const shape = shapeOf(name);
  const { k: length, factors, result } = shape;
  const a = matrixOf("bik", () => wildBits(factors[0], centre, spread));
  const b = matrixOf("bkj", () => wildBits(factors[1], centre, spread));
  const c = matrixOf("bij", () => wildBits(result, 2 * centre, 5 * spread));
  const perLane = 2 ** layoutsOf(shape, { generation, waveSize: 64 }).a.element.length;
  const wrong = multiply(name, { a, b, c }, options).flatMap((at) => {
    const line = (matrix, type) =>
      range(length).map((k) => numberOf(type, matrix({ ...at, k }) & (type === "xf32" ? ~0x1fffn : -1n)));
    const expected = dotByModel(
      generation,
      shape,
      line(a, factors[0]),
      line(b, factors[1]),
      numberOf(result, c(at)),
      perLane,
    );
    const got = numberOf(result, at.bits);
    return Object.is(got, expected) ? [] : [{ ...at, got, expected }];
  });
  expect(wrong.slice(0, 3), `around 2^${centre}`).toEqual([]);
}

const ROUNDED = {
  gfx908: ["v_mfma_f32_16x16x16_f16", "v_mfma_f32_16x16x8_bf16"],
  gfx90a: ["v_mfma_f32_16x16x16_f16", "v_mfma_f32_16x16x8_bf16", "v_mfma_f32_16x16x16_bf16"],
  gfx942: ["4x4x4_16b_f16", "16x16x16_f16", "16x16x16_bf16", "16x16x8_xf32", "16x16x32_fp8_bf8"].map(
    (end) => `v_mfma_f32_${end}`,
  ),
  gfx950: ["v_mfma_f32_16x16x32_f16", "v_mfma_f32_16x16x32_bf8_fp8"],
  gfx11: ["f32_16x16x16_f16", "f32_16x16x16_bf16", "f16_16x16x16_f16", "bf16_16x16x16_bf16"].map(
    (end) => `v_wmma_${end}`,
  ),
};
ROUNDED.gfx12 = [...ROUNDED.gfx11, "v_wmma_f32_16x16x16_fp8_bf8"];

for (const [generation, names] of Object.entries(ROUNDED)) {
  for (const name of names) {
    const centres = /(bf16|xf32)$/.test(name) ? [0, -66, 60] : [0, -11, 5];
    testOf(
      name,
      "rounds as its model says, at both ends of the range",
      () => {
        for (const centre of centres) for (const spread of [1, 6]) checkRounding(name, centre, spread);
      },
      // No results from these generations' hardware have been compared with their models.
      { on: [generation], emulatorOnly: /^gfx9(0|5)/.test(generation) },
    );
  }
}

for (const [type, tiny] of [
  ["f32", 2 ** -12],
  ["f64", 2 ** -27],
]) {
  const name = `v_mfma_${type}_16x16x4_${type}`;
  testOf(name, "fuses each product in turn", () => {
    // The first product leaves only its last bit, and only if it is not rounded. The second is added to that.
    const factor = ({ k }) => bitsOf(type, [1 + tiny, tiny, 0, 0][k]);
    const [{ bits }] = multiply(name, { a: factor, b: factor, c: () => bitsOf(type, -1 - 2 * tiny) });
    expect(numberOf(type, bits)).toBe(2 * tiny * tiny);
  });
}

const FOUR_BLOCKS = "v_mfma_f32_16x16x4_4b_f16";
const negated = (matrix, at) => -matrix(at);

testOf(FOUR_BLOCKS, "broadcasts a block of A", () => {
  for (const [cbsz, abid] of [
    [1, 1],
    [2, 2],
  ]) {
    const a = (matrix, at) => matrix({ ...at, b: at.b - (at.b % 2 ** cbsz) + abid });
    checkProduct(FOUR_BLOCKS, { fields: { negHi: cbsz, opSel: abid }, seen: { a } });
  }
});

testOf(FOUR_BLOCKS, "moves B between groups of lanes", () => {
  const sources = [
    (b) => b,
    (b) => b % 2,
    (b) => 2 + (b % 2),
    (b) => (b + 1) % 4,
    ...range(4).map((group) => () => group),
  ];
  for (const [blgp, source] of sources.entries())
    checkProduct(FOUR_BLOCKS, {
      fields: { neg: blgp },
      seen: { b: (matrix, at) => matrix({ ...at, b: source(at.b) }) },
    });
});

testOf(FOUR_BLOCKS, "takes its operands from AGPRs", () => checkProduct(FOUR_BLOCKS, { inAgprs: true }));

const DOUBLES = "v_mfma_f64_16x16x4_f64";
testOf(
  DOUBLES,
  "negates what blgp says",
  () => {
    checkProduct(DOUBLES, { fields: { neg: 0b101 }, seen: { a: negated, c: negated } });
    checkProduct(DOUBLES, { fields: { neg: 0b010 }, seen: { b: negated } });
  },
  { on: ["gfx942"] },
);

for (const [name, code] of [
  [FOUR_BLOCKS, 245],
  [DOUBLES, 245],
  ["v_wmma_f16_16x16x16_f16", 245],
  ["v_wmma_i32_16x16x16_iu8", number(-2)],
])
  testOf(name, "takes a constant for C", () =>
    checkProduct(name, { fields: { src2: code }, seen: { c: () => -2 } }),
  );

const ANY_BYTES = "v_mfma_f32_16x16x128_f8f6f4";
testOf(
  ANY_BYTES,
  "takes its types from cbsz and blgp, and is refused for those of 4 and 6 bits",
  () => {
    checkProduct(ANY_BYTES, { fields: { negHi: 1 }, types: ["bf8", "fp8"] });
    expect(() => checkProduct(ANY_BYTES, { fields: { neg: 4 } })).toThrow(
      "is a product of 4-bit or 6-bit floats",
    );
  },
  { emulatorOnly: true },
);

const HALVES = "v_wmma_f32_16x16x16_f16";
testOf(
  HALVES,
  "negates either half of its factors, and takes the absolute value of C before negating it",
  () => {
    const where = (parity) => (matrix, at) => (at.k % 2 === parity ? -matrix(at) : matrix(at));
    const seen = { a: where(0), b: where(1), c: (matrix, at) => -Math.abs(matrix(at)) };
    checkProduct(HALVES, { fields: { neg: 0b101, negHi: 0b110 }, seen });
  },
);

const PACKED = "v_wmma_f16_16x16x16_f16";
testOf(PACKED, "uses the high halves of C and D", () => checkProduct(PACKED, { fields: { opSel: 4 } }), {
  on: ["gfx11"],
});

testOf(PACKED, "saturates if the mode register says so", () => {
  const large = () => bitsOf("f16", 1024);
  const results = [false, true].map(
    (saturateHalves) =>
      multiply(PACKED, { a: large, b: large, c: large }, { mode: { saturateHalves } })[0].bits,
  );
  expect(results).toEqual([0x7c00n, 0x7bffn]);
});

for (const bits of [8, 4]) {
  const name = `v_wmma_i32_16x16x16_iu${bits}`;
  testOf(name, "takes its signs from neg", () => {
    checkProduct(name, { fields: { neg: 1 }, types: [`i${bits}`, `u${bits}`] });
    checkProduct(name, { fields: { neg: 2 }, types: [`u${bits}`, `i${bits}`] });
  });
}

testOf(
  "v_mfma_i32_16x16x4_4b_i8",
  "uses every lane, active or not, and sees what the instruction before it wrote",
  () => {
    const code = [
      ["v_mov_b32", { vdst: At.a, src0: number(3) }],
      ["s_mov_b64", { sdst: EXEC, ssrc0: number(1) }],
      ["v_mfma_i32_16x16x4_4b_i8", { vdst: At.d, src0: v(At.a), src1: v(At.a), src2: number(1) }],
      ["s_mov_b64", { sdst: EXEC, ssrc0: number(-1) }],
      ["v_mov_b32", { vdst: At.a, src0: number(0) }],
    ];
    expect(
      new Set(
        runOnRegisters(code, [])
          .slice(At.d, At.d + 16)
          .flat(),
      ),
    ).toEqual(new Set([10]));
  },
  { on: ["gfx942"], emulatorOnly: true },
);
