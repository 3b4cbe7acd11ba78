/// <reference types="node" preserve="true" />
/**
 * C callbacks that any thread may call at any time.
 *
 * koffi runs a callback on the JavaScript thread that registered it, and holds the caller until
 * then. If that thread is itself waiting inside a native call, neither moves again. So callbacks
 * live in a Worker that does nothing else, and it passes on what it hears as messages.
 */
import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
  workerData,
} from "node:worker_threads";
import { HsaError } from "./error.ts";

interface Link {
  readonly port: MessagePort;
  /** How many messages have been sent, so that looking for none costs one load. */
  readonly sent: Int32Array;
  readonly data: unknown;
}

const START_TIMEOUT_MS = 60_000;
const EXIT_TIMEOUT_MS = 2000;

/** The owner's end. The Worker's first message is its `Greeting`, such as its callbacks' addresses. */
export class CallbackThread<Greeting, Message> {
  readonly #port: MessagePort;
  readonly #sent = new Int32Array(new SharedArrayBuffer(4));
  readonly #onMessage: (message: Message) => void;
  #received = 0;
  #greeting: Greeting | undefined;

  /** Returns at once. The Worker lasts as long as the process, without keeping it alive. */
  constructor(script: URL, data: unknown, onMessage: (message: Message) => void) {
    const { port1, port2 } = new MessageChannel();
    const link: Link = { port: port2, sent: this.#sent, data };
    new Worker(script, { workerData: link, transferList: [port2], execArgv: [] }).unref();
    process.once("exit", this.#awaitStart);
    this.#port = port1.on("message", (message) => this.#accept(message));
    this.#port.unref();
    this.#onMessage = onMessage;
  }

  /** Blocks until the Worker has started. */
  get greeting(): Greeting {
    Atomics.wait(this.#sent, 0, 0, START_TIMEOUT_MS);
    if (this.#received === 0) this.#receive();
    if (this.#greeting === undefined)
      throw new HsaError("NO_THREAD", "the thread for HSA's callbacks did not start");
    return this.#greeting;
  }

  /** Delivers the waiting messages now, rather than when the event loop next turns. */
  flush(): void {
    while (this.#received < Atomics.load(this.#sent, 0)) this.#receive();
  }

  /** koffi aborts the process if a Worker is ended while it is loading, so an early exit waits for that. */
  readonly #awaitStart = () => void Atomics.wait(this.#sent, 0, 0, EXIT_TIMEOUT_MS);

  #receive(): void {
    const received = receiveMessageOnPort(this.#port);
    if (received) this.#accept(received.message);
  }

  #accept(message: unknown): void {
    if (this.#received++ > 0) {
      this.#onMessage(message as Message);
      return;
    }
    this.#greeting = message as Greeting;
    process.off("exit", this.#awaitStart);
  }
}

/** The Worker's end. `setUp` registers the callbacks and returns the greeting. */
export function serveCallbacks<Data, Greeting, Message>(
  setUp: (data: Data, post: (message: Message) => void) => Greeting,
): void {
  const { port, sent, data } = workerData as Link;
  const post = (message: Greeting | Message) => {
    port.postMessage(message);
    Atomics.add(sent, 0, 1);
    Atomics.notify(sent, 0);
  };
  post(setUp(data as Data, post));
  port.on("message", () => {}); // An open port keeps the thread alive.
}
