/**
 * The instruction table: what each operation is, whatever a generation calls it and however it is encoded. The rows
 * come from `tooling/isa`, which is the only code that reads facts out of a mnemonic's spelling.
 */
import { memo } from "../memo.ts";
import type { Field } from "./encodings.ts";
import rows from "./generated/operations.ts";
import type { Generation } from "./targets.ts";

export type AddressSpace = "scalar" | "lds" | "flat" | "global" | "scratch" | "buffer";

/** The threads with which an access or a fence is coherent. */
export type Scope = "workgroup" | "device" | "system";

/** A count of a wave's operations that have not completed. gfx12 has split `vm` and `lgkm`, and renamed `vs`. */
export type Counter = "vm" | "vs" | "lgkm" | "exp" | "load" | "store" | "sample" | "bvh" | "ds" | "km";

/** How many operations may still be outstanding. A counter that is left out is not waited for. */
export type WaitLimits = { readonly [counter in Counter]?: number };

/** Cache control. An acquire invalidates, and a release writes back. */
export interface Fence {
  readonly invalidates: boolean;
  readonly writesBack: boolean;
  /** Nothing if the instruction reaches no cache that another wave shares. */
  readonly scope: Scope | undefined;
  /** Scalar loads go through a cache of their own. */
  readonly cache: "vector" | "scalar";
}

/**
 * `scalar`, `lane` and `wave` operations have a meaning of that kind in `semantics/`. `control` ones act on the wave's
 * own state. The row of a `memory`, `wait` or `fence` operation says all that it does, and a `hint` does nothing.
 */
export type OperationKind =
  "scalar" | "lane" | "wave" | "control" | "memory" | "wait" | "fence" | "hint" | "illegal" | "refused";

/**
 * Where a wave goes next. A `branch` may also fall through. After a `pause` or a call it comes back to the next
 * instruction, and after a `modeChange` it goes on in code that is translated for another mode.
 */
export type Flow =
  "next" | "branch" | "jump" | "call" | "indirectJump" | "indirectCall" | "pause" | "modeChange" | "end";

export interface MemoryEffect {
  readonly space: AddressSpace;
  readonly action: "load" | "store" | "atomic";
  /** For each lane, and for each address of a pair. */
  readonly bytes: number;
  readonly signed?: true;
  /** The name of the update in `semantics/atomics.ts`. */
  readonly update?: string;
  /** Two offsets from one address, an element for each lane from a base, or one counter at `m0` for the whole wave. */
  readonly addressing?: "pair" | "laneId" | "counter";
}

/** What a matrix holds. An `xf32` is a single of which only 11 bits count. */
export type ElementType =
  "f64" | "f32" | "xf32" | "f16" | "bf16" | "fp8" | "bf8" | "i32" | "i8" | "u8" | "i4" | "u4";

/** D = A × B + C, for each of several blocks. A has `m` rows and `k` columns, and B has `k` rows and `n` columns. */
export interface MatrixShape {
  readonly m: number;
  readonly n: number;
  readonly k: number;
  readonly blocks: number;
  /** The types of A and B. An instruction's modifiers can change an integer's sign, or one 8-bit float for the other. */
  readonly factors: readonly [ElementType, ElementType];
  /** The type of C and D. */
  readonly result: ElementType;
}

/** What a wait counter counts. Each generation has its own counters for these. */
export type Traffic = "load" | "store" | "lds" | "scalar";

/** Where each counter's limit is in a wait's immediate, low bits first. With no bits, the limit is zero. */
export type WaitFields = { readonly [counter in Counter]?: readonly Field[] };

export interface Operation {
  /** gfx11's mnemonic, where gfx11 has the operation. */
  readonly name: string;
  readonly kind: OperationKind;
  readonly flow: Flow;
  /** A register that is read without being named. The decoder adds it as the last source. */
  readonly implicit?: "scc" | "vcc" | "exec" | "m0";
  /** `exec` is written without being named. */
  readonly writesExec?: true;
  /** The vector instructions that follow may be skipped, and so write nothing. */
  readonly startsSkipping?: true;
  /** Which halves of a barrier the operation is. */
  readonly barrier?: readonly ("signal" | "wait")[];
  /** The lane-wise operation whose meaning a scalar one takes, or a packed one takes for each half. */
  readonly borrows?: string;
  /** The manuals only bound the result, so hardware may give other bits. */
  readonly approximate?: true;
  /** The generations where it is exact after all, since results from their hardware have pinned it down. */
  readonly exactOn?: readonly Generation[];
  /** A `wave` operation with a shape needs no other meaning. It reads and writes all lanes, active or not. */
  readonly matrix?: MatrixShape;
  readonly memory?: MemoryEffect;
  /** An atomic is listed as a store, and counts as a load when it returns a value. */
  readonly traffic?: readonly Traffic[];
  /** `combined` is the generation's own layout of `s_waitcnt`, and `idle` waits for everything. */
  readonly waits?: WaitFields | "combined" | "idle";
  /** Without a `scope`, the instruction's cache policy gives it. */
  readonly fence?: Omit<Fence, "scope"> & { readonly scope?: Scope };
  /** Why a `refused` operation is out of scope, as in "an image instruction". */
  readonly refusal?: string;
}

/** Whether the first source is a distance to the target, which the decoder gives in bytes from the next instruction. */
export const isDirect = ({ flow }: Operation): boolean =>
  flow === "branch" || flow === "jump" || flow === "call";

/** With `laneId` addressing, the bytes from one lane's element to the next. */
export const laneStride = ({ bytes }: MemoryEffect): number => (bytes > 4 ? 16 : 4);

/** The table stays text, and a row is parsed when it is first needed: a program uses a few hundred of them. */
export const operationNamed = memo((name: string): Operation => {
  const start = rows.indexOf(`\n${name} `);
  if (start < 0) throw new Error(`the instruction table has no row for ${name}; run npm run generate`);
  return {
    name,
    flow: "next",
    ...JSON.parse(rows.slice(start + name.length + 2, rows.indexOf("\n", start + 1))),
  };
});

export function allOperations(): Operation[] {
  return rows
    .trim()
    .split("\n")
    .map((row) => operationNamed(row.slice(0, row.indexOf(" "))));
}
