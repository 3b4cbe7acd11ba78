/** Counts how often each instruction runs, and with how many lanes. Coverage and profiles are made from the counts. */

import type { AmdgpuImage } from "@gpu/codeobject";
import {
  type BlockState,
  type Inspector,
  type Listener,
  type Probe,
  Register,
  type Run,
  type Step,
  type Trace,
} from "@gpu/emulator";

/** An instruction by its address in the file. Code that the embedder put in memory itself has no image. */
export interface CodePlace {
  readonly image: AmdgpuImage | undefined;
  readonly address: number;
}

/** How often some instructions ran, under one stack of calls. */
export interface Tally {
  readonly instructions: readonly CodePlace[];
  /** The innermost call comes first. */
  readonly calls: readonly CodePlace[];
  readonly waveSize: number;
  waves: number;
  /** The sum of those waves' active lanes. */
  threads: number;
}

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

const isExec = ({ register }: { register: number }) =>
  register === Register.exec || register === Register.exec + 1;

/**
 * To save registers, compiled code switches lanes on whether or not their threads are at this point of the program.
 * It does so with a constant. A branch computes `exec` from other registers, and so does the end of such saving.
 */
function effectOnLanes({ reads, writes }: Step): "borrows" | "branches" | undefined {
  if (!writes.some(isExec)) return undefined;
  return reads.every(isExec) ? "borrows" : "branches";
}

export class InstructionCounter implements Probe {
  readonly #inspector: Inspector;
  readonly #followsCalls: boolean;
  /** Those that have counted anything since they were last taken. */
  #tallies: Tally[] = [];
  /** For each wave's slot, the low and the high dword of the lanes that count if they are active. */
  readonly #countedLanes: number[] = [];

  constructor(inspector: Inspector, { followsCalls }: { readonly followsCalls: boolean }) {
    this.#inspector = inspector;
    this.#followsCalls = followsCalls;
  }

  blockStarted({ views }: BlockState): void {
    for (const { slot } of views) this.#countLanes(slot, -1, -1);
  }

  watchRun({ sites, steps }: Run): Listener {
    const instructions = sites.map(({ pc }) => this.#placeOf(pc));
    const effect = effectOnLanes(steps.at(-1) as Step);
    const byCaller = new Map<Trace | undefined, Tally>();
    return (wave) => {
      const caller = this.#followsCalls ? wave.trace().caller : undefined;
      let tally = byCaller.get(caller);
      if (!tally) {
        const calls = caller?.stack.map((pc) => this.#placeOf(pc)) ?? [];
        tally = { instructions, calls, waveSize: wave.size, waves: 0, threads: 0 };
        byCaller.set(caller, tally);
      }
      const { slot } = wave;
      const low = wave.execLow & (this.#countedLanes[2 * slot] as number);
      const high = wave.execHigh & (this.#countedLanes[2 * slot + 1] as number);
      if (tally.waves++ === 0) this.#tallies.push(tally);
      tally.threads += countBits(low) + countBits(high);
      if (effect === "borrows") this.#borrow(slot, low, high);
      else if (effect === "branches") this.#countLanes(slot, -1, -1);
    };
  }

  /** Hands over the counts since the last time. */
  take(): Tally[] {
    const taken = this.#tallies.map((tally) => ({ ...tally }));
    for (const tally of this.#tallies) Object.assign(tally, { waves: 0, threads: 0 });
    this.#tallies = [];
    return taken;
  }

  /** Only the first of several borrowings in a row starts from the threads' own lanes. */
  #borrow(slot: number, low: number, high: number): void {
    const lanes = this.#countedLanes;
    if (((lanes[2 * slot] as number) & (lanes[2 * slot + 1] as number)) === -1)
      this.#countLanes(slot, low, high);
  }

  #countLanes(slot: number, low: number, high: number): void {
    this.#countedLanes[2 * slot] = low;
    this.#countedLanes[2 * slot + 1] = high;
  }

  #placeOf(pc: number): CodePlace {
    for (const { image, base, size } of this.#inspector.images)
      if (pc >= base && pc < base + size) return { image, address: pc - base };
    return { image: undefined, address: pc };
  }
}
