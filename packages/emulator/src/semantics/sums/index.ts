/** Chooses the summation for a matrix instruction or a dot product. */

import { ELEMENT_BITS } from "../../isa/matrix-layouts.ts";
import { Double, Float, type Floating, type Int, Long, Scalar } from "../../values/index.ts";
import { DOUBLE, type Format, SINGLE } from "../float/formats.ts";
import { FloatUnit } from "../float/unit.ts";
import { saturateSigned } from "../integer.ts";
import { broadcast } from "../vocabulary.ts";
import { fusedRoundingDown, pairwise } from "./cdna.ts";
import { flushed } from "./elements.ts";
import { groupedRoundingDown, onesComplement } from "./rdna.ts";
import type { Parts, Summation, SumSetting } from "./summation.ts";
import { total } from "./terms.ts";

/** Saturation applies after each step. RDNA 3's take 16 bits from each side, and RDNA 4's take half of the products. */
function integers({ factors, length, saturates, traits }: SumSetting): Summation {
  const bits = ELEMENT_BITS[factors[0]];
  const saturatingStep = traits.sums === "rdna3" ? 16 / bits : length / 2;
  return {
    productsPerStep: saturates ? saturatingStep : Math.min(length, 16),
    factor([element], side) {
      const isSigned = factors[side] === "i8" || factors[side] === "i4";
      return [(element as Int)[isSigned ? "fieldSigned" : "field"](0, bits)];
    },
    step(products, parts) {
      const [old] = parts as [Int];
      const added = total(products.map(([[a], [b]]) => (a as Int).mul(b as Int)));
      const sum = old.add(added);
      return [saturates ? saturateSigned(sum, sum.xor(old).and(sum.xor(added)), old) : sum];
    },
  };
}

/** Singles and doubles go through a chain of fused multiply-adds, which round to nearest. */
function fusedChain<T extends Floating<T>>(
  setting: SumSetting,
  format: Format<T>,
  read: (parts: Parts) => T,
): Summation {
  const unit = new FloatUnit(
    format,
    broadcast(setting, () => Scalar.of(0)),
    { rounding: "nearest" },
  );
  const kept = (parts: Parts) =>
    unit.mode.flushInputs ? [flushed(Float.fromBits(parts[0] as Int)).bits] : parts;
  return {
    productsPerStep: setting.length,
    factor: kept,
    step(products, sum) {
      const result = products.reduce(
        (all, [a, b]) => unit.rounded(unit.fma(read(a), read(b), all)),
        read(kept(sum)),
      );
      const bits = format.bits(result);
      return bits instanceof Long ? [bits.low, bits.high] : [bits];
    },
  };
}

/** `perLane` is how many of a row's factors one lane holds. Only singles may be flushed by `setting.mode`. */
export function summationOf(setting: SumSetting, perLane: number): Summation {
  const [type] = setting.factors;
  if (setting.result === "i32") return integers(setting);
  if (type === "f32") return fusedChain(setting, SINGLE, ([bits]) => Float.fromBits(bits as Int));
  if (type === "f64")
    return fusedChain(setting, DOUBLE, ([low, high]) => Double.fromBits(Long.join(low as Int, high as Int)));
  switch (setting.traits.sums) {
    case "cdna1":
    case "cdna2":
      return pairwise(setting, perLane);
    case "cdna3":
      return fusedRoundingDown(setting);
    case "rdna3":
      return onesComplement(setting);
    case "rdna4":
      return groupedRoundingDown(setting);
  }
}
