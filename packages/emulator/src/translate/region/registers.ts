/** Turns the register reads and writes of straight-line code into one loop over the lanes. */

import type { WaveSize } from "../../isa/index.ts";
import { Area, rowBytes, rowOffset, Slot } from "../../layout.ts";
import { type Bool, type Int, Scalar } from "../../values/index.ts";
import type { Effect, Expression } from "../../wasm/expression.ts";
import type { FunctionBuilder } from "../../wasm/function.ts";
import { expand, ifAll, Local, load, loadLanes, store, storeLanes } from "../emit.ts";
import { LaneLoop } from "./lane-loop.ts";
import { Live } from "./liveness.ts";

/** More than this many results would no longer fit the CPU's registers. */
const MAX_PENDING_VECTORS = 12;

/** Register numbers from here up stand for the rows of the run's frame. */
const FIRST_FRAME_ROW = 1024;

/** Rows of scratch that a run treats as registers. */
export interface Frame {
  readonly address: Scalar;
  /** Whether so many rows may be reached from there. */
  holds(rows: number): Scalar;
}

/** An instruction at which a run can be started again. */
export interface RestartPoint {
  readonly offset: number;
  /** How many instructions before it have yet to be taken from the wave's fuel. */
  readonly uncounted: number;
}

interface FrameInUse {
  readonly frame: Frame;
  /** The slots that it was computed from, or nothing once one of them has changed. */
  inputs: readonly (number | undefined)[] | undefined;
  /** Where the current four lanes are in its first row. */
  readonly quad: Scalar;
  rows: number;
}

/**
 * A wave's registers, as straight-line code sees them. Writes are held back and forwarded to later reads, so a run
 * of instructions becomes its scalar part, then one loop that takes four lanes at a time through all of its vector
 * part. Values that are overwritten within the run, as most carries are, are never computed.
 *
 * That order cannot serve a scalar read of a vector result, nor a change of `exec`: see {@link Registers.settle}.
 */
export class Registers {
  /** What may be read from the current instruction on. A flush stores nothing else. */
  live = Live.ALL;
  protected readonly loop: LaneLoop;
  /** What the loop does besides writing registers. */
  protected readonly loopEffects: Effect[] = [];
  readonly #code: FunctionBuilder;
  readonly #wave: Scalar;
  readonly #waveSize: WaveSize;
  readonly #scalars = new Map<number, Scalar>();
  /** Pairs of written scalars that are halves of one value, by their first slot. */
  readonly #pairs = new Map<number, Scalar>();
  readonly #loadedVectors = new Map<number, Int>();
  readonly #vectors = new Map<number, Int>();
  readonly #masks = new Map<number, Bool>();
  /** Scalars that the loop needs, held in variables while their registers may change. */
  readonly #captured = new Map<Expression, Local>();
  /** Variables that hold values which were computed ahead of the run. */
  readonly #held: Local[] = [];
  readonly #spareLocals: Record<32 | 64, Local[]> = { 32: [], 64: [] };
  readonly #deoptimise: (point: RestartPoint) => void;
  #frame: FrameInUse | undefined;
  /** The current instruction, and the first of the run. */
  #current: RestartPoint = { offset: 0, uncounted: 0 };
  #runStart = this.#current;
  #conflict = false;

  /** `deoptimise` emits the way out of a run whose assumptions do not hold, before any of the run has happened. */
  constructor(
    code: FunctionBuilder,
    wave: Scalar,
    waveSize: WaveSize,
    deoptimise: (point: RestartPoint) => void,
  ) {
    this.#code = code;
    this.#wave = wave;
    this.#waveSize = waveSize;
    this.loop = new LaneLoop(code, wave, waveSize);
    this.#deoptimise = deoptimise;
  }

