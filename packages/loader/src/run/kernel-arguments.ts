/** Lays out a kernel's arguments, and checks them against what the image says of its parameters. */

import { escapeText, type Image } from "@gpu/codeobject";
import { isAddress } from "../device/checks.ts";
import type { Grid, Region } from "../device/device.ts";
import type { TypedArray } from "../device/device-array.ts";
import { LoaderError } from "../errors.ts";
import { type Bytes, isBytes } from "../options.ts";
import { type ArrayArgument, type ArrayCopies, isDirection } from "./array-arguments.ts";
import { displayName } from "./kernel-names.ts";
import { isScalarType, SCALAR_TYPES, type Scalar, sizeOfScalar, writeScalar } from "./scalars.ts";

/**
 * Memory, which is passed as its address; null; a scalar; an array to copy; or how many bytes of LDS an OpenCL `__local`
 * pointer gets. A bare typed array is copied in and out, except that a `Uint8Array` also holds a struct's bytes.
 */
export type KernelArgument = Region | null | Scalar | ArrayArgument | TypedArray | { readonly local: number };

/** Lays out a launch's arguments, and puts arrays in `copies`. The grid comes back with the shared memory that they add. */
export type ArgumentPacker = (
  args: readonly (KernelArgument | { readonly buffer: Bytes })[],
  grid: Grid,
  copies: () => ArrayCopies,
) => { bytes: Uint8Array; grid: Grid };

const POINTER_BYTES = 8;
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

  return (args, grid, copies) => {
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
    const placeLocal = ({ offset }: Parameter, value: unknown) => {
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
        parameter.kind === LOCAL_POINTER
          ? placeLocal(parameter, value)
          : place(bytes, parameter, value, copies);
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
function place(bytes: Buffer, { offset, size, kind }: Parameter, value: unknown, copies: () => ArrayCopies) {
  const mismatch = (given: string, givenSize: number) =>
    givenSize === size ? undefined : `has ${size} bytes, but ${given} has ${givenSize}`;
  const placePointer = (region: Region | null) => {
    const address = region === null ? 0n : region.address;
    if (!isAddress(address)) return "has an address that is no 64-bit bigint";
    if (size === POINTER_BYTES) bytes.writeBigUInt64LE(address, offset);
    return mismatch("a pointer", POINTER_BYTES);
  };

  if (kind !== undefined && kind !== "by_value" && kind !== "global_buffer") {
    return `is of the kind ${escapeText(kind)}, which cannot be passed`;
  }
  if (value === undefined) return "is undefined";
  if (typeof value !== "object") return "needs its C type: write { i32: 1 } or { f32: 0.5 }, for example";
  if (value === null || isMemory(value)) return placePointer(value);
  if (isBytes(value)) {
    // NVIDIA's images give only sizes, so there eight bytes for an eight-byte parameter are taken for a struct.
    const fitsAsStruct = value instanceof Uint8Array && value.length === size;
    const isPointer = kind ? kind === "global_buffer" : size === POINTER_BYTES && !fitsAsStruct;
    if (isPointer) return placePointer(copies().add(value, "inOut"));
    if (!(value instanceof Uint8Array))
      return "is a typed array, but the kernel takes a value: pass a scalar, or a Uint8Array of a struct's bytes";
    if (fitsAsStruct) bytes.set(value, offset);
    return mismatch("the struct", value.length);
  }
  if (Array.isArray(value)) return "is a plain array, which has no element type: pass a typed array";

  const entries = Object.entries(value);
  if (entries.filter(([name]) => isDirection(name)).length > 1)
    return "is one pointer, so it takes only one of in, out and inOut";
  const [type = "", content] = entries.find(([name]) => isDirection(name) || isScalarType(name)) ?? [];
  if (isDirection(type))
    return isBytes(content)
      ? placePointer(copies().add(content, type))
      : `needs a typed array for its \`${type}\``;
  if (!isScalarType(type))
    return `must be memory, null, a typed array, or one of in, out, inOut, ${SCALAR_TYPES.join(", ")}`;
  if (typeof content !== "number" && typeof content !== "bigint") return `needs a number for its ${type}`;
  if (kind === "global_buffer" && type !== "u64") return `is a pointer, not ${type}`;
  return mismatch(type, sizeOfScalar(type)) ?? writeScalar(bytes, offset, type, content);
}
