/** The float arithmetic that is exact or correctly rounded. */
import { expect } from "vitest";
import { elements, pack, saturate, signed, unsigned } from "./bigint.ts";
import { combinations, expectResults, randomBits } from "./cases.ts";
import { testOf } from "./checks.ts";
import {
  FORMATS,
  floatCases,
  integer,
  NAN,
  negated,
  order,
  plus,
  powerOfTwo,
  RELATIONS,
  times,
  toInteger,
} from "./ieee.ts";
import { describeInstruction, evaluate } from "./rig.ts";

const ROUNDINGS = ["nearest", "up", "down", "zero"];
const { f16, f32 } = FORMATS;

function check(name, format, cases, reference, options) {
  expectResults(cases, evaluate(name, cases, options), (bits) => reference(...bits), format?.accepts);
}

const whole =
  (rounding) =>
  ([a]) =>
    a.d === 0n ? a : { ...integer(toInteger(a, rounding)), isNegative: a.isNegative };

const ARITHMETIC = {
  add: ([a, b], rounding) => plus(a, b, rounding),
  mul: ([a, b]) => times(a, b),
  fma: ([a, b, c], rounding) => plus(times(a, b), c, rounding),
};
const TO_WHOLE = { ceil: whole("up"), floor: whole("down"), trunc: whole("zero"), rndne: whole("nearest") };
const SUBTRACTION = {
  sub: ([a, b], rounding) => plus(a, negated(b), rounding),
  subrev: ([a, b], rounding) => plus(b, negated(a), rounding),
};

function checkExact(name, format, exact, mode = {}, count = 150) {
  const { rounding = "nearest", flush } = mode;
  const keep = flush ? format.flush : (bits) => bits;
  const cases = floatCases(
    describeInstruction(name).sources.map(() => format),
    count,
  );
  const reference = (...bits) => {
    const value = exact(
      bits.map((each) => format.value(keep(each))),
      rounding,
    );
    return flush ? format.roundFlushing(value, rounding) : format.round(value, rounding);
  };
  check(name, format, cases, reference, { mode });
}

