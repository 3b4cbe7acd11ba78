/** Conversions of 8-bit floats, on every value that they have. */
import { expect } from "vitest";
import { v } from "./assembler.ts";
import { testOf } from "./checks.ts";
import { range } from "./matrix-rig.ts";
import { decode, encode, formatOf } from "./narrow-floats.ts";
import { evaluate, runOne } from "./rig.ts";

const SINGLE = formatOf("f32");
const BOTH_KINDS = { on: ["gfx942", "gfx950", "gfx12"] };
const BYTES = range(256).map(BigInt);

for (const type of ["fp8", "bf8"]) {
  const [widen, widenTwo, narrowTwo, stochastic] = [
    `f32_${type}`,
    `pk_f32_${type}`,
    `pk_${type}_f32`,
    `sr_${type}_f32`,
  ].map((end) => `v_cvt_${end}`);
  const valuesOn = (generation) => BYTES.map((bits) => decode(formatOf(type, generation), bits));

  testOf(
    [widen, widenTwo],
    "are exact",
    (generation) => {
      const values = valuesOn(generation);
      expect(
        evaluate(
          widen,
          BYTES.map((bits) => [bits | 0xab00n]),
        ).map((bits) => decode(SINGLE, bits)),
      ).toEqual(values);
      const pairs = evaluate(
        widenTwo,
        BYTES.map((bits) => [bits | ((255n - bits) << 8n)]),
      );
      expect(pairs.map((bits) => decode(SINGLE, bits))).toEqual(values);
      expect(pairs.map((bits) => decode(SINGLE, bits >> 32n))).toEqual(values.toReversed());
    },
    BOTH_KINDS,
  );

  /** Each two neighbours among the positive finite values, with their encodings. */
  const neighboursOn = (generation) => {
    const values = valuesOn(generation).slice(0, 128).filter(Number.isFinite);
    return values.slice(1).map((high, low) => ({ low, high, gap: high - values[low] }));
  };

  testOf(
    narrowTwo,
    "rounds to nearest even, and overflows or saturates",
    (generation) => {
      const format = formatOf(type, generation);
      const narrowed = (numbers, mode) =>
        evaluate(
          narrowTwo,
          numbers.map((number) => [encode(SINGLE, number), encode(SINGLE, -number)]),
          { mode },
        );
      const neighbours = neighboursOn(generation);
      const results = narrowed(
        neighbours.flatMap(({ high, gap }) => [33 / 64, 1 / 2, 31 / 64, 0].map((part) => high - gap * part)),
      );
      const expected = neighbours.flatMap(({ low }) => [low, low + (low % 2), low + 1, low + 1]);
      const negative = (bits) => (bits === 0 && format.specials === "zero" ? 0 : bits | 0x80);
      expect(results).toEqual(expected.map((bits) => BigInt(bits | (negative(bits) << 8))));

      const { high: largest } = neighbours.at(-1);
      const overflow = format.specials ? Number.NaN : Number.POSITIVE_INFINITY;
      const beyond = (saturateHalves) =>
        narrowed([2 * largest, 2 ** 120, Number.POSITIVE_INFINITY], { saturateHalves }).map((bits) =>
          decode(format, bits),
        );
      expect(beyond(false)).toEqual([overflow, overflow, overflow]);
      expect(beyond(true)).toEqual([largest, largest, overflow]);
      expect(decode(format, evaluate(narrowTwo, [[0x7fc0_0000n, 0n]])[0])).toBeNaN();
    },
    BOTH_KINDS,
  );

  testOf(
    stochastic,
    "rounds up as often as the number is near the next one",
    (generation) => {
      const neighbours = neighboursOn(generation);
      const cases = neighbours.flatMap(({ high, gap }) =>
        [0xbfff_ffffn, 0xc000_0000n].map((random) => [encode(SINGLE, high - 0.75 * gap), random]),
      );
      expect(evaluate(stochastic, cases)).toEqual(
        neighbours.flatMap(({ low }) => [BigInt(low), BigInt(low + 1)]),
      );
    },
    { ...BOTH_KINDS, emulatorOnly: true },
  );

  testOf(
    [narrowTwo, stochastic],
    "write the part that op_sel picks, and keep the rest",
    (generation) => {
      const one = Number(encode(formatOf(type, generation), 1));
      const written = (name, opSel) =>
        runOne([[name, { vdst: 6, src0: v(4), src1: v(5), opSel }]], { 4: 0x3f80_0000, 6: 0x1122_3344 })[6];
      expect([0, 8].map((opSel) => written(narrowTwo, opSel))).toEqual([
        0x1122_0000 | one,
        0x3344 | (one << 16),
      ]);
      expect([4, 8].map((opSel) => written(stochastic, opSel))).toEqual([
        0x1122_0044 | (one << 8),
        0x1100_3344 | (one << 16),
      ]);
    },
    BOTH_KINDS,
  );

  testOf(
    widen,
    "reads the byte that op_sel picks",
    (generation) => {
      const bytes = [0, 2, 1, 3].map((opSel) =>
        decode(SINGLE, evaluate(widen, [[0x4433_2211n]], { fields: { opSel } })[0]),
      );
      expect(bytes).toEqual([0x11, 0x22, 0x33, 0x44].map((bits) => valuesOn(generation)[bits]));
    },
    { on: ["gfx12"] },
  );
}
