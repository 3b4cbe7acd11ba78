import { LoaderError } from "../errors.ts";

export interface InterruptOptions {
  /** Cancels the run. */
  readonly signal?: AbortSignal | undefined;
  /** Counted from when the run gets its device. It also bounds the wait for an image that comes through a pipe. */
  readonly timeoutMs?: number | undefined;
}

/** Timers overflow past this, which is over three weeks. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A timeout or a cancellation, whichever comes first. */
export class Interruption implements Disposable {
  cause: { readonly kind: "timeout" | "cancelled"; readonly text: string } | undefined;

  readonly #options: InterruptOptions;
  readonly #cancel = () => this.#interrupt("cancelled", "interrupted");
  readonly #waiters = new Set<() => void>();
  #timer: NodeJS.Timeout | undefined;

  /** One that can never happen is shared, which keeps it out of the cost of a launch. */
  static for(options: InterruptOptions): Interruption {
    return options.signal === undefined && options.timeoutMs === undefined
      ? NEVER
      : new Interruption(options);
  }

  constructor(options: InterruptOptions) {
    const { signal, timeoutMs } = options;
    if (timeoutMs !== undefined && !(timeoutMs > 0)) {
      throw new LoaderError("BAD_ARGUMENT", `a timeout must be more than 0, not ${timeoutMs}`);
    }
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
