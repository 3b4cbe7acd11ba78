/** How a checker or a profiler hears what waves do. */

import type { Counter, Fence, Scope, WaitLimits, WaveSize } from "./isa/index.ts";

/** A wave at the instruction that a probe hears of. It is valid only during that call. */
export interface WaveState {
  /** No other resident wave has this number, but a later one may. */
  readonly id: number;
  readonly size: WaveSize;
  readonly pc: bigint;
  /** A bit for each active lane. */
  readonly exec: bigint;
  readonly block: readonly [x: number, y: number, z: number];
  /** The wave's position in its block. Its first thread is number `index * size`. */
  readonly index: number;
}

/** Consecutive bytes that one lane is about to touch. */
export interface Place {
  readonly lane: number;
  /** Flat and buffer addresses are resolved to the space that they lead to. */
  readonly space: "global" | "lds" | "scratch";
  /** A device address, an offset in the block's LDS, or an offset in the lane's own stack. */
  readonly address: number;
  readonly bytes: number;
}

/** The memory that one instruction of one wave is about to touch. */
export interface Access {
  readonly action: "load" | "store" | "atomic";
  /** A scalar access has one place, which it touches for the whole wave whichever lanes are active. */
  readonly isScalar: boolean;
  /** How far the instruction's cache policy makes it coherent. A plain access has none. */
  readonly scope: Scope | undefined;
  readonly isNonTemporal: boolean;
  /** Inactive lanes have no place, and neither has what a buffer's range check leaves out. */
  readonly places: readonly Place[];
}

/**
 * A probe hears of each event once for each wave, before the instruction takes effect, and in the order in which the
 * waves run. So it also hears of an access that is about to fault.
 */
export interface WaveProbe {
  /** The wave is about to load, store or update memory. */
  access?(wave: WaveState, access: Access): void;
  /** The instruction adds one to each of these counters until it completes. Any `access` is heard next. */
  issue?(wave: WaveState, counters: readonly Counter[]): void;
  /** The wave waits until no counter is above its limit. */
  wait?(wave: WaveState, limits: WaitLimits): void;
  /** The wave invalidates or writes back a cache. */
  fence?(wave: WaveState, fence: Fence): void;
  /** `s_barrier` is heard as both phases. Whatever the wave does after `wait` comes after every wave's `signal`. */
  barrier?(wave: WaveState, phase: "signal" | "wait"): void;
  /**
   * A wave uses one of the 64 resources of the global wave sync, as the grid of a cooperative launch does. Whatever a
   * wave does after `wait` comes after the `signal`s that let it go, in whichever blocks they were.
   */
  globalSync?(wave: WaveState, resource: number, phase: "signal" | "wait"): void;
  /** The wave calls the function at `target`. */
  call?(wave: WaveState, target: bigint): void;
  /** The wave returns to `target`. */
  return?(wave: WaveState, target: bigint): void;
}
