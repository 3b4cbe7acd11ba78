import { aNumber, hasMethods, must, orNull, type Rules } from "../options.ts";

export interface InterruptOptions {
  /** Cancels the run. */
  readonly signal?: AbortSignal | undefined;
  /** The time counts from when the run gets its device. It also bounds the wait for an image that comes through a pipe. */
  readonly timeoutMs?: number | undefined;
}

export const INTERRUPT_RULES: Rules<InterruptOptions> = {
  signal: orNull(
    must("an AbortSignal", (value) => hasMethods(value, "addEventListener", "removeEventListener")),
  ),
  timeoutMs: aNumber("a number of milliseconds above 0", (ms) => ms > 0),
};

export interface InterruptCause {
  readonly kind: "timeout" | "cancelled";
  readonly text: string;
}

/** Timers overflow past this, which is over three weeks. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A timeout or a cancellation, whichever comes first. */
export class Interruption implements Disposable {
  cause: InterruptCause | undefined;

  readonly #options: InterruptOptions;
  readonly #cancel = () => this.#interrupt("cancelled", "interrupted");
  readonly #waiters = new Set<() => void>();
  #timer: NodeJS.Timeout | undefined;

  /** An interruption that can never happen is shared, which keeps it out of the cost of a launch. */
  static for(options: InterruptOptions): Interruption {
    return options.signal === undefined && options.timeoutMs === undefined
      ? NEVER
      : new Interruption(options);
  }

  constructor(options: InterruptOptions) {
    const { signal } = options;
    this.#options = options;
    if (signal?.aborted) this.#cancel();
    signal?.addEventListener("abort", this.#cancel);
  }

  /** Waits for `work`, but no longer than until this happens. */
  async during<T>(work: Promise<T>): Promise<T | undefined> {
    let wake = () => {};
    const happened = new Promise<undefined>((resolve) => {
      wake = () => resolve(undefined);
    });
    if (this.cause) wake();
    this.#waiters.add(wake);
    return await Promise.race([work, happened]).finally(() => this.#waiters.delete(wake));
  }

  startClock(): void {
    const { timeoutMs } = this.#options;
    if (timeoutMs === undefined || timeoutMs > LONGEST_TIMER_MS) return;
    this.#timer = setTimeout(
      () => this.#interrupt("timeout", `timed out after ${timeoutMs / 1000} s`),
      timeoutMs,
    );
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#options.signal?.removeEventListener("abort", this.#cancel);
  }

  #interrupt(kind: "timeout" | "cancelled", text: string): void {
    this.cause ??= { kind, text };
    for (const wake of this.#waiters) wake();
  }
}

const NEVER = new Interruption({});

/** Waits for `work`, but no longer than `ms`. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  using limit = new Interruption({ timeoutMs: ms });
  limit.startClock();
  return await limit.during(work);
}
