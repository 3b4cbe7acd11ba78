/** Brings the runtime's error reports from the callback thread to whoever registered for them. */
import { CallbackThread } from "./callback-thread.ts";

/** A fault of a whole GPU. `agent` is that GPU's handle. */
export type SystemEvent =
  /** `address` is the page's. `reasons` holds `HSA_AMD_MEMORY_FAULT_*` bits. */
  | {
      readonly type: "memory fault";
      readonly agent: bigint;
      readonly address: bigint;
      readonly reasons: number;
    }
  /** `cause` is an `HSA_AMD_HW_EXCEPTION_CAUSE_*`. */
  | { readonly type: "reset"; readonly agent: bigint; readonly cause: number }
  | { readonly type: "other"; readonly agent: bigint };

export interface FaultCallbacks {
  readonly queueError: bigint;
  readonly systemEvent: bigint;
}

export interface FaultMessage {
  /** The `data` that was registered with the callback. */
  readonly tag: bigint;
  readonly content: unknown;
}

const inboxes = new Map<bigint, unknown[]>();
let lastTag = 0n;
let thread: CallbackThread<FaultCallbacks, FaultMessage> | undefined;

/** Starts the thread without waiting for it, unless it has been started. */
export function faultThread(): CallbackThread<FaultCallbacks, FaultMessage> {
  thread ??= new CallbackThread(
    new URL("./fault-worker.js", import.meta.url),
    undefined,
    ({ tag, content }) => {
      inboxes.get(tag)?.push(content);
    },
  );
  return thread;
}

/** Collects what the runtime reports to `callback`, when that is registered with `tag` as its data. */
export class Inbox<Content> {
  readonly callback: bigint;
  readonly tag = ++lastTag;
  readonly #messages: Content[] = [];

  static forQueueErrors(): Inbox<number> {
    return new Inbox(faultThread().greeting.queueError);
  }

  static forSystemEvents(): Inbox<SystemEvent> {
    return new Inbox(faultThread().greeting.systemEvent);
  }

  private constructor(callback: bigint) {
    this.callback = callback;
    inboxes.set(this.tag, this.#messages);
  }

  get messages(): readonly Content[] {
    faultThread().flush();
    return this.#messages;
  }

  close(): void {
    inboxes.delete(this.tag);
  }
}
