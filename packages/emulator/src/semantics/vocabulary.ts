/**
 * The terms in which an instruction's meaning is written. A meaning is a pure function from operands to results:
 * it knows nothing of encodings, registers, the `exec` mask or operand modifiers.
 */

import type { AluInstruction, Generation } from "../isa/index.ts";
import { type Bool, Int, Long, Scalar } from "../values/index.ts";

export type Rounding = "nearest" | "up" | "down" | "zero";

export interface FloatMode {
  readonly rounding: Rounding;
  readonly flushInputs: boolean;
  readonly flushResults: boolean;
}

/** The mode register. Code is translated anew for each of its values, so these are plain constants. */
export interface Mode {
  readonly single: FloatMode;
  /** Also governs half precision. */
  readonly double: FloatMode;
  /** `clamp` turns a NaN into zero. */
  readonly dx10Clamp: boolean;
  /** Signalling NaNs are quieted, and output modifiers ignored. */
  readonly ieee: boolean;
  /** Half-precision results that overflow become the largest finite value. */
  readonly saturateHalves: boolean;
}

export interface Operation {
  readonly instruction: AluInstruction;
  readonly generation: Generation;
  readonly mode: Mode;
}

/** Sources come with their part selected, and `abs`, `neg` and DPP applied. */
export interface VectorOperation extends Operation {
  int(source: number): Int;
  long(source: number): Long;
  /** Each lane's own bit of a lane mask. */
  bool(source: number): Bool;
  /** Each lane's position in its wave. */
  laneId(): Int;
}

export type VectorValue = Int | Long | Bool;

/** Gives the result, or the result and its carry. `clamp` and `scale` are for the meaning to apply. */
export type VectorMeaning = (op: VectorOperation) => VectorValue | readonly [VectorValue, Bool];

export interface ScalarOperation extends Operation {
  /** As wide as the operand. */
  source(index: number): Scalar;
  /** What the destination holds beforehand. */
  destination(): Scalar;
  scc(): Scalar;
  /** As wide as the destination. */
  exec(): Scalar;
}

/** What is left out keeps its value. `scc` is 0 or 1. */
export interface ScalarResult {
  readonly value?: Scalar;
  readonly scc?: Scalar;
  readonly exec?: Scalar;
}

export type ScalarMeaning = (op: ScalarOperation) => ScalarResult;

/** Meanings by instruction name: a table, or a function for a family whose names follow a pattern. */
export type Family<Meaning> = Readonly<Record<string, Meaning>> | ((name: string) => Meaning | undefined);

/** A way to read a source. */
export type Reader<T> = (op: VectorOperation, source: number) => T;

export const int: Reader<Int> = (op, source) => op.int(source);
export const long: Reader<Long> = (op, source) => op.long(source);
export const bool: Reader<Bool> = (op, source) => op.bool(source);

type Read<Readers> = { [I in keyof Readers]: Readers[I] extends Reader<infer T> ? T : never };

/** A meaning that reads one source with each reader. */
export function vector<const Readers extends Reader<unknown>[]>(
  readers: Readers,
  compute: (...operands: [...Read<Readers>, VectorOperation]) => ReturnType<VectorMeaning>,
): VectorMeaning {
  return (op) => compute(...(readers.map((read, source) => read(op, source)) as Read<Readers>), op);
}

export const unary = (compute: (a: Int) => Int) => vector([int], compute);
export const binary = (compute: (a: Int, b: Int) => Int) => vector([int, int], compute);
export const ternary = (compute: (a: Int, b: Int, c: Int) => Int) => vector([int, int, int], compute);

/** Lets the scalar unit borrow a vector meaning, by computing it in every lane and keeping the first. */
export function asScalar(meaning: VectorMeaning): ScalarMeaning {
  return (op) => {
    const result = meaning(broadcast(op, (source) => op.source(source)));
    if (result instanceof Int || result instanceof Long) return { value: result.scalar(0) };
    return { scc: (result as Bool).mask().and(1) };
  };
}

/** A vector operation whose every lane has the same sources. */
export function broadcast(op: Operation, source: (index: number) => Scalar): VectorOperation {
  return {
    instruction: op.instruction,
    generation: op.generation,
    mode: op.mode,
    int: (index) => Int.splat(source(index).low),
    long: (index) => Long.join(Int.splat(source(index).low), Int.splat(source(index).high)),
    bool: (index) => Int.splat(source(index).low).ne(0),
    laneId: () => Int.splat(Scalar.of(0)),
  };
}
