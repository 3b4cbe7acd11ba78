import { LoaderError } from "./errors.ts";

export interface InterruptOptions {
  /** Cancels the run. */
  readonly signal?: AbortSignal | undefined;
  /** Counted from when the run gets its device. */
  readonly timeoutMs?: number | undefined;
}

/** Timers overflow past this, which is over three weeks. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A timeout or a cancellation, whichever comes first. */
export class Interruption implements Disposable {
  cause: { readonly kind: "timeout" | "cancelled"; readonly text: string } | undefined;
  /** Resolves when `cause` is set. */
  readonly happened: Promise<void>;

  readonly #options: InterruptOptions;
  readonly #cancel = () => this.#interrupt("cancelled", "interrupted");
  #announce = () => {};
  #timer: NodeJS.Timeout | undefined;

  constructor(options: InterruptOptions) {
    const { signal, timeoutMs } = options;
    if (timeoutMs !== undefined && !(timeoutMs > 0)) {
      throw new LoaderError("BAD_ARGUMENT", `a timeout must be more than 0, not ${timeoutMs}`);
    }
    this.#options = options;
    this.happened = new Promise((resolve) => {
      this.#announce = resolve;
    });
    if (signal?.aborted) this.#cancel();
    signal?.addEventListener("abort", this.#cancel);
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
    this.#announce();
  }
}
