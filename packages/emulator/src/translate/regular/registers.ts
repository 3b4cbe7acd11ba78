/** The registers of a regular run, which is one loop over the lanes with no way out of it. */

import type { WaveSize } from "../../isa/index.ts";
import { Area, rowOffset, Slot } from "../../layout.ts";
import { type Bool, Int, Scalar } from "../../values/index.ts";
import { type Effect, Type } from "../../wasm/expression.ts";
import type { FunctionBuilder } from "../../wasm/function.ts";
import { load, loadLanes } from "../emit.ts";
import type { Strides } from "../key.ts";
import type { Live } from "../region/liveness.ts";
import { Registers } from "../region/registers.ts";
import { type Progression, Progressions } from "./progressions.ts";

/** This is thrown for an instruction that cannot join the run. It is made once, since a stack trace is costly. */
export const IRREGULAR = new Error("the instruction cannot join a regular run");

/** The bytes of the WebAssembly memory that a wave's lanes touch, `stride` apart. */
export interface Elements {
  readonly pointer: Scalar;
  readonly stride: number;
  readonly bytes: number;
}

/** Every check comes before the run's first effect, so code that assumes nothing can take over from its start. */
export class RegularRegisters extends Registers {
  readonly waveSize: WaveSize;
  readonly progressions: Progressions;
  /** What the loop over the lanes reads from memory. */
  readonly loads: Elements[] = [];
  /** Whether any vector access has joined the run. */
  accessesMemory = false;
  /** A store ends its run, so that no load has to look for it. */
  isClosed = false;
  readonly #code: FunctionBuilder;
  readonly #wave: Scalar;
  readonly #strides: Strides;
  readonly #vectors = new Map<number, Int>();
  readonly #masks = new Map<number, Bool>();
  /** The registers that the run has read, and those of them whose strides it relies on. */
  readonly #inputs = new Set<number>();
  readonly #reliedOn: { register: number; first: Scalar; stride: number }[] = [];

  constructor(code: FunctionBuilder, wave: Scalar, waveSize: WaveSize, strides: Strides, giveUp: () => void) {
    super(code, wave, waveSize, giveUp);
    this.waveSize = waveSize;
    this.progressions = new Progressions(this);
    this.#code = code;
    this.#wave = wave;
    this.#strides = strides;
    this.assume(this.exec().eq(-1));
  }

  /** The first of the four lanes that the loop is at. */
  get lane(): Scalar {
    return this.loop.lane;
  }

