/** How a probe hears which instructions a wave runs, and what each of them reads and writes. */

import type { Counter, WaitLimits } from "../isa/index.ts";
import { Slot, VECTOR_REGISTERS } from "../layout.ts";
import type { Listener, Site, WaveView } from "../watch.ts";

const FIRST_VECTOR = 256;

/** Every register has a number. `s0` is 0, `v0` is `firstVector`, and the AGPRs follow the VGPRs. */
export const Register = {
  vcc: Slot.vcc,
  m0: Slot.m0,
  exec: Slot.exec,
  scc: Slot.scc,
  firstVector: FIRST_VECTOR,
  count: FIRST_VECTOR + VECTOR_REGISTERS,
} as const;

/** One dword of an operand. */
export interface RegisterBits {
  readonly register: number;
  /** A mask of the bits that are meant, which is -1 for them all. */
  readonly bits: number;
  /** What assembly calls the register, such as `v3`. */
  readonly name: string;
}

/** The registers of a load, a store or an atomic. */
export interface AccessOperands {
  /** Everything that goes into the address. */
  readonly address: readonly RegisterBits[];
  /** The values that are stored. A compare-and-swap has the new one, and then the expected one. */
  readonly data: readonly (readonly RegisterBits[])[];
  readonly result: readonly RegisterBits[];
  /** Whether a value that is narrower than its register is extended by its sign. */
  readonly isSigned: boolean;
  /** What an atomic does, such as `add_u32`. */
  readonly update: string | undefined;
}

/** How an instruction that completes later is counted until then. */
export interface Completion {
  /** A flat access is on two counters. Each can hold at most `capacity`, and a wave stalls until there is room. */
  readonly counters: readonly { readonly counter: Counter; readonly capacity: number }[];
  /** Whether it completes in order with the others on its counters that do. Scalar loads do not. */
  readonly isInOrder: boolean;
}

/** What one instruction reads and writes. All copies of an instruction share one step. */
export interface Step {
  readonly mnemonic: string;
  /**
   * A `computation` only makes registers from registers. A `branch` tests what it reads, and a `jump`, which may be a
   * call, goes where that says. What an `other` writes comes from outside the registers, as the time does.
   */
  readonly role: "computation" | "access" | "branch" | "jump" | "other";
  /** This leaves out the `exec` that masks every vector instruction. */
  readonly reads: readonly RegisterBits[];
  readonly writes: readonly RegisterBits[];
  /** The dwords of each source that a computation names. A number is a constant. */
  readonly sources: readonly (readonly (RegisterBits | number)[])[];
  /** Whether it reads vector registers only in the active lanes, and replaces what it writes in all of those. */
  readonly isLaneWise: boolean;
  readonly access?: AccessOperands;
  readonly completion?: Completion;
  readonly waitsFor?: WaitLimits;
  /** Where `m0` is added to register numbers, this gives a step that has every register that may then be meant. */
  readonly indexedBy?: (m0: number) => Step;
}

/**
 * Instructions that a wave runs one after another, unless one of them faults. Only the last can branch. Where else
 * stretches are cut depends on how the code was reached.
 */
export interface Stretch {
  readonly sites: readonly Site[];
  /** There is one for each site. */
  readonly steps: readonly Step[];
}

/**
 * A stretch with one `exec`. Only its last instruction can access memory or write `exec`, and only its first can be
 * indexed.
 */
export interface Run extends Stretch {
  /** Copies a wave that is about to start the run. The copy is valid until the next one is made. */
  rehearse(wave: WaveView): Rehearsal;
}

/** A copy of a wave's registers, on which a probe can try out the computations of the run that is about to start. */
export interface Rehearsal {
  /** A probe may write to these. */
  readonly words: Int32Array;
  /** Where a register is in `words`. A vector register has a word for each lane. */
  indexOf(register: number): number;
  /** Copies a register from the real wave. The scalar ones have been copied already. */
  copy(register: number): void;
  /** Carries out the run's step at `position`, which must be a computation. */
  execute(position: number): void;
}

/** A probe that follows instructions, a straight-line run of them at a time. */
export interface RunWatcher {
  /**
   * This is asked when a wave first gets to a run, so that the run can be summed up once. The listener is called
   * whenever a wave is about to start it. Any access by the run is heard next, before another wave has moved.
   */
  watchRun?(run: Run): Listener | undefined;
  /** Says that `watchRun`'s listeners need only the runs that `WaveView.requestRun` has asked for. They may hear more. */
  readonly requestsRuns?: boolean;
  /** The same as `watchRun`, for a probe that needs only the path that a wave takes. Stretches are fewer than runs. */
  watchStretch?(stretch: Stretch): Listener | undefined;
}
