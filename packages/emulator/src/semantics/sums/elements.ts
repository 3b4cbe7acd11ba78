/** The floats of at most 32 bits that products are made of. A single holds each of them exactly. */

import type { ElementType, Traits } from "../../isa/index.ts";
import { Float, type Int } from "../../values/index.ts";
import { byteFormat, floatFromByte } from "../float/bytes.ts";
import { floatFromBrain, floatFromHalf } from "../float/formats.ts";

/** An xf32 is a single with the precision of a half. */
const XF32_BITS = 0xffff_e000;

/** Ignores what is above the element's own bits. */
export function floatFrom(type: ElementType, bits: Int, traits: Traits): Float {
  if (type === "fp8" || type === "bf8") return floatFromByte(byteFormat(type, traits), bits);
  if (type === "f16") return floatFromHalf(bits);
  if (type === "bf16") return floatFromBrain(bits);
  return Float.fromBits(type === "xf32" ? bits.and(XF32_BITS) : bits);
}

/** The exponent of the type's smallest normal number. */
export function leastExponentOf(type: ElementType, traits: Traits): number {
  if (type === "fp8" || type === "bf8") return byteFormat(type, traits).leastExponent;
  return type === "f16" ? -14 : -126;
}

/** Denormals become zero, and keep their sign. */
export const flushed = (value: Float, leastExponent = -126): Float =>
  Float.fromBits(
    value.bits.andNot(
      value
        .abs()
        .lt(2 ** leastExponent)
        .bits.shr(1),
    ),
  );
