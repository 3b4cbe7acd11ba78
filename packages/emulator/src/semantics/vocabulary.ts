/**
 * The terms in which an instruction's meaning is written. A meaning is a pure function from operands to results:
 * it knows nothing of encodings, registers or operand modifiers. There are three kinds: scalar, lane-wise and whole-wave.
 */

import type { AluInstruction, Traits, WaveSize } from "../isa/index.ts";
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

/** What a meaning may ask about the CPU that will run it. */
export interface Host {
  fusesMultiplyAdd(): boolean;
  /** Loads keep their order, and so do stores, as on x86. */
  readonly isStronglyOrdered: boolean;
}

/** What every kind of meaning is told. */
export interface Setting {
  readonly instruction: AluInstruction;
  readonly traits: Traits;
  readonly mode: Mode;
  readonly host: Host;
}

/** Sources come with their part selected, and `abs`, `neg` and DPP applied. */
export interface VectorOperation extends Setting {
  int(source: number): Int;
  long(source: number): Long;
  /** Each lane's own bit of a lane mask. */
  bool(source: number): Bool;
  /** Each lane's position in its wave. */
  laneId(): Int;
}

export type VectorValue = Int | Long | Bool;

/** A lane-wise meaning gives the result, or two results such as a sum and its carry. `clamp` and `scale` are for the meaning to apply. */
export type VectorMeaning = (op: VectorOperation) => VectorValue | readonly [VectorValue, VectorValue];

export interface ScalarOperation extends Setting {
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

/** A whole-wave meaning can also see other lanes. Lane numbers wrap at the wave's size. */
export interface WaveOperation extends VectorOperation {
  readonly waveSize: WaveSize;
  /** A source that is the same for all lanes. */
  scalar(source: number): Scalar;
  exec(): Scalar;
  /** A source as one lane holds it, active or not. */
  inLane(source: number, lane: Scalar): Scalar;
  /** Lets each lane read a dword of a source from a lane of its choice, active or not. */
  across(source: number, dword?: number): (lane: Int) => Int;
  /** Each active lane sends a source to a lane of its choice. The highest sender wins, and with none a lane gets zero. */
  send(source: number, to: (sender: Scalar) => Scalar): Int;
  isActive(lane: Int): Bool;
  /** A constant for each lane. */
  perLane(constants: readonly number[]): Int;
}

/** The dwords of the vector results, in order, for the active lanes that are `enabled`, a scalar result, or one lane's result. */
export type WaveResult =
  | { readonly dwords: readonly Int[]; readonly enabled?: Bool }
  | { readonly scalar: Scalar }
  | { readonly lane: Scalar; readonly value: Scalar };

export type WaveMeaning = (op: WaveOperation) => WaveResult;

/** Meanings by the name of their operation. */
export type Family<Meaning> = Readonly<Record<string, Meaning>>;

/** One family from a few meanings for each item, such as for each width. */
export function familyOf<Item, Meaning>(
  items: readonly Item[],
  meanings: (item: Item) => Family<Meaning>,
): Family<Meaning> {
  return Object.assign({}, ...items.map(meanings));
}

/** The same operation, with some of its ways to read sources replaced. */
export function reading(
  op: VectorOperation,
  readers: Partial<Pick<VectorOperation, "int" | "long">>,
): VectorOperation {
  return Object.assign(Object.create(op), readers);
}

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
export function broadcast(op: Setting, source: (index: number) => Scalar): VectorOperation {
  return {
    instruction: op.instruction,
    traits: op.traits,
    mode: op.mode,
    host: op.host,
    int: (index) => Int.splat(source(index).low),
    long: (index) => Long.join(Int.splat(source(index).low), Int.splat(source(index).high)),
    bool: (index) => Int.splat(source(index).low).ne(0),
    laneId: () => Int.splat(Scalar.of(0)),
  };
}

/** Refuses an instruction because of its operands. The message completes "<mnemonic> …". */
export class NotEmulated extends Error {}
