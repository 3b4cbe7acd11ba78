/** How a seeded run picks the next slot and wave, and how long it lets that wave run. */

import type { Wave } from "../execute/wave.ts";
import { Random } from "./random.ts";

/**
 * A seeded run goes through phases of this much work, each with quanta up to one of so many powers of two. Were each
 * quantum drawn from them all, the long ones would take nearly all the time, and a narrow race would never show.
 */
const PHASE = 16_384;
const OCTAVES = 13;

export class SeededOrder {
  readonly #random: Random;
  #workLeftInPhase = 0;
  #longestQuantum = 1;

  constructor(seed: number) {
    this.#random = new Random(seed);
  }

  pickSlot(slots: number): number {
    return this.#random.below(slots);
  }

  pickWave(candidates: readonly Wave[]): Wave | undefined {
    return candidates[this.#random.below(candidates.length)];
  }

  pickQuantum(): number {
    if (this.#workLeftInPhase <= 0) {
      this.#workLeftInPhase = PHASE;
      this.#longestQuantum = 2 ** this.#random.below(OCTAVES);
    }
    return 1 + this.#random.below(this.#longestQuantum);
  }

  noteWork(instructions: number): void {
    this.#workLeftInPhase -= instructions;
  }
}
