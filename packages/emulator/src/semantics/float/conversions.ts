/** Conversions to and from floats. Those to integers truncate and saturate, and turn a NaN into zero. */

import { Float, Int } from "../../values/index.ts";
import { i16, limit, packHalves, u16 } from "../short.ts";
import { type Family, familyOf, int, type Reader, type VectorMeaning, vector } from "../vocabulary.ts";
import { brainFromFloat, floatFromBrain, floatFromHalf, HALF, halfFromFloat, SINGLE } from "./formats.ts";
import { FloatUnit, inFormat, WIDTHS, type Width } from "./unit.ts";

const single: Reader<Float> = (op, source) => new FloatUnit(SINGLE, op).source(source);
const half: Reader<Float> = (op, source) => new FloatUnit(HALF, op).source(source);

const toU16 = (value: Pick<Float, "toUnsigned">): Int => value.toUnsigned().min(0xffff);
const toI16 = (value: Pick<Float, "toSigned">): Int => limit(value.toSigned(), -0x8000, 0x7fff);

function fromInteger(bits: Width, read: Reader<Int>, isSigned: boolean): VectorMeaning {
  return inFormat(bits, (unit) => unit.result(unit.fromInteger(read(unit.op, 0), isSigned)));
}

function betweenFloats(to: Width, from: Width): VectorMeaning {
  const widen = inFormat(from, (unit) => unit.format.carrier.toDouble(unit.source(0)));
  return inFormat(to, (unit) => unit.result(unit.convert(widen(unit.op))));
}

export const plainConversions = (): Family<VectorMeaning> =>
  familyOf(WIDTHS, (bits) => ({
    [`v_cvt_f${bits}_i16`]: fromInteger(bits, i16, true),
    [`v_cvt_f${bits}_u16`]: fromInteger(bits, u16, false),
    [`v_cvt_f${bits}_i32`]: fromInteger(bits, int, true),
    [`v_cvt_f${bits}_u32`]: fromInteger(bits, int, false),
    [`v_cvt_i16_f${bits}`]: inFormat(bits, (unit) => toI16(unit.source(0))),
    [`v_cvt_u16_f${bits}`]: inFormat(bits, (unit) => toU16(unit.source(0))),
    [`v_cvt_i32_f${bits}`]: inFormat(bits, (unit) => unit.source(0).toSigned()),
    [`v_cvt_u32_f${bits}`]: inFormat(bits, (unit) => unit.source(0).toUnsigned()),
    ...familyOf(WIDTHS, (from) => ({ [`v_cvt_f${bits}_f${from}`]: betweenFloats(bits, from) })),
  }));

const fromByte = (index: number) => fromInteger(32, (op) => op.int(0).field(8 * index, 8), true);

/** -1 to 1, or 0 to 1, as a fraction of the largest 16-bit integer. */
const signedNorm = (value: Float): Int => value.toDouble().max(-1).min(1).mul(0x7fff).nearest().toSigned();
const unsignedNorm = (value: Float): Int => value.toDouble().max(0).min(1).mul(0xffff).nearest().toSigned();

function truncatedHalf(value: Float): Int {
  const nearest = halfFromFloat(value.add(-0));
  return nearest.add(floatFromHalf(nearest).abs().gt(value.abs()).bits);
}

const pair = (read: Reader<Float>, convert: (value: Float) => Int) =>
  vector([read, read], (low, high) => packHalves(convert(low), convert(high)));

function insertByte(value: Float, position: Int, into: Int): Int {
  const shift = position.shl(3);
  return Int.of(0xff).shl(shift).pickBits(value.nearest().toUnsigned().min(0xff).shl(shift), into);
}

export const conversions: Family<VectorMeaning> = {
  v_cvt_f32_ubyte0: fromByte(0),
  v_cvt_f32_ubyte1: fromByte(1),
  v_cvt_f32_ubyte2: fromByte(2),
  v_cvt_f32_ubyte3: fromByte(3),
  // Only the scalar unit has this conversion, since it lacks `op_sel`. It borrows the meaning from here.
  v_cvt_hi_f32_f16: (op) => floatFromHalf(op.int(0).shr(16)).add(-0).bits,
  v_cvt_off_f32_i4: (op) =>
    new FloatUnit(SINGLE, op).result(Float.fromSigned(op.int(0).fieldSigned(0, 4)).mul(1 / 16)),
  v_cvt_floor_i32_f32: vector([single], (value) => value.floor().toSigned()),
  v_cvt_nearest_i32_f32: vector([single], (value) => value.toDouble().add(0.5).floor().toSigned()),
  v_cvt_norm_i16_f16: vector([half], signedNorm),
  v_cvt_norm_u16_f16: vector([half], unsignedNorm),
  v_cvt_pk_norm_i16_f16: pair(half, signedNorm),
  v_cvt_pk_norm_u16_f16: pair(half, unsignedNorm),
  v_cvt_pk_norm_i16_f32: pair(single, signedNorm),
  v_cvt_pk_norm_u16_f32: pair(single, unsignedNorm),
  v_cvt_pk_i16_f32: pair(single, toI16),
  v_cvt_pk_u16_f32: pair(single, toU16),
  v_cvt_pk_rtz_f16_f32: pair(single, truncatedHalf),
  v_cvt_pk_f16_f32(op) {
    const unit = new FloatUnit(HALF, op, { rounding: "nearest" });
    const narrowed = (source: number) => unit.result(single(op, source).add(-0)) as Int;
    return packHalves(narrowed(0), narrowed(1));
  },
  v_cvt_pk_bf16_f32: pair(single, brainFromFloat),
  v_cvt_f32_bf16: (op) => floatFromBrain(op.int(0)).bits,
  v_cvt_pk_u8_f32: vector([single, int, int], insertByte),
};