  /** The strides that the registers will have after the run. */
  get strides(): Map<number, number> {
    const strides = new Map(this.#strides);
    for (const [register, { node }] of this.#vectors) {
      const progression = this.progressions.of(node);
      if (progression) strides.set(register, progression.stride);
      else strides.delete(register);
    }
    return strides;
  }

  /** How many results the loop would have to compute lane by lane. */
  get pendingVectors(): number {
    return [...this.#vectors.values()].filter(({ node }) => !this.progressions.of(node)).length;
  }

  progressionOf(value: Int | Bool): Progression {
    const progression = this.progressions.of(value.node);
    if (!progression) throw IRREGULAR;
    return progression;
  }

  /** Checks are made before the scalar part is written, so whatever they may use is computed at once. */
  override capture(value: Scalar): Scalar {
    if (value.constant !== undefined) return value;
    const held = this.hold(value);
    if (held.bits === 32) this.progressions.define(held.node, 0, () => held);
    return held;
  }

  override vector(register: number): Int {
    const written = this.#vectors.get(register);
    if (written) return written;
    const value = super.vector(register);
    const stride = this.#strides.get(register);
    if (stride !== undefined && !this.#inputs.has(register)) {
      this.#inputs.add(register);
      this.progressions.define(value.node, stride, () => {
        const first = load(this.#wave, rowOffset(register, this.waveSize));
        this.#reliedOn.push({ register, first, stride });
        return first;
      });
    }
    return value;
  }

  override setVector(register: number, value: Int): void {
    this.#vectors.set(register, value);
  }

  override scalar(slot: number, bits: 32 | 64 = 32): Scalar {
    for (const mask of this.#masksOver(slot, bits)) this.#makeScalar(mask);
    return super.scalar(slot, bits);
  }

  override setScalar(slot: number, value: Scalar): void {
    if (value.bits === this.waveSize) this.#masks.delete(slot);
    for (const mask of this.#masksOver(slot, value.bits)) this.#makeScalar(mask);
    const isExec = slot >= Slot.exec && slot < Slot.exec + this.waveSize / 32;
    if (isExec && value.bits === 32) this.#guard(() => this.assume(value.eq(-1)));
    super.setScalar(slot, value);
  }

  override mask(slot: number): Bool {
    return this.#masks.get(slot) ?? super.mask(slot);
  }

  override setMask(slot: number, value: Bool): void {
    this.#masks.set(slot, value);
    if (slot === Slot.exec) this.#makeScalar(slot);
  }

  override execChanged(): void {}

  override flush(): never {
    throw IRREGULAR;
  }

  /** Ends the run with a store. The effects happen for each four lanes, after all that those lanes load. */
  close(stores: readonly Effect[]): void {
    this.loopEffects.push(...stores);
    this.isClosed = true;
  }

  /** Emits the run. `live` is what may be read after it. */
  finish(live: Live): void {
    // Rows are the costliest to check, so a wave that fails for another reason never gets this far.
    for (const { register, first, stride } of this.#reliedOn) this.#assumeStride(register, first, stride);
    for (const [register, value] of this.#vectors) super.setVector(register, this.#cheapest(value));
    for (const [slot, value] of this.#masks) super.setMask(slot, value);
    this.live = live.withAllLanesActive();
    super.flush();
  }

  #masksOver(slot: number, bits: 32 | 64): number[] {
    const overlaps = (mask: number) => mask < slot + bits / 32 && slot < mask + this.waveSize / 32;
    return [...this.#masks.keys()].filter(overlaps);
  }

  #makeScalar(slot: number): void {
    const progression = this.progressionOf(this.#masks.get(slot) as Bool);
    this.#masks.delete(slot);
    this.#guard(() => this.setScalar(slot, progression.first().resizeSigned(this.waveSize)));
  }

  /** Lanes often disagree about a condition, so a run bets on one only while it has no access to lose. */
  #guard(bet: () => void): void {
    if (this.accessesMemory) throw IRREGULAR;
    bet();
  }

  #cheapest(value: Int): Int {
    const progression = this.progressions.of(value.node);
    if (!progression || !this.progressions.isChecked(progression)) return value;
    const first = Int.splat(progression.first());
    return progression.stride === 0 ? first : first.add(times(this.laneId(), progression.stride));
  }

  #assumeStride(register: number, first: Scalar, stride: number): void {
    const code = this.#code;
    const [expected, differences] = [code.variable(Type.v128), code.variable(Type.v128)];
    const firstQuad = Int.splat(first).add(times(loadLanes(Scalar.of(0), Area.laneIds), stride));
    code.emitTogether([expected.set(firstQuad.node), differences.set(Int.of(0).node)]);
    for (let lane = 0; lane < this.waveSize; lane += 4) {
      const found = loadLanes(this.#wave, rowOffset(register, this.waveSize) + 4 * lane);
      code.emitTogether([
        differences.set(found.xor(new Int(expected.value)).or(new Int(differences.value)).node),
        expected.set(new Int(expected.value).add(4 * stride).node),
      ]);
    }
    this.assume(new Int(differences.value).isAnySet().isZero());
  }
}

function times(value: Int, factor: number): Int {
  if (factor === 0) return Int.of(0);
  return Number.isInteger(Math.log2(factor)) ? value.shl(Math.log2(factor)) : value.mul(factor);
}
