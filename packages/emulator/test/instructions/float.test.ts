import { describe, expect, test } from "vitest";
import { elements, pack, saturate, signed, unsigned } from "./bigint.ts";
import { combinations, expectResults, randomBits } from "./cases.ts";
import {
  FORMATS,
  floatCases,
  integer,
  NAN,
  negated,
  order,
  plus,
  powerOfTwo,
  times,
  toInteger,
} from "./ieee.ts";
import { describeInstruction, evaluate, evaluateScalar } from "./rig.ts";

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
  const reference = (...bits) =>
    keep(
      format.round(
        exact(
          bits.map((each) => format.value(keep(each))),
          rounding,
        ),
        rounding,
      ),
    );
  check(name, format, cases, reference, { mode });
}

describe.for(Object.entries(FORMATS))("%s", ([type, format]) => {
  const rounded = Object.entries({ ...ARITHMETIC, ...(type !== "f64" && SUBTRACTION) });
  describe.for(rounded)("v_%s", ([stem, exact]) => {
    test.for(ROUNDINGS)("rounding %s", (rounding) =>
      checkExact(`v_${stem}_${type}`, format, exact, { rounding }),
    );
    test("flushing denormals", () => checkExact(`v_${stem}_${type}`, format, exact, { flush: true }));
  });

  test.for(Object.entries(TO_WHOLE))("v_%s", ([stem, exact]) =>
    checkExact(`v_${stem}_${type}`, format, exact),
  );

  test("v_fma keeps the bits that a product loses", () => {
    const cases = floatCases([format, format], 100).flatMap(([a, b]) => {
      const product = format.round(negated(times(format.value(a), format.value(b))));
      return product === NAN ? [] : [[a, b, product]];
    });
    check(`v_fma_${type}`, format, cases, (...bits) =>
      format.round(ARITHMETIC.fma(bits.map((each) => format.value(each)))),
    );
  });

  test("v_fract stays below one", () => {
    check(`v_fract_${type}`, format, floatCases([format]), (bits) => {
      const value = format.value(bits);
      const result = format.round(plus(value, negated(TO_WHOLE.floor([value]))));
      return result === format.one ? format.one - 1n : result;
    });
  });

  test.for(ROUNDINGS)("v_ldexp rounding %s", (rounding) => {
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
  });

  test("v_frexp splits a number into a fraction from one half up, and an exponent", () => {
    const cases = floatCases([format]);
    const fractions = evaluate(`v_frexp_mant_${type}`, cases);
    const exponents = evaluate(`v_frexp_exp_${type === "f16" ? "i16" : "i32"}_${type}`, cases);
    cases.forEach(([bits], index) => {
      const { n, d } = format.value(bits);
      const [fraction, exponent] = [fractions[index], signed(exponents[index], 16)];
      expect(format.round(times(format.value(fraction), powerOfTwo(exponent)))).toBe(
        format.isNaN(bits) ? NAN : bits,
      );
      if (n === 0n || d === 0n) expect(exponent).toBe(0n);
      else expect((fraction % format.sign) / format.smallestNormal).toBe(format.bias - 1n);
    });
  });

  const RELATIONS = {
    f: "",
    lt: "<",
    eq: "=",
    le: "<=",
    gt: ">",
    lg: "<>",
    ge: ">=",
    o: "<=>",
    u: "?",
    nge: "<?",
    nlg: "=?",
    ngt: "<=?",
    nle: ">?",
    neq: "<>?",
    nlt: ">=?",
    t: "<=>?",
  };
  test.for(Object.entries(RELATIONS))("v_cmp_%s", ([relation, orders]) => {
    const holds = (a, b) => BigInt(orders.includes(order(format.value(a), format.value(b))));
    check(`v_cmp_${relation}_${type}`, undefined, floatCases([format, format], 600), holds);
  });

  test("v_cmp_class", () => {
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

  describe("extremes", () => {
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
    test.for(all)("%s", ([name, stem, pick]) => {
      const [first, second = first] = stem.match(/min|max/g).map(pick);
      const cases = floatCases(
        describeInstruction(name).sources.map(() => format),
        600,
      );
      check(name, format, cases, (a, b, c) => (c === undefined ? first(a, b) : second(first(a, b), c)));
    });

    test("outside IEEE mode, a signalling NaN loses too", () => {
      expect(
        evaluate(`v_max_${type}`, [[format.infinity + 1n, format.one]], { mode: { ieee: false } }),
      ).toEqual([format.one]);
    });

    if (type !== "f64")
      test("v_med3 is the minimum if there is a NaN", () => {
        const median = (...bits) =>
          bits.some(isUnordered)
            ? bits.reduce(lenient("min"))
            : bits.sort((a, b) => (rank(a) < rank(b) ? -1 : 1))[1];
        check(`v_med3_num_${type}`, format, floatCases([format, format, format], 600), median);
      });
  });

  describe("modifiers", () => {
    const apply = (fields, mode, ...numbers) =>
      format.toNumber(
        evaluate(
          `v_add_${type}`,
          [numbers.map((each) => (Number.isNaN(each) ? format.sign - 1n : format.fromNumber(each)))],
          { fields, mode },
        )[0],
      );

    test("abs comes before neg", () => expect(apply({ abs: 0b11, neg: 0b01 }, {}, -3, -0.5)).toBe(-2.5));

    test("clamp limits to 0 and 1, and takes a NaN to 0 in DX10 mode", () => {
      expect([-3, 0.25, 7, Number.NaN].map((a) => apply({ clamp: 1 }, {}, a, 0.5))).toEqual([0, 0.75, 1, 0]);
      expect(apply({ clamp: 1 }, { dx10Clamp: false }, Number.NaN, 0.5)).toBeNaN();
    });

    test("omod scales only outside IEEE mode, and without denormals", () => {
      expect([1, 2, 3].map((omod) => apply({ omod }, { ieee: false, flush: true }, 1, 2))).toEqual([
        6, 12, 1.5,
      ]);
      expect([{ flush: true }, { ieee: false }].map((mode) => apply({ omod: 1 }, mode, 1, 2))).toEqual([
        3, 3,
      ]);
    });
  });
});

test("the mode register can make halves saturate", () => {
  const cases = [
    [0x7bffn, 0xc000n],
    [f16.infinity, f16.one],
  ];
  expect(evaluate("v_mul_f16", cases, { mode: { saturateHalves: true } })).toEqual([0xfbffn, f16.infinity]);
});

test.for([
  ["f16", f16],
  ["f32", f32],
])("v_mad_%s rounds twice and flushes", ([type, format]) => {
  const read = (bits) => (bits === NAN ? format.value(format.sign - 1n) : format.value(format.flush(bits)));
  check(`v_mad_${type}`, format, floatCases([format, format, format]), (a, b, c) =>
    format.flush(format.round(plus(read(format.round(times(read(a), read(b)))), read(c)))),
  );
});

test("Direct3D 9 multiplication makes zero times anything zero", () => {
  const cases = [
    [f32.sign, f32.infinity],
    [f32.sign - 1n, 0n],
    [f32.one, f32.infinity],
  ];
  expect(evaluate("v_mul_dx9_zero_f32", cases)).toEqual([0n, 0n, f32.infinity]);
  expect(
    evaluate(
      "v_fma_dx9_zero_f32",
      cases.map((pair) => [...pair, f32.one]),
    ),
  ).toEqual([f32.one, f32.one, f32.infinity]);
});

describe.for([
  ["f16", f16],
  ["f32", f32],
])("packed and scalar %s", ([type, format]) => {
  const reference = (stem, bits) => format.round(ARITHMETIC[stem](bits.map((each) => format.value(each))));

  test.for(Object.keys(ARITHMETIC))("v_pk_%s, with the high result's first source negated", (stem) => {
    const cases = floatCases(Array(stem === "fma" ? 3 : 2).fill(format), 100);
    const pairs = cases.map((bits) =>
      bits.map((each, source) => pack([each, source ? each : each ^ format.sign], format.bits)),
    );
    const results = evaluate(`v_pk_${stem}_${type}`, pairs, { fields: { negHi: 1 } }).map((both) =>
      elements(both, format.bits, 2),
    );
    for (const side of [0, 1]) {
      expectResults(
        cases,
        results.map((both) => both[side]),
        (bits) => reference(stem, bits),
        format.accepts,
      );
    }
  });

  test.for(["add", "mul"])("s_%s", (stem) => {
    const cases = floatCases([format, format], 60);
    const results = evaluateScalar(
      `s_${stem}_${type}`,
      cases.map((sources) => ({ sources, old: -1n })),
    );
    expectResults(
      cases,
      results.map(({ value }) => value),
      (bits) => reference(stem, bits),
      format.accepts,
    );
  });

  test("s_cmp sets scc", () => {
    const cases = floatCases([format, format], 60);
    const results = evaluateScalar(
      `s_cmp_nge_${type}`,
      cases.map((sources) => ({ sources })),
    );
    expectResults(
      cases,
      results.map(({ scc }) => scc),
      (bits) => BigInt("<?".includes(order(...bits.map((each) => format.value(each))))),
    );
  });
});

test("v_fma_mix reads halves where op_sel_hi says", () => {
  const cases = floatCases([f16, f32, f16]);
  const exact = (a, b, c) => f32.round(plus(times(f16.value(a), f32.value(b)), f16.value(c)));
  const fields = { opSelHi: 0b01, opSelHi2: 1 };
  check("v_fma_mix_f32", f32, cases, exact, { fields });
  const narrowed = evaluate("v_fma_mixhi_f16", cases, { fields }).map((bits) => bits >> 16n);
  expectResults(
    cases,
    narrowed,
    (bits) => (exact(...bits) === NAN ? NAN : f16.round(f32.value(exact(...bits)))),
    f16.accepts,
  );
});
