/** Brings a queue's error from the callback thread to the queue's owner. */
import { CallbackThread } from "./callback-thread.ts";

export interface QueueErrorMessage {
  /** The `data` that was registered with the callback. */
  readonly tag: bigint;
  readonly status: number;
}

/** The statuses that have come for each open queue, by its tag. */
const statuses = new Map<bigint, number[]>();
let lastTag = 0n;
let thread: CallbackThread<bigint, QueueErrorMessage> | undefined;

/** Starts the thread without waiting for it, unless it has been started. Its greeting is the callback's address. */
export function queueErrorThread(): CallbackThread<bigint, QueueErrorMessage> {
  thread ??= new CallbackThread(
    new URL("./queue-error-worker.js", import.meta.url),
    undefined,
    ({ tag, status }) => {
      statuses.get(tag)?.push(status);
    },
  );
  return thread;
}

/** Collects what the runtime reports to `callback`, when that is registered with `tag` as its data. */
export class QueueErrors {
  readonly callback = queueErrorThread().greeting;
  readonly tag = ++lastTag;
  readonly #statuses: number[] = [];

  constructor() {
    statuses.set(this.tag, this.#statuses);
  }

  get first(): number | undefined {
    queueErrorThread().flush();
    return this.#statuses[0];
  }

  close(): void {
    statuses.delete(this.tag);
  }
}
