/** Minimum, maximum and median, in their three attitudes to NaNs. */

import type { Floating } from "../../values/index.ts";
import { isSignalling, quieted } from "./formats.ts";
import { type FloatOperations, type FloatUnit, floatFamily } from "./unit.ts";

type Extreme = <T extends Floating<T>>(unit: FloatUnit<T>, which: "min" | "max", a: T, b: T) => T;

const ignoringNaNs: Extreme = (_, which, a, b) => a.isNaN().select(b, b.isNaN().select(a, a[which](b)));

/** IEEE 754-2008's minNum in IEEE mode, where a signalling NaN wins. Otherwise any number does. */
const classic: Extreme = (unit, which, a, b) => {
  if (!unit.op.mode.ieee) return ignoringNaNs(unit, which, a, b);
  const { carrier } = unit.format;
  const aSignals = isSignalling(carrier, a);
  const nan = quieted(carrier, aSignals.select(a, b));
  const unordered = aSignals.or(isSignalling(carrier, b)).select(nan, ignoringNaNs(unit, which, a, b));
  return a[which](b).except(a.isNaN().or(b.isNaN()), unordered);
};

/** IEEE 754-2019's minimumNumber. */
const preferringNumbers: Extreme = (unit, which, a, b) =>
  a
    .isNaN()
    .and(b.isNaN())
    .select(quieted(unit.format.carrier, a), ignoringNaNs(unit, which, a, b));

/** IEEE 754-2019's minimum. */
const preferringNaNs: Extreme = (unit, which, a, b) =>
  a
    .isNaN()
    .or(b.isNaN())
    .select(quieted(unit.format.carrier, a.isNaN().select(a, b)), a[which](b));

function operations(extreme: Extreme, min: string, max: string, suffix = ""): FloatOperations {
  const ofTwo = <T extends Floating<T>>(unit: FloatUnit<T>, which: "min" | "max") =>
    extreme(unit, which, unit.source(0), unit.source(1));
  const ofThree = <T extends Floating<T>>(unit: FloatUnit<T>, first: "min" | "max", second: "min" | "max") =>
    extreme(unit, second, ofTwo(unit, first), unit.source(2));
  return {
    [`${min}${suffix}`]: (unit) => ofTwo(unit, "min"),
    [`${max}${suffix}`]: (unit) => ofTwo(unit, "max"),
    [`${min}3${suffix}`]: (unit) => ofThree(unit, "min", "min"),
    [`${max}3${suffix}`]: (unit) => ofThree(unit, "max", "max"),
    [`${min}${max}${suffix}`]: (unit) => ofThree(unit, "min", "max"),
    [`${max}${min}${suffix}`]: (unit) => ofThree(unit, "max", "min"),
  };
}

function median(extreme: Extreme): FloatOperations[string] {
  return (unit) => {
    const [a, b, c] = [unit.source(0), unit.source(1), unit.source(2)];
    const middle = a.min(b).max(a.max(b).min(c));
    return middle.isNaN().select(extreme(unit, "min", extreme(unit, "min", a, b), c), middle);
  };
}

export const floatExtremes = floatFamily({
  ...operations(classic, "min", "max"),
  ...operations(preferringNumbers, "min", "max", "_num"),
  ...operations(preferringNaNs, "minimum", "maximum"),
  med3: median(classic),
  med3_num: median(preferringNumbers),
});