  beginInstruction(point: RestartPoint): void {
    this.#current = point;
    if (!this.#hasWork()) this.#runStart = point;
  }

  /** Unless all the conditions hold, the wave starts the run again in code that assumes nothing. */
  assume(...conditions: Scalar[]): void {
    const code = this.#code;
    code.block((holds) => {
      ifAll(code, conditions, () => code.jump(holds));
      this.#deoptimise(this.#runStart);
    });
  }

  /** Computes a value now, ahead of the run. It can be used until the next flush. */
  hold(value: Scalar): Scalar {
    const local = this.#borrowLocal(value.bits);
    this.#held.push(local);
    this.#code.emit(local.set(value));
    return local;
  }

  /** Calls `read`, which must write nothing. If it needs results that are still pending, flushes and tries again. */
  settle<T>(read: () => T): T {
    if (this.#vectors.size >= MAX_PENDING_VECTORS) this.flush();
    this.#conflict = false;
    const result = read();
    if (!this.#conflict) return result;
    this.flush();
    return read();
  }

  /** Within {@link Registers.settle}, announces a scalar write. */
  willWrite(slot: number, dwords: number): void {
    for (let at = slot; at < slot + dwords; at++) {
      const changesExec = at === Slot.exec || at === Slot.exec + 1;
      if (changesExec ? this.#hasVectorWork() : this.#isPendingMask(at)) this.#conflict = true;
    }
  }

  /** Within {@link Registers.settle}, announces code that will use the wave's memory directly. */
  needsAllWritten(): void {
    if (this.#hasWork()) this.#conflict = true;
  }

  scalar(slot: number, bits: 32 | 64 = 32): Scalar {
    if (this.#isPendingMask(slot) || (bits === 64 && this.#isPendingMask(slot + 1))) this.#conflict = true;
    if (bits === 32) return this.#scalars.get(slot) ?? load(this.#wave, 4 * slot);
    if (!this.#scalars.has(slot) && !this.#scalars.has(slot + 1)) return load(this.#wave, 4 * slot, 64);
    return this.#pairs.get(slot) ?? Scalar.join(this.scalar(slot), this.scalar(slot + 1));
  }

  setScalar(slot: number, value: Scalar): void {
    if (value.bits === 64) {
      this.setScalar(slot, value.low);
      this.setScalar(slot + 1, value.high);
      this.#pairs.set(slot, value);
    } else {
      this.#scalars.set(slot, value);
      this.#pairs.delete(slot);
      this.#pairs.delete(slot - 1);
      if (this.#frame?.inputs?.includes(slot)) this.#frame.inputs = undefined;
    }
  }

  exec(): Scalar {
    return this.scalar(Slot.exec, this.#waveSize);
  }

  vector(register: number): Int {
    return this.#vectors.get(register) ?? this.#loaded(register);
  }

  /** Writes the active lanes. */
  setVector(register: number, value: Int): void {
    this.#vectors.set(register, value);
  }

  /** One lane of a vector register, as a scalar. */
  vectorLane(register: number, lane: Scalar): Scalar {
    if (this.#vectors.has(register)) this.#conflict = true;
    return load(this.#wave.add(lane.and(this.#waveSize - 1).shl(2)), rowOffset(register, this.#waveSize));
  }

  mask(slot: number): Bool {
    return this.#masks.get(slot) ?? this.bitsOf(this.scalar(slot, this.#waveSize));
  }

  /** Inactive lanes get a zero. */
  setMask(slot: number, value: Bool): void {
    this.#masks.set(slot, value);
    if (this.#frame?.inputs?.some((input) => input === slot || input === slot + 1))
      this.#frame.inputs = undefined;
  }

  /** Call this after a vector instruction has written `exec`, since the loop has one set of active lanes. */
  execChanged(): void {
    this.flush();
  }

  /** Each lane's own bit of `mask`. */
  bitsOf(mask: Scalar): Bool {
    return expand(this.capture(mask).shr(this.loop.lane));
  }

  laneId(): Int {
    return loadLanes(this.loop.lane.shl(2), Area.laneIds);
  }

  /** A run has at most one frame, since two might overlap. `locate` must read only the slots in `inputs`. */
  useFrame(inputs: readonly (number | undefined)[], locate: () => Frame): void {
    const isCurrent = this.#frame?.inputs?.every((input, at) => input === inputs[at]);
    if (isCurrent && this.#vectors.size < MAX_PENDING_VECTORS) return;
    if (this.#frame) this.flush();
    const frame = this.settle(locate);
    this.#frame = {
      frame,
      inputs,
      quad: this.loop.quad.add(this.capture(frame.address.sub(this.#wave))),
      rows: 0,
    };
  }

  /** The register number of a row of the frame. */
  frameRow(row: number): number {
    const frame = this.#frame as FrameInUse;
    frame.rows = Math.max(frame.rows, row + 1);
    return FIRST_FRAME_ROW + row;
  }

  /** Makes a scalar usable in lane values. */
  capture(value: Scalar): Scalar {
    if (value.constant !== undefined) return value;
    const local = this.#captured.get(value.node) ?? this.#borrowLocal(value.bits);
    this.#captured.set(value.node, local);
    return local;
  }

  /** Emits everything that is pending, which leaves the wave in memory up to date. */
  flush(): void {
    if (this.#frame) this.assume(this.#frame.frame.holds(this.#frame.rows));
    if (this.live !== Live.ALL) this.#dropDead();
    if (this.#hasWork()) this.#emitScalarPart();
    if (this.#hasVectorWork()) this.#emitVectorPart();
    this.#frame = undefined;
    this.#runStart = this.#current;
    if (this.#loadedVectors.size > 0) this.#loadedVectors.clear();
    if (this.#captured.size + this.#held.length > 0) {
      for (const local of [...this.#captured.values(), ...this.#held.splice(0)])
        this.#spareLocals[local.bits].push(local);
      this.#captured.clear();
    }
  }

  #dropDead(): void {
    for (const register of this.#vectors.keys())
      if (!this.live.hasVector(register, "active")) this.#vectors.delete(register);
    for (const slot of this.#masks.keys())
      if (!this.live.hasScalars(slot, this.#waveSize / 32)) this.#masks.delete(slot);
  }

  #hasWork(): boolean {
    return this.#scalars.size > 0 || this.#hasVectorWork();
  }

  #hasVectorWork(): boolean {
    return this.#vectors.size + this.#masks.size + this.loopEffects.length > 0;
  }

  #isPendingMask(slot: number): boolean {
    return this.#masks.has(slot) || (this.#waveSize === 64 && this.#masks.has(slot - 1));
  }

  #borrowLocal(bits: 32 | 64): Local {
    return this.#spareLocals[bits].pop() ?? Local.declare(this.#code, bits);
  }

  #quadOf(register: number): Scalar {
    return register < FIRST_FRAME_ROW ? this.loop.quad : (this.#frame as FrameInUse).quad;
  }

  #offsetOf(register: number): number {
    const waveSize = this.#waveSize;
    return register < FIRST_FRAME_ROW
      ? rowOffset(register, waveSize)
      : (register - FIRST_FRAME_ROW) * rowBytes(waveSize);
  }

  #loaded(register: number): Int {
    const value =
      this.#loadedVectors.get(register) ?? loadLanes(this.#quadOf(register), this.#offsetOf(register));
    this.#loadedVectors.set(register, value);
    return value;
  }

  #emitScalarPart(): void {
    const effects: Effect[] = [];
    this.#captured.forEach((local, node) => {
      effects.push(local.set(new Scalar(node)));
    });
    this.#scalars.forEach((value, slot) => {
      if (!this.#pairs.has(slot - 1))
        effects.push(store(this.#wave, 4 * slot, this.#pairs.get(slot) ?? value));
    });
    this.#code.emitTogether(effects);
    this.#scalars.clear();
    this.#pairs.clear();
  }

  #emitVectorPart(): void {
    const { lane, exec, active } = this.loop;
    const before: Effect[] = [];
    const body = this.loopEffects.splice(0);
    const after: Effect[] = [];
    const totals: Local[] = [];

    this.#vectors.forEach((value, register) => {
      const merged = this.live.hasVector(register, "inactive")
        ? active.pickBits(value, this.#loaded(register))
        : value;
      body.push(storeLanes(this.#quadOf(register), this.#offsetOf(register), merged));
    });
    this.#masks.forEach((value, slot) => {
      const total = this.#borrowLocal(this.#waveSize);
      totals.push(total);
      before.push(total.set(0));
      body.push(total.set(total.or(value.mask().resize(total.bits).shl(lane))));
      after.push(store(this.#wave, 4 * slot, total.and(exec)));
    });
    this.loop.emit(before, body, after);

    this.#spareLocals[this.#waveSize].push(...totals);
    this.#vectors.clear();
    this.#masks.clear();
  }
}
