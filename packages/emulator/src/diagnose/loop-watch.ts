/**
 * Follows one wave, a step at a time, to see whether it goes round in a circle. It uses Brent's method: it compares the
 * wave's state with a snapshot, which it takes afresh after 1, 2, 4, 8... steps.
 */

import type { Wave } from "../execute/wave.ts";
import { Field, MAX_CALLS, rowBytes, Status, VECTOR_REGISTERS } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import type { Access, Place } from "../probe.ts";
import { callStackOf } from "./locate.ts";

export class LoopWatch {
  /** Whether the wave has come back to a state that it had before. If memory stays as it is, it always will. */
  hasRepeated = false;
  /** Whether it arrives at a barrier on its way round. */
  passesBarriers = false;
  /** Until it repeats, these count its steps, its sleeps, and its latest sleeps that followed a look at the same memory. */
  steps = 0;
  sleeps = 0;
  polls = 0;
  /** The shared memory that it has read, by space and address. */
  readonly reads = new Map<string, Place>();
  /** The call stack of its latest look at that memory. An atomic or coherent look counts before a plain one. */
  poll: { readonly stack: readonly bigint[]; readonly isCoherent: boolean } | undefined;
  readonly wave: Wave;
  readonly #memory: Memory;
  readonly #clock: bigint;
  #readsSinceSleep: "none" | "old" | "new" = "none";
  /** The wave has written to its stack up to this offset. */
  #stackReach = 0;
  #snapshot: { parts: Uint8Array[]; arrivals: number } | undefined;

  constructor(memory: Memory, wave: Wave) {
    this.#memory = memory;
    this.wave = wave;
    this.#clock = wave.getExact(Field.clock);
  }

  /** A wave that reads the clock is waiting for time to pass, which it will. */
  get hasReadClock(): boolean {
    return this.wave.getExact(Field.clock) !== this.#clock;
  }

  noteAccess(pc: bigint, { action, places, scope }: Access): void {
    const isCoherent = action === "atomic" || scope !== undefined;
    const isLook = action !== "store" && places.some(({ space }) => space !== "scratch");
    if (isLook && (isCoherent || !this.poll?.isCoherent))
      this.poll = { stack: callStackOf(this.wave, pc), isCoherent };
    for (const place of places) {
      if (place.space === "scratch") {
        if (action !== "load") this.#stackReach = Math.max(this.#stackReach, place.address + place.bytes);
      } else if (action !== "store") {
        const key = `${place.space} ${place.address}`;
        if (!this.reads.has(key)) this.#readsSinceSleep = "new";
        else if (this.#readsSinceSleep === "none") this.#readsSinceSleep = "old";
        this.reads.set(key, place);
      }
    }
  }

  noteStep(): void {
    if (this.hasRepeated) return;
    if (this.wave.status === Status.sleeping) {
      this.sleeps++;
      this.polls = this.#readsSinceSleep === "new" ? 0 : this.polls + Number(this.#readsSinceSleep === "old");
      this.#readsSinceSleep = "none";
    }
    const parts = this.#state();
    const earlier = this.#snapshot;
    if (earlier?.parts.every((part, index) => Buffer.compare(part, parts[index] as Uint8Array) === 0)) {
      this.hasRepeated = true;
      this.passesBarriers = this.wave.arrivals !== earlier.arrivals;
    } else if (Number.isInteger(Math.log2(++this.steps))) {
      this.#snapshot = { parts: parts.map((part) => part.slice()), arrivals: this.wave.arrivals };
    }
  }

  /** All that decides what the wave does next, apart from shared memory. Its fuel and its count of barriers do not. */
  #state(): Uint8Array[] {
    const { wave } = this;
    const { bytes } = this.#memory;
    const fields = (start: number, length: number) =>
      bytes.subarray(wave.address + start, wave.address + start + length);
    const row = rowBytes(wave.size);
    const stack = wave.get(Field.scratch);
    return [
      fields(Field.pc, 8),
      fields(0, Field.fuel),
      fields(Field.callDepth, 4),
      fields(Field.callStack, 8 * Math.min(wave.get(Field.callDepth), MAX_CALLS)),
      fields(Field.vectors, VECTOR_REGISTERS * row),
      bytes.subarray(stack, stack + Math.ceil(this.#stackReach / 4) * row),
    ];
  }
}
