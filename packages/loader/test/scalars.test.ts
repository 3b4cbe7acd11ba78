import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { writeScalar } from "../src/run/scalars.ts";

const bitsOf = (type, value) => {
  const bytes = Buffer.alloc(2);
  writeScalar(bytes, 0, type, value);
  return bytes.readUInt16LE();
};

/** These give the value of a positive float's bits, by the definitions of the two formats. */
const FORMATS = {
  f16: {
    infinity: 0x7c00,
    decode: (bits) =>
      bits < 0x400 ? bits * 2 ** -24 : (1 + (bits & 0x3ff) / 1024) * 2 ** ((bits >> 10) - 15),
  },
  bf16: { infinity: 0x7f80, decode: (bits) => new Float32Array(Uint32Array.of(bits << 16).buffer)[0] },
};

describe.for(Object.entries(FORMATS))("%s", ([type, { infinity, decode }]) => {
  test("every value is kept, and what lies between two goes to the nearer or the even one", () => {
    const wrong = [];
    for (let bits = 0; bits < infinity - 1; bits++) {
      const [low, high] = [decode(bits), decode(bits + 1)];
      const middle = (low + high) / 2;
      const values = [
        low,
        -low,
        middle * (1 - 2 ** -52),
        middle,
        middle * (1 + 2 ** -52),
        high * (1 - 2 ** -53),
      ];
      const expected = [bits, bits + 0x8000, bits, bits + (bits & 1), bits + 1, bits + 1];
      if (values.some((value, at) => bitsOf(type, value) !== expected[at])) wrong.push(bits);
    }
    expect(wrong).toEqual([]);
  });

  test("too much is infinite, and NaN stays NaN", () => {
    const huge = fc.double({ min: 2 * decode(infinity - 1), noNaN: true });
    fc.assert(fc.property(huge, (value) => bitsOf(type, -value) === 0x8000 + infinity));
    expect(bitsOf(type, Number.NaN)).toBeGreaterThan(infinity);
  });
});
