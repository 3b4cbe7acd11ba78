/** Guesses whether a dispatch only waits for the host, so that its caller may sleep. A wrong guess only costs time. */

import { Field } from "../layout.ts";
import type { Scheduler } from "./scheduler.ts";

/** The waves must have slept through this many slices in a row before their registers are worth a look. */
const IDLE_SLICES = 256;

export class Idleness {
  readonly #scheduler: Scheduler;
  #idleSlices = 0;
  #fingerprint: number | undefined;

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
  }

  /** Call this after each slice. Waves that sleep between bits of work change their scalar registers, and those that poll do not. */
  isWaiting(): boolean {
    if (!this.#scheduler.isIdle) return this.#startOver();
    if (++this.#idleSlices < IDLE_SLICES) return false;
    const previous = this.#fingerprint;
    this.#fingerprint = this.#takeFingerprint();
    if (previous === undefined) return false;
    return this.#fingerprint === previous || this.#startOver();
  }

  #startOver(): false {
    this.#idleSlices = 0;
    this.#fingerprint = undefined;
    return false;
  }

  #takeFingerprint(): number {
    let hash = this.#scheduler.progress.events;
    for (const wave of this.#scheduler.residentGroups.flatMap((group) => group.livingWaves)) {
      for (let at = 0; at < Field.scc; at += 4) hash = (Math.imul(hash, 31) + wave.get(at)) | 0;
    }
    return hash;
  }
}
