/** The numbers that a kernel takes by value. */

/** A float has the bits of its exponent, and an integer its signedness. */
const SCALARS = {
  i8: { size: 1, signed: true },
  u8: { size: 1, signed: false },
  i16: { size: 2, signed: true },
  u16: { size: 2, signed: false },
  i32: { size: 4, signed: true },
  u32: { size: 4, signed: false },
  i64: { size: 8, signed: true },
  u64: { size: 8, signed: false },
  f16: { size: 2, exponentBits: 5 },
  bf16: { size: 2, exponentBits: 8 },
  f32: { size: 4, exponentBits: 8 },
  f64: { size: 8, exponentBits: 11 },
} as const;

export const SCALAR_TYPES = Object.keys(SCALARS);

/** The name of a C type: `i` is signed, `u` is unsigned, `f` is an IEEE float, and `bf16` is a brain float. */
export type ScalarType = keyof typeof SCALARS;

/** A number with its C type, such as `{ f32: 0.5 }`. Images record only a value's size, not whether it is a float. */
export type Scalar = { [Type in ScalarType]: { readonly [Key in Type]: number | bigint } }[ScalarType];

/** Whether `name` is one of the types that a {@link Scalar} can have. */
export function isScalarType(name: string): name is ScalarType {
  return Object.hasOwn(SCALARS, name);
}

export const sizeOfScalar = (type: ScalarType): number => SCALARS[type].size;

/** Returns what is wrong with the value, if anything. */
export function writeScalar(bytes: Buffer, offset: number, type: ScalarType, value: number | bigint) {
  const format = SCALARS[type];
  const { size } = format;
  if ("exponentBits" in format) {
    if (size === 2) bytes.writeUInt16LE(toShortFloat(Number(value), format.exponentBits), offset);
    else if (size === 4) bytes.writeFloatLE(Number(value), offset);
    else bytes.writeDoubleLE(Number(value), offset);
    return undefined;
  }
  if (typeof value !== "bigint" && !Number.isSafeInteger(value))
    return `is ${value}, which is no exact integer`;
  const integer = BigInt(value);
  if ((format.signed ? BigInt.asIntN : BigInt.asUintN)(8 * size, integer) !== integer)
    return `is ${value}, which does not fit in ${type}`;
  const raw = BigInt.asUintN(8 * size, integer);
  if (size === 8) bytes.writeBigUInt64LE(raw, offset);
  else bytes.writeUIntLE(Number(raw), offset, size);
  return undefined;
}

/** The bits of the nearest 16-bit float, with ties going to the even one. */
function toShortFloat(value: number, exponentBits: number): number {
  const fractionBits = 15 - exponentBits;
  const infinity = 2 ** 15 - 2 ** fractionBits;
  const sign = value < 0 || Object.is(value, -0) ? 2 ** 15 : 0;
  if (Number.isNaN(value)) return infinity + 2 ** (fractionBits - 1);
  if (!Number.isFinite(value)) return sign + infinity;

  const leastExponent = 2 - 2 ** (exponentBits - 1);
  const exponent = Math.max(Math.floor(Math.log2(Math.abs(value))), leastExponent);
  const units = Math.abs(value) / 2 ** (exponent - fractionBits);
  const significand = units % 1 === 0.5 ? 2 * Math.round(units / 2) : Math.round(units);
  // The significand's leading one adds one to the exponent's field, and a carry out of it adds another.
  return sign + Math.min((exponent - leastExponent) * 2 ** fractionBits + significand, infinity);
}