for (const [type, format] of Object.entries(FORMATS)) {
  const rounded = Object.entries({ ...ARITHMETIC, ...(type !== "f64" && SUBTRACTION) });
  for (const [stem, exact] of rounded) {
    const name = `v_${stem}_${type}`;
    for (const rounding of ROUNDINGS)
      testOf(name, `rounding ${rounding}`, () => checkExact(name, format, exact, { rounding }));
    testOf(name, "flushing denormals", () => checkExact(name, format, exact, { flush: true }));
  }

  for (const [stem, exact] of Object.entries(TO_WHOLE))
    testOf(`v_${stem}_${type}`, "", () => checkExact(`v_${stem}_${type}`, format, exact));

  testOf(`v_fma_${type}`, "keeps the bits that a product loses", () => {
    const cases = floatCases([format, format], 100).flatMap(([a, b]) => {
      const product = format.round(negated(times(format.value(a), format.value(b))));
      return product === NAN ? [] : [[a, b, product]];
    });
    check(`v_fma_${type}`, format, cases, (...bits) =>
      format.round(ARITHMETIC.fma(bits.map((each) => format.value(each)))),
    );
  });

  testOf(`v_fract_${type}`, "stays below one", () => {
    check(`v_fract_${type}`, format, floatCases([format]), (bits) => {
      const value = format.value(bits);
      const result = format.round(plus(value, negated(TO_WHOLE.floor([value]))));
      return result === format.one ? format.one - 1n : result;
    });
  });

  const checkScaling = (rounding) => {
    const width = type === "f16" ? 16 : 32;
    const reach = format.bias + format.fractionBits;
    const steps = [0n, 1n, format.bias, format.bias + 1n, reach, reach + 1n, reach + format.bias, 0x7fffn];
    const exponents = steps.flatMap((step) => [step, unsigned(-step, width)]);
    const random = () => [format.random(), unsigned((randomBits(30) % (4n * reach)) - 2n * reach, width)];
    const exact = (bits, by) => times(format.value(bits), powerOfTwo(saturate(signed(by, width), 13, true)));
    const cases = combinations([format.edges(), exponents], random, 150);
    check(`v_ldexp_${type}`, format, cases, (bits, by) => format.round(exact(bits, by), rounding), {
      mode: { rounding },
    });
  };
  testOf(`v_ldexp_${type}`, "rounds each way", () => ROUNDINGS.forEach(checkScaling));

  const exponentOf = `v_frexp_exp_${type === "f16" ? "i16" : "i32"}_${type}`;
  testOf(
    [`v_frexp_mant_${type}`, exponentOf],
    "split a number into a fraction from one half up, and an exponent",
    () => {
      const cases = floatCases([format]);
      const fractions = evaluate(`v_frexp_mant_${type}`, cases);
      const exponents = evaluate(exponentOf, cases);
      cases.forEach(([bits], index) => {
        const { n, d } = format.value(bits);
        const [fraction, exponent] = [fractions[index], signed(exponents[index], 16)];
        expect(format.round(times(format.value(fraction), powerOfTwo(exponent)))).toBe(
          format.isNaN(bits) ? NAN : bits,
        );
        if (n === 0n || d === 0n) expect(exponent).toBe(0n);
        else expect((fraction % format.sign) / format.smallestNormal).toBe(format.bias - 1n);
      });
    },
  );

  for (const [relation, orders] of Object.entries(RELATIONS)) {
    const holds = (a, b) => BigInt(orders.includes(order(format.value(a), format.value(b))));
    const name = `v_cmp_${relation}_${type}`;
    testOf(name, "", () => check(name, undefined, floatCases([format, format], 600), holds));
  }

  testOf(`v_cmp_class_${type}`, "", () => {
    const classOf = (bits) => {
      if (format.isNaN(bits)) return format.isSignalling(bits) ? 0n : 1n;
      const size = BigInt(
        [1n, format.smallestNormal, format.infinity].filter((least) => bits % format.sign >= least).length,
      );
      return bits < format.sign ? 6n + size : 5n - size;
    };
    const masks = Array.from({ length: 10 }, (_, bit) => 1n << BigInt(bit));
    const cases = combinations([format.edges(), masks], () => [format.random(), randomBits(10)]);
    check(`v_cmp_class_${type}`, undefined, cases, (bits, mask) => (mask >> classOf(bits)) & 1n);
  });

  const rank = (bits) => (bits < format.sign ? bits : format.sign - 1n - bits);
  const numeric = (which) => (a, b) => (rank(a) < rank(b) === (which === "min") ? a : b);
  const isUnordered = (bits) => bits === NAN || format.isNaN(bits);
  const lenient = (which) => (a, b) =>
    isUnordered(a) ? (isUnordered(b) ? NAN : b) : isUnordered(b) ? a : numeric(which)(a, b);
  const signals = (bits) => bits !== NAN && format.isSignalling(bits);
  const ATTITUDES = [
    [(stem) => stem, (which) => (a, b) => (signals(a) || signals(b) ? NAN : lenient(which)(a, b))],
    [(stem) => `${stem}_num`, lenient],
    [
      (stem) => stem.replace(/min|max/g, "$&imum"),
      (which) => (a, b) => (isUnordered(a) || isUnordered(b) ? NAN : numeric(which)(a, b)),
    ],
  ];
  const stems = ["min", "max", ...(type === "f64" ? [] : ["min3", "max3", "minmax", "maxmin"])];
  const all = ATTITUDES.flatMap(([rename, pick]) =>
    stems.map((stem) => [`v_${rename(stem)}_${type}`, stem, pick]),
  );
  const checkExtreme = (name, stem, pick) => {
    const [first, second = first] = stem.match(/min|max/g).map(pick);
    const cases = floatCases(
      describeInstruction(name).sources.map(() => format),
      600,
    );
    check(name, format, cases, (a, b, c) => (c === undefined ? first(a, b) : second(first(a, b), c)));
  };
  for (const [name, stem, pick] of all) testOf(name, "", () => checkExtreme(name, stem, pick));

  testOf(`v_max_${type}`, "prefers a number to a signalling NaN outside IEEE mode", () => {
    expect(
      evaluate(`v_max_${type}`, [[format.infinity + 1n, format.one]], { mode: { ieee: false } }),
    ).toEqual([format.one]);
  });

  const median =
    (pick) =>
    (...bits) =>
      bits.some(isUnordered)
        ? bits.reduce(pick("min"))
        : bits.sort((a, b) => (rank(a) < rank(b) ? -1 : 1))[1];
  for (const [rename, pick] of type === "f64" ? [] : ATTITUDES.slice(0, 2)) {
    const name = `v_${rename("med3")}_${type}`;
    testOf(name, "is the minimum if there is a NaN", () =>
      check(name, format, floatCases([format, format, format], 600), median(pick)),
    );
  }

  const apply = (fields, mode, ...numbers) =>
    format.toNumber(
      evaluate(
        `v_add_${type}`,
        [numbers.map((each) => (Number.isNaN(each) ? format.sign - 1n : format.fromNumber(each)))],
        { fields, mode },
      )[0],
    );

  const add = `v_add_${type}`;
  const withIeeeMode = { on: ["gfx10.3", "gfx942"] };
  testOf(add, "applies abs before neg", () =>
    expect(apply({ abs: 0b11, neg: 0b01 }, {}, -3, -0.5)).toBe(-2.5),
  );

  testOf(
    add,
    "clamps to 0 and 1, and takes a NaN to 0 in DX10 mode",
    () => {
      expect([-3, 0.25, 7, Number.NaN].map((a) => apply({ clamp: 1 }, {}, a, 0.5))).toEqual([0, 0.75, 1, 0]);
      expect(apply({ clamp: 1 }, { dx10Clamp: false }, Number.NaN, 0.5)).toBeNaN();
    },
    withIeeeMode,
  );

  testOf(
    add,
    "scales by omod only outside IEEE mode, and without denormals",
    () => {
      expect([1, 2, 3].map((omod) => apply({ omod }, { ieee: false, flush: true }, 1, 2))).toEqual([
        6, 12, 1.5,
      ]);
      expect([{ flush: true }, { ieee: false }].map((mode) => apply({ omod: 1 }, mode, 1, 2))).toEqual([
        3, 3,
      ]);
    },
    withIeeeMode,
  );
}

