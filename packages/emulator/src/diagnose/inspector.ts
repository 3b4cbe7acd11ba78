/** Lets a probe find out where a wave is, and name it later. */

import type { Plan } from "../execute/plan.ts";
import { Wave } from "../execute/wave.ts";
import { coordinates, type Dim3, dim3, sizeOfGroup } from "../grid.ts";
import { Field, MAX_CALLS } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import type { ThreadLocation } from "./location.ts";
import { PlainReport, type Report } from "./report.ts";
import type { LoadedImage, Symbols } from "./symbols.ts";
import { describeThread } from "./text.ts";

/** A dispatch's kernel and sizes. Each dispatch has an object of its own, which stays valid after it has ended. */
export type DispatchShape = Pick<
  Plan,
  "descriptor" | "generation" | "waveSize" | "grid" | "groupSize" | "groups" | "ldsBytes" | "stackBytes"
>;

/** A thread at one instruction. It is plain data, so it can be kept, or be put together from parts that were. */
export interface ThreadSnapshot {
  readonly dispatch: DispatchShape;
  readonly block: Dim3;
  /** The thread's number in its block. */
  readonly thread: number;
  /** The instruction's address, and then that of each call that led to it. */
  readonly stack: readonly number[];
}

/** What a probe may ask of its machine. `wave` is the `id` of a resident wave. */
export interface Inspector {
  /** The images that are loaded now. */
  readonly images: ReadonlySet<LoadedImage>;
  dispatchOf(wave: number): DispatchShape;
  /** The wave's pc, and then the address of each call that led to it. */
  stackOf(wave: number): number[];
  snapshot(wave: number, lane: number): ThreadSnapshot;
  /** Names the kernel and the functions of each thread. It searches symbol tables, so it is slow. */
  locate(threads: readonly ThreadSnapshot[]): Report;
}

interface Resident {
  /** Returns the dispatch's plan if the wave is one of its own. */
  planOf(wave: number): Plan | undefined;
}

export class MachineInspector implements Inspector {
  readonly #memory: Memory;
  readonly #symbols: Symbols;
  readonly #dispatches: Iterable<Resident>;

  constructor(memory: Memory, symbols: Symbols, dispatches: Iterable<Resident>) {
    this.#memory = memory;
    this.#symbols = symbols;
    this.#dispatches = dispatches;
  }

  get images(): ReadonlySet<LoadedImage> {
    return this.#symbols.images;
  }

  dispatchOf(wave: number): DispatchShape {
    for (const dispatch of this.#dispatches) {
      const plan = dispatch.planOf(wave);
      if (plan) return plan;
    }
    throw new RangeError(`no resident wave has the id ${wave}`);
  }

  stackOf(id: number): number[] {
    const wave = new Wave(this.#memory.words, id);
    const stack = [wave.pc];
    for (let depth = Math.min(wave.get(Field.callDepth), MAX_CALLS); depth-- > 0; )
      stack.push(wave.getWide(Field.callStack + 8 * depth));
    return stack;
  }

  snapshot(id: number, lane: number): ThreadSnapshot {
    const wave = new Wave(this.#memory.words, id);
    return {
      dispatch: this.dispatchOf(id),
      block: dim3((axis) => wave.get(Field.position + 4 * axis)),
      thread: wave.get(Field.position + 12) * wave.size + lane,
      stack: this.stackOf(id),
    };
  }

  locate(threads: readonly ThreadSnapshot[]): Report {
    const parts = threads.map((thread) => ({ location: this.#locationOf(thread), describe: describeThread }));
    return new PlainReport(parts, this.#symbols.images);
  }

  #locationOf({ dispatch, block, thread, stack }: ThreadSnapshot): ThreadLocation {
    return {
      kernel: this.#symbols.kernelName(dispatch.descriptor),
      block,
      thread: coordinates(thread, sizeOfGroup(dispatch, block)),
      frames: stack.map((pc) => this.#symbols.frameAt(BigInt(pc))),
    };
  }
}
