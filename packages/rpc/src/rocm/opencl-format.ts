/** Reads the entries that clang writes into an image's `amdhsa.printf` for OpenCL, and the values that go with one. */

import { beforeNul } from "../libc/context.ts";
import { littleEndian, type Values } from "./printf.ts";

/** One of an image's `printf` calls. */
export interface OpenClFormat {
  /** This is a C format, in which a vector has become a conversion for each element. */
  readonly text: string;
  /** Where each of that format's values is, after the call's number. */
  readonly fields: readonly Field[];
  readonly bytes: number;
}

interface Field {
  readonly offset: number;
  readonly size: number;
  readonly isFloat: boolean;
}

const ESCAPES: Readonly<Record<string, string>> = {
  72: ":",
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};
const CONVERSION = /%([-+ #0]*\d*(?:\.\d*)?)(?:v(2|3|4|8|16))?(hh|hl|h|l)?([a-zA-Z%])/g;

/** An entry is `NUMBER:COUNT:`, then a size and a colon for each of `COUNT` arguments, and then the format. */
export function parseOpenClFormat(entry: string): [number, OpenClFormat] {
  const [number = "", count = "", ...rest] = entry.split(":");
  const sizes = rest.splice(0, Number(count)).map(Number);
  const source = rest.join(":").replace(/\\(72|[abfnrtv])/g, (_, name: string) => ESCAPES[name] as string);
  const bytes = sizes.reduce((sum, size) => sum + size, 0);

  const fields: Field[] = [];
  let offset = 0;
  const text = source.replace(CONVERSION, (whole, style: string, width = "1", length = "", letter = "") => {
    if (letter === "%") return whole;
    const [elements, argumentBytes] = [Number(width), sizes.shift() ?? 0];
    // A vector of three takes the room of four.
    const size = argumentBytes / (elements === 3 ? 4 : elements);
    for (let index = 0; index < elements; index++)
      fields.push({ offset: offset + index * size, size, isFloat: /[aefg]/i.test(letter) });
    offset += argumentBytes;
    return new Array(elements).fill(`%${style}${length === "hl" ? "" : length}${letter}`).join(",");
  });
  return [Number(number), { text, fields, bytes }];
}

function halfValue(bits: number): number {
  const [sign, exponent, fraction] = [bits & 0x8000 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}

/** OpenCL does not widen a half or a float to a double, as C does. */
function widened(bits: bigint, size: number): bigint {
  if (size === 8) return bits;
  const view = new DataView(new ArrayBuffer(8));
  view.setUint32(0, Number(BigInt.asUintN(32, bits)));
  view.setFloat64(0, size === 2 ? halfValue(Number(bits)) : view.getFloat32(0));
  return view.getBigUint64(0);
}

/** The values of one call, from the bytes that follow its number. */
export function openClValues({ fields }: OpenClFormat, record: Uint8Array): Values {
  let taken = 0;
  const next = () => {
    const { offset = 0, size = 0, isFloat = false } = fields[taken++] ?? {};
    return { bytes: record.subarray(offset, offset + size), isFloat };
  };
  return {
    number() {
      const { bytes, isFloat } = next();
      return isFloat ? widened(littleEndian(bytes), bytes.length) : littleEndian(bytes);
    },
    string: () => beforeNul(next().bytes),
  };
}
