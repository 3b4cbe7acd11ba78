/** What the threads that run a dispatch share: the states of its slots, the host's clock, and whether to go on. */

export const SlotState = { empty: 0, occupied: 1, claimed: 2 } as const;
export type SlotState = (typeof SlotState)[keyof typeof SlotState];

/** What the calling thread wants of the workers. */
const Help = { wanted: 0, paused: 1, dismissed: 2 } as const;

const Word = {
  stopped: 0,
  faultedWave: 1,
  help: 2,
  threads: 3,
  openSlots: 4,
  // These change often, so they are a cache line away from the words that every turn reads.
  busyWorkers: 16,
  hostClock: 17,
  events: 18,
  firstSlot: 32,
} as const;

/** It has a buffer of its own, so a worker that comes late finds it stopped and not reused. */
export class Progress {
  readonly buffer: SharedArrayBuffer;
  readonly #words: Int32Array;

  constructor(buffer: SharedArrayBuffer) {
    this.buffer = buffer;
    this.#words = new Int32Array(buffer);
  }

  static create(slots: number): Progress {
    return new Progress(new SharedArrayBuffer(4 * (Word.firstSlot + slots)));
  }

  /** How many threads have joined in. */
  get threads(): number {
    return Atomics.load(this.#words, Word.threads);
  }

  join(): void {
    Atomics.add(this.#words, Word.threads, 1);
  }

  /** Slots are opened only as they are needed, so that short workgroups keep reusing the same few. */
  get openSlots(): number {
    return Atomics.load(this.#words, Word.openSlots);
  }

  openMoreSlots(count: number): void {
    const open = this.openSlots;
    const wanted = Math.min(open + count, this.#words.length - Word.firstSlot);
    if (wanted > open) Atomics.compareExchange(this.#words, Word.openSlots, open, wanted);
  }

  stateOf(slot: number): SlotState {
    return Atomics.load(this.#words, Word.firstSlot + slot) as SlotState;
  }

  /** Returns the slot's earlier state. Unless that is `claimed`, the slot is now this thread's. */
  claim(slot: number): SlotState {
    if (this.stateOf(slot) === SlotState.claimed) return SlotState.claimed;
    return Atomics.exchange(this.#words, Word.firstSlot + slot, SlotState.claimed) as SlotState;
  }

  leave(slot: number, state: SlotState): void {
    Atomics.store(this.#words, Word.firstSlot + slot, state);
  }

  /** This count changes whenever a workgroup starts or finishes, or a wave calls the host. */
  get events(): number {
    return Atomics.load(this.#words, Word.events);
  }

  noteEvent(): void {
    Atomics.add(this.#words, Word.events, 1);
  }

  /** The clock ticks as each `step` begins and ends, so it is even while the host has its turn. It may wrap. */
  get hostClock(): number {
    return Atomics.load(this.#words, Word.hostClock);
  }

  tickHostClock(): void {
    Atomics.add(this.#words, Word.hostClock, 1);
  }

  /** What the clock will say once the host has had a whole turn from now. */
  get afterHostTurn(): number {
    return (this.hostClock | 1) + 2;
  }

  get isStopped(): boolean {
    return Atomics.load(this.#words, Word.stopped) !== 0;
  }

  /** The address of the first wave that could not go on, or 0. */
  get faultedWave(): number {
    return Atomics.load(this.#words, Word.faultedWave) >>> 0;
  }

  fault(wave: number): void {
    Atomics.compareExchange(this.#words, Word.faultedWave, 0, wave);
    Atomics.store(this.#words, Word.stopped, 1);
  }

  /** When this returns, no wave is running. */
  stop(): void {
    Atomics.store(this.#words, Word.stopped, 1);
    this.dismissWorkers();
  }

  get hasUseForWorkers(): boolean {
    return !this.isStopped && Atomics.load(this.#words, Word.help) !== Help.dismissed;
  }

  /** Runs `work` on a worker, if that is wanted just now. */
  help(work: () => void): void {
    Atomics.wait(this.#words, Word.help, Help.paused);
    Atomics.add(this.#words, Word.busyWorkers, 1);
    try {
      if (Atomics.load(this.#words, Word.help) === Help.wanted) work();
    } finally {
      if (Atomics.sub(this.#words, Word.busyWorkers, 1) === 1) Atomics.notify(this.#words, Word.busyWorkers);
    }
  }

  /** Waits briefly, unless the workers are dismissed first. */
  rest(milliseconds: number): void {
    Atomics.wait(this.#words, Word.help, Help.wanted, milliseconds);
  }

  dismissWorkers(): void {
    this.#tellWorkers(Help.dismissed);
    this.#awaitWorkers();
  }

  /** Calls `look` while no worker runs any of the waves. */
  withoutWorkers<T>(look: () => T): T {
    const before = Atomics.compareExchange(this.#words, Word.help, Help.wanted, Help.paused);
    this.#awaitWorkers();
    try {
      return look();
    } finally {
      this.#tellWorkers(before);
    }
  }

  #tellWorkers(help: number): void {
    Atomics.store(this.#words, Word.help, help);
    Atomics.notify(this.#words, Word.help);
  }

  /** This takes at most one slice. */
  #awaitWorkers(): void {
    for (;;) {
      const busy = Atomics.load(this.#words, Word.busyWorkers);
      if (busy === 0) return;
      Atomics.wait(this.#words, Word.busyWorkers, busy);
    }
  }
}
