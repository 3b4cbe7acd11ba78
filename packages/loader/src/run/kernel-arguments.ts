/** Lays out a kernel's arguments, and checks them against what the image says of its parameters. */

import { escapeText, type Image } from "@gpu/codeobject";
import { isAddress } from "../device/checks.ts";
import type { Grid, Region } from "../device/device.ts";
import { LoaderError } from "../errors.ts";
import { isBytes } from "../options.ts";
import { displayName } from "./kernel-names.ts";

const SCALARS = {
  i8: { size: 1, signed: true },
  u8: { size: 1, signed: false },
  i16: { size: 2, signed: true },
  u16: { size: 2, signed: false },
  i32: { size: 4, signed: true },
  u32: { size: 4, signed: false },
  i64: { size: 8, signed: true },
  u64: { size: 8, signed: false },
  f32: { size: 4, signed: true },
  f64: { size: 8, signed: true },
} as const;

export type ScalarType = keyof typeof SCALARS;

/** A number with its C type, such as `{ f32: 0.5 }`. Images record only a value's size, not whether it is a float. */
export type Scalar = { [Type in ScalarType]: { readonly [Key in Type]: number | bigint } }[ScalarType];

/**
 * Memory, which is passed as its address; null; a scalar; the bytes of a struct that is passed by value; or how many
 * bytes of LDS an OpenCL `__local` pointer gets.
 */
export type KernelArgument = Region | null | Scalar | Uint8Array | { readonly local: number };

/** Lays out a launch's arguments. The grid comes back with the shared memory that they add. */
export type ArgumentPacker = (
  args: readonly KernelArgument[],
  grid: Grid,
) => { bytes: Uint8Array; grid: Grid };

const LOCAL_POINTER = "dynamic_shared_pointer";
/** This is the alignment of `long16`, OpenCL's widest type. */
const LOCAL_ALIGNMENT = 128;
const NO_BYTES = Buffer.alloc(0);

interface Parameter {
  readonly offset: number;
  readonly size: number;
  readonly kind?: string;
  readonly name?: string | undefined;
}

export function isScalarType(name: string): name is ScalarType {
  return Object.hasOwn(SCALARS, name);
}

export function isMemory(argument: unknown): argument is Region {
  return typeof argument === "object" && argument !== null && "address" in argument;
}

/** `name` is the kernel's symbol. */
export function argumentPacker(image: Image, name: string): ArgumentPacker {
  const kernel = image.kernels.find((candidate) => candidate.name === name);
  const all: readonly Parameter[] = kernel?.arguments ?? [];
  const parameters = all.filter(({ kind }) => !kind?.startsWith("hidden_"));
  const size = kernel?.explicitArgumentBytes ?? 0;
  const fixedShared = kernel && "groupSegmentSize" in kernel ? kernel.groupSegmentSize : 0;

  return (args, grid) => {
    if (args.length !== parameters.length) {
      const count = `${parameters.length} argument${parameters.length === 1 ? "" : "s"}`;
      throw new LoaderError(
        "BAD_ARGUMENT",
        `the kernel ${displayName(name)} takes ${count}, not ${args.length}`,
      );
    }
    if (size === 0) return { bytes: NO_BYTES, grid };

    const bytes = Buffer.allocUnsafe(size).fill(0);
    let sharedEnd = fixedShared + (grid.sharedBytes ?? 0);
    const placeLocal = ({ offset }: Parameter, value: KernelArgument | undefined) => {
      const { local } = Object(value) as { local?: number };
      if (local === undefined || !(local >= 0 && local < 2 ** 24))
        return "is a __local pointer: pass { local: bytes }";
      const start = Math.ceil(sharedEnd / LOCAL_ALIGNMENT) * LOCAL_ALIGNMENT;
      bytes.writeUInt32LE(start, offset);
      sharedEnd = start + Math.ceil(local);
      return undefined;
    };
    for (const [index, parameter] of parameters.entries()) {
      const value = args[index];
      const problem =
        parameter.kind === LOCAL_POINTER ? placeLocal(parameter, value) : place(bytes, parameter, value);
      if (problem) {
        const label = parameter.name ? ` (${escapeText(parameter.name)})` : "";
        throw new LoaderError(
          "BAD_ARGUMENT",
          `argument ${index + 1}${label} of ${displayName(name)} ${problem}`,
        );
      }
    }
    return {
      bytes,
      grid: { blocks: grid.blocks, threads: grid.threads, sharedBytes: sharedEnd - fixedShared },
    };
  };
}

/** Returns what is wrong, if anything. */
function place(bytes: Buffer, { offset, size, kind }: Parameter, value: KernelArgument | undefined) {
  const mismatch = (given: string, givenSize: number) =>
    givenSize === size ? undefined : `has ${size} bytes, but ${given} has ${givenSize}`;

  if (kind !== undefined && kind !== "by_value" && kind !== "global_buffer") {
    return `is of the kind ${escapeText(kind)}, which cannot be passed`;
  }
  if (typeof value !== "object") return "needs its C type: write { i32: 1 } or { f32: 0.5 }, for example";
  if (value === null || isMemory(value)) {
    const address = value === null ? 0n : value.address;
    if (!isAddress(address)) return "has an address that is no 64-bit bigint";
    if (size === 8) bytes.writeBigUInt64LE(address, offset);
    return mismatch("a pointer", 8);
  }
  if (value instanceof Uint8Array) {
    if (kind === "global_buffer") return "is a pointer: pass an allocation, not bytes";
    if (value.length === size) bytes.set(value, offset);
    return mismatch("the struct", value.length);
  }
  if (isBytes(value))
    return "is a typed array: pass an allocation for a pointer, or a Uint8Array of its bytes for a struct";

  const [type = "", number] = Object.entries(value)[0] ?? [];
  if (!isScalarType(type)) return `must be memory, null, bytes or one of ${Object.keys(SCALARS).join(", ")}`;
  if (typeof number !== "number" && typeof number !== "bigint") return `needs a number for its ${type}`;
  if (kind === "global_buffer" && type !== "u64") return `is a pointer, not ${type}`;
  return mismatch(type, SCALARS[type].size) ?? placeScalar(bytes, offset, type, number);
}

function placeScalar(bytes: Buffer, offset: number, type: ScalarType, value: number | bigint) {
  const { size, signed } = SCALARS[type];
  if (type === "f32") bytes.writeFloatLE(Number(value), offset);
  else if (type === "f64") bytes.writeDoubleLE(Number(value), offset);
  else {
    if (typeof value !== "bigint" && !Number.isSafeInteger(value))
      return `is ${value}, which is no exact integer`;
    const integer = BigInt(value);
    if ((signed ? BigInt.asIntN : BigInt.asUintN)(8 * size, integer) !== integer) {
      return `is ${value}, which does not fit in ${type}`;
    }
    const raw = BigInt.asUintN(8 * size, integer);
    if (size === 8) bytes.writeBigUInt64LE(raw, offset);
    else bytes.writeUIntLE(Number(raw), offset, size);
  }
  return undefined;
}
