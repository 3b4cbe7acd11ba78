/** How far a dispatch has come, shared among the threads that run it. */

export const Seat = { empty: 0, waiting: 1, running: 2 } as const;
export type Seat = (typeof Seat)[keyof typeof Seat];

const Count = { started: 0, finished: 1 } as const;
const Word = {
  stopped: 4,
  faultedWave: 5,
  helpers: 6,
  dismissed: 7,
  openSeats: 8,
  hostClock: 9,
  firstSeat: 10,
} as const;

/** It has a buffer of its own, so a worker that comes late finds it stopped and not reused. */
export class Progress {
  readonly buffer: SharedArrayBuffer;
  readonly #counts: BigUint64Array;
  readonly #words: Int32Array;

  constructor(buffer: SharedArrayBuffer) {
    this.buffer = buffer;
    this.#counts = new BigUint64Array(buffer, 0, 2);
    this.#words = new Int32Array(buffer);
  }

  static create(seats: number): Progress {
    return new Progress(new SharedArrayBuffer(4 * (Word.firstSeat + seats)));
  }

  get startedGroups(): number {
    return Number(Atomics.load(this.#counts, Count.started));
  }

  get finishedGroups(): number {
    return Number(Atomics.load(this.#counts, Count.finished));
  }

  /** May give a number past the end of the grid. */
  takeGroup(): number {
    return Number(Atomics.add(this.#counts, Count.started, 1n));
  }

  finishGroup(): void {
    Atomics.add(this.#counts, Count.finished, 1n);
  }

  /** Seats are opened only as they are needed, so that short workgroups keep reusing the same few. */
  get openSeats(): number {
    return Atomics.load(this.#words, Word.openSeats);
  }

  openSeat(): void {
    const open = this.openSeats;
    if (Word.firstSeat + open < this.#words.length)
      Atomics.compareExchange(this.#words, Word.openSeats, open, open + 1);
  }

  seat(seat: number): Seat {
    return Atomics.load(this.#words, Word.firstSeat + seat) as Seat;
  }

  /** Returns what the seat was. Unless that is `running`, it is now this thread's. */
  claim(seat: number): Seat {
    return Atomics.exchange(this.#words, Word.firstSeat + seat, Seat.running) as Seat;
  }

  leave(seat: number, state: Seat): void {
    Atomics.store(this.#words, Word.firstSeat + seat, state);
  }

  /** Ticks as each `step` begins and ends, so it is even while the host has its turn. It may wrap. */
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

  get wantsHelp(): boolean {
    return !this.isStopped && Atomics.load(this.#words, Word.dismissed) === 0;
  }

  /** Runs `work` on a worker, if that is still wanted. */
  help(work: () => void): void {
    Atomics.add(this.#words, Word.helpers, 1);
    try {
      if (this.wantsHelp) work();
    } finally {
      Atomics.sub(this.#words, Word.helpers, 1);
      Atomics.notify(this.#words, Word.helpers);
    }
  }

  /** Waits briefly, unless the workers are dismissed first. */
  rest(milliseconds: number): void {
    Atomics.wait(this.#words, Word.dismissed, 0, milliseconds);
  }

  /** Returns once no worker is running any of its waves, which takes at most one slice. */
  dismissHelpers(): void {
    Atomics.store(this.#words, Word.dismissed, 1);
    Atomics.notify(this.#words, Word.dismissed);
    for (;;) {
      const helpers = Atomics.load(this.#words, Word.helpers);
      if (helpers === 0) return;
      Atomics.wait(this.#words, Word.helpers, helpers);
    }
  }

  stop(): void {
    Atomics.store(this.#words, Word.stopped, 1);
    this.dismissHelpers();
  }
}
