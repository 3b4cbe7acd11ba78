/** Reads a wave that is not running into the location of one of its threads. */

import type { Plan } from "../execute/plan.ts";
import type { Wave } from "../execute/wave.ts";
import { coordinates, dim3, sizeOfGroup, volume } from "../grid.ts";
import { Field, MAX_CALLS } from "../layout.ts";
import { memo } from "../memo.ts";
import type { ThreadLocation } from "./location.ts";
import type { Symbols } from "./symbols.ts";

/** The wave's pc, and then the address of each call that led to it. */
export function callStackOf(wave: Wave, pc = wave.getExact(Field.pc)): bigint[] {
  const length = Math.min(wave.get(Field.callDepth), MAX_CALLS);
  const calls = Array.from({ length }, (_, depth) => wave.getExact(Field.callStack + 8 * depth));
  return [pc, ...calls.reverse()];
}

/** Which lane to name, and at which call stack, where those are not the wave's present ones. */
export interface Focus {
  readonly lane?: number | undefined;
  readonly stack?: readonly bigint[];
}

export class Locator {
  readonly #plan: Plan;
  readonly #kernel: string;
  readonly #frameAt: Symbols["frameAt"];

  constructor(symbols: Symbols, plan: Plan) {
    this.#plan = plan;
    this.#kernel = symbols.kernelName(plan.descriptor);
    this.#frameAt = memo((pc) => symbols.frameAt(pc));
  }

  /**
   * Locates the thread in `lane`, or else in the first active one. Code that saves registers runs with lanes that have
   * no thread, or with none at all, and then the wave's first thread stands in.
   */
  locate(wave: Wave, { lane, stack = callStackOf(wave) }: Focus = {}): ThreadLocation {
    const block = dim3((axis) => wave.get(Field.position + 4 * axis));
    const size = sizeOfGroup(this.#plan, block);
    const firstThread = wave.get(Field.position + 12) * wave.size;
    const lanes = Math.min(volume(size) - firstThread, wave.size);
    const chosen = [lane, firstActiveLane(wave)].find((each) => each !== undefined && each < lanes) ?? 0;
    const unrecordedCalls = wave.get(Field.callDepth) - MAX_CALLS;
    return {
      kernel: this.#kernel,
      block,
      thread: coordinates(firstThread + chosen, size),
      frames: stack.map(this.#frameAt),
      ...(unrecordedCalls > 0 && { unrecordedCalls }),
    };
  }
}

function firstActiveLane(wave: Wave): number {
  const exec = wave.getExact(Field.exec);
  return (exec & -exec).toString(2).length - 1;
}