testOf("v_mul_f16", "saturates if the mode register says so", () => {
  const cases = [
    [0x7bffn, 0xc000n],
    [f16.infinity, f16.one],
  ];
  expect(evaluate("v_mul_f16", cases, { mode: { saturateHalves: true } })).toEqual([0xfbffn, f16.infinity]);
});

for (const [type, format] of Object.entries({ f16, f32 })) {
  testOf(`v_mad_${type}`, "rounds twice and flushes", () => {
    const read = (bits) => (bits === NAN ? format.value(format.sign - 1n) : format.value(format.flush(bits)));
    check(`v_mad_${type}`, format, floatCases([format, format, format]), (a, b, c) =>
      format.flush(format.round(plus(read(format.roundFlushing(times(read(a), read(b)))), read(c)))),
    );
  });

  for (const [stem, exact] of Object.entries(ARITHMETIC)) {
    testOf(`v_pk_${stem}_${type}`, "with the high result's first source negated", () => {
      const cases = floatCases(Array(stem === "fma" ? 3 : 2).fill(format), 100);
      const pairs = cases.map((bits) =>
        bits.map((each, source) => pack([each, source ? each : each ^ format.sign], format.bits)),
      );
      const results = evaluate(`v_pk_${stem}_${type}`, pairs, { fields: { negHi: 1 } });
      for (const side of [0, 1]) {
        const halves = results.map((both) => elements(both, format.bits, 2)[side]);
        expectResults(
          cases,
          halves,
          (bits) => format.round(exact(bits.map((each) => format.value(each)))),
          format.accepts,
        );
      }
    });
  }
}

const halves = (...numbers) =>
  pack(
    numbers.map((number) => f16.fromNumber(number)),
    16,
  );
for (const stem of ["min", "max", "min_num", "max_num", "minimum", "maximum", "minimum3", "maximum3"]) {
  testOf(`v_pk_${stem}_f16`, "", () => {
    const expected = stem.startsWith("min") ? halves(1, -4) : halves(3, -2);
    expect(evaluate(`v_pk_${stem}_f16`, [[halves(1, -2), halves(3, -4), halves(2, -3)]])).toEqual([expected]);
  });
}

for (const stem of ["mul", "fma", "mad"]) {
  testOf(`v_${stem}_dx9_zero_f32`, "makes zero times anything zero, as Direct3D 9 does", () => {
    const factors = [
      [f32.sign, f32.infinity],
      [f32.sign - 1n, 0n],
      [f32.one, f32.infinity],
    ];
    const added = stem === "mul" ? 0n : f32.one;
    const results = evaluate(
      `v_${stem}_dx9_zero_f32`,
      factors.map((pair) => [...pair, added]),
    );
    expect(results).toEqual([added, added, f32.infinity]);
  });
}

const MIXED = { opSelHi: 0b01, opSelHi2: 1 };
const flushed = (bits) => f32.value(bits === NAN ? f32.sign - 1n : f32.flush(bits));
const MIXTURES = {
  fma: (a, b, c) => f32.round(plus(times(f16.value(a), f32.value(b)), f16.value(c))),
  mad: (a, b, c) =>
    f32.flush(f32.round(plus(flushed(f32.roundFlushing(times(f16.value(a), flushed(b)))), f16.value(c)))),
};

for (const [stem, mixed] of Object.entries(MIXTURES)) {
  testOf(`v_${stem}_mix_f32`, "reads halves where op_sel_hi says", () =>
    check(`v_${stem}_mix_f32`, f32, floatCases([f16, f32, f16]), mixed, { fields: MIXED }),
  );

  for (const [name, shift] of [
    [`v_${stem}_mixlo_f16`, 0n],
    [`v_${stem}_mixhi_f16`, 16n],
  ]) {
    testOf(name, "rounds that to a half", () => {
      const cases = floatCases([f16, f32, f16]);
      const narrowed = evaluate(name, cases, { fields: MIXED }).map((bits) => unsigned(bits >> shift, 16));
      expectResults(
        cases,
        narrowed,
        (bits) => (mixed(...bits) === NAN ? NAN : f16.round(f32.value(mixed(...bits)))),
        f16.accepts,
      );
    });
  }
}
