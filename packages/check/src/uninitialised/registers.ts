import { Register, type RegisterBits } from "@gpu/emulator";
import { allocateWords } from "../budget.ts";
import { type Lanes, trailingZeros } from "../runs.ts";
import type { Origin } from "./origin.ts";

export const ALL_LANES: Lanes = { execLow: -1, execHigh: -1 };
/** A scalar register is kept as lane 0, whichever lanes are active. */
const SCALAR_LANE: Lanes = { execLow: 1, execHigh: 0 };

export const isVector = (register: number): boolean => register >= Register.firstVector;

/** A register that has undefined bits. */
class Taint {
  readonly byLane = allocateWords(64);
  /** A bit for each lane that has any, as `exec` is laid out. */
  low = 0;
  high = 0;
  origin: Origin | undefined;
}

/** Which bits of a wave's registers are undefined. All are defined when it starts. */
export class RegisterShadow {
  /** Small typed arrays are slow to make, so those that were in use are kept. */
  static readonly #spare: Taint[] = [];
  readonly #taints = new Array<Taint | undefined>(Register.count).fill(undefined);
  #count = 0;

  get isAllDefined(): boolean {
    return this.#count === 0;
  }

  /** Whether any bit of it is undefined in any lane. */
  isTainted(register: number): boolean {
    return this.#taints[register] !== undefined;
  }

  originOf(register: number): Origin | undefined {
    return this.#taints[register]?.origin;
  }

  read(register: number, lane: number): number {
    return this.#taints[register]?.byLane[isVector(register) ? lane : 0] ?? 0;
  }

  /** `origin` replaces the register's if this lane gains undefined bits. */
  write(register: number, anyLane: number, bits: number, origin?: Origin): void {
    const taint = this.#taints[register] ?? (bits === 0 ? undefined : this.#taint(register));
    if (!taint) return;
    const lane = isVector(register) ? anyLane : 0;
    if (origin && bits !== 0) taint.origin = origin;
    taint.byLane[lane] = bits;
    const own = 1 << lane;
    if (lane < 32) taint.low = bits === 0 ? taint.low & ~own : taint.low | own;
    else taint.high = bits === 0 ? taint.high & ~own : taint.high | own;
    if ((taint.low | taint.high) !== 0) return;
    RegisterShadow.#spare.push(taint);
    taint.origin = undefined;
    this.#taints[register] = undefined;
    this.#count--;
  }

  /** The first of the lanes in which some of the bits are undefined, or -1. */
  findUndefined({ register, bits }: RegisterBits, lanes: Lanes): number {
    for (
      let lane = this.#nextLane(register, lanes, 0);
      lane >= 0;
      lane = this.#nextLane(register, lanes, lane + 1)
    )
      if (this.read(register, lane) & bits) return lane;
    return -1;
  }

  /** The first of the operands that is undefined in any of the lanes. */
  firstUndefined(operands: readonly RegisterBits[], lanes: Lanes): RegisterBits | undefined {
    for (const operand of operands) if (this.findUndefined(operand, lanes) >= 0) return operand;
    return undefined;
  }

  define(operands: readonly Pick<RegisterBits, "register" | "bits">[], lanes: Lanes): void {
    for (const { register, bits } of operands) {
      for (
        let lane = this.#nextLane(register, lanes, 0);
        lane >= 0;
        lane = this.#nextLane(register, lanes, lane + 1)
      )
        this.write(register, lane, this.read(register, lane) & ~bits);
    }
  }

  /** Defines every register, or those whose undefined bits have one origin. */
  defineAll(origin?: Origin): void {
    for (let register = 0; this.#count > 0 && register < Register.count; register++) {
      const taint = this.#taints[register];
      if (taint && (!origin || taint.origin === origin)) this.define([{ register, bits: -1 }], ALL_LANES);
    }
  }

  /** The first of the lanes, from `first` up, in which the register is tainted, or -1. */
  #nextLane(register: number, lanes: Lanes, first: number): number {
    const taint = this.#taints[register];
    if (!taint || first >= 64) return -1;
    const { execLow, execHigh } = isVector(register) ? lanes : SCALAR_LANE;
    const low = first < 32 ? taint.low & execLow & (-1 << first) : 0;
    if (low) return trailingZeros(low);
    const high = taint.high & execHigh & (first < 32 ? -1 : -1 << first);
    return high ? 32 + trailingZeros(high) : -1;
  }

  #taint(register: number): Taint {
    const taint = RegisterShadow.#spare.pop() ?? new Taint();
    this.#taints[register] = taint;
    this.#count++;
    return taint;
  }
}
