import type { Port } from "../port.ts";

/** What each declared type is in TypeScript. */
export interface Values {
  i32: number;
  u32: number;
  i64: bigint;
  u64: bigint;
  f32: number;
  f64: number;
  string: string;
  bytes: Uint8Array;
}

/** The name of a type that a declared host call can take or return. */
export type ValueType = keyof Values;

/** Arguments go to the C function in the order in which they are written here. */
export interface Signature {
  readonly args?: Readonly<Record<string, ValueType>>;
  readonly result?: ValueType;
}
export type ScalarType = Exclude<ValueType, "string" | "bytes">;

type Cells = Int32Array | Uint32Array | BigInt64Array | BigUint64Array | Float32Array | Float64Array;

/** A scalar travels in the low bytes of one word. Each of these views that word as its own type. */
const word = new BigUint64Array(1);
export const SCALARS: Readonly<Record<ScalarType, { readonly c: string; readonly cells: Cells }>> = {
  i32: { c: "int32_t", cells: new Int32Array(word.buffer) },
  u32: { c: "uint32_t", cells: new Uint32Array(word.buffer) },
  i64: { c: "int64_t", cells: new BigInt64Array(word.buffer) },
  u64: { c: "uint64_t", cells: word },
  f32: { c: "float", cells: new Float32Array(word.buffer) },
  f64: { c: "double", cells: new Float64Array(word.buffer) },
};

export function isScalar(type: string | undefined): type is ScalarType {
  return type !== undefined && Object.hasOwn(SCALARS, type);
}

export function isValueType(type: string): type is ValueType {
  return isScalar(type) || type === "string" || type === "bytes";
}

export function readScalar(port: Port, lane: number, index: number, type: ScalarType): number | bigint {
  word[0] = port.uint64(lane, index);
  return SCALARS[type].cells[0] as number | bigint;
}

/** Returns false if `value` is not of the type, or does not fit in it. */
export function writeScalar(port: Port, lane: number, type: ScalarType, value: unknown): boolean {
  const { cells } = SCALARS[type];
  if (typeof value !== typeof cells[0]) return false;
  cells[0] = value as never;
  port.setUint64(lane, 0, word[0] as bigint);
  return type === "f32" || type === "f64" || cells[0] === value;
}
