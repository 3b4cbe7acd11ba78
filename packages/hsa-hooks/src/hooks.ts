/** Installs the hooks, and passes what they hear to listeners. */
import { CallbackThread } from "@gpu/hsa-ffi/callback-thread";
import { HookError } from "./errors.ts";
import type { HookAddresses, HookMessage, MemoryEvent } from "./events.ts";
import { loadedRuntime, Patcher } from "./patcher.ts";

/** Hears of one allocation or free. */
export type MemoryListener = (event: MemoryEvent) => void;

/** Disposing delivers the waiting events and restores the libraries' tables. */
export interface Hooks extends Disposable {
  /** Listeners hear of calls afterwards and in order, when the event loop turns. Dispose to stop. */
  subscribe(listener: MemoryListener): Disposable;
  /** Delivers the events of every call that has returned, now. */
  flush(): void;
  /** Hooks the libraries that have been loaded since, and returns their paths. */
  refresh(): string[];
}

/** The callback thread outlives the hooks, as a library may have kept a hook's address. */
let thread: CallbackThread<HookAddresses, HookMessage> | undefined;
let installed: InstalledHooks | undefined;

/** Hooks every native library that imports HSA's allocator. While they are in place, this returns the same hooks. */
export function installHooks(): Hooks {
  if (process.platform !== "linux" || process.arch !== "x64") {
    throw new HookError(
      "UNSUPPORTED_PLATFORM",
      `HSA hooks patch x86-64 ELF libraries on Linux, and this is ${process.arch} ${process.platform}`,
    );
  }
  const isFirst = installed === undefined;
  const hooks = installed ?? new InstalledHooks();
  installed = hooks;
  try {
    hooks.refresh();
    return hooks;
  } catch (error) {
    if (isFirst) hooks[Symbol.dispose]();
    throw error;
  }
}

class InstalledHooks implements Hooks {
  readonly #subscriptions = new Set<{ readonly listener: MemoryListener }>();
  readonly #undelivered: MemoryEvent[] = [];
  #patcher: Patcher | undefined;
  /** Libraries free their memory in destructors, which run after the hooks' thread has gone. */
  readonly #onExit = () => this[Symbol.dispose]();

  constructor() {
    thread?.flush(); // What came before these hooks is not theirs to report.
    process.once("exit", this.#onExit);
  }

  subscribe(listener: MemoryListener): Disposable {
    const subscription = { listener };
    this.#subscriptions.add(subscription);
    return { [Symbol.dispose]: () => this.#subscriptions.delete(subscription) };
  }

  flush(): void {
    thread?.flush();
  }

  refresh(): string[] {
    const runtime = installed === this ? loadedRuntime() : undefined;
    if (runtime === undefined) return [];
    const script = new URL("./hook-worker.js", import.meta.url);
    thread ??= new CallbackThread(script, runtime, (message) => installed?.accept(message));
    this.#patcher ??= new Patcher(thread.greeting);
    return this.#patcher.patch();
  }

  accept(message: HookMessage): void {
    if (message.event === "warning") {
      process.emitWarning(message.text, { code: "GPU_HSA_HOOK" });
      return;
    }
    // A listener may flush, and the others must still hear this event before the next.
    if (this.#undelivered.push(message) > 1) return;
    for (const event of this.#undelivered) {
      for (const { listener } of [...this.#subscriptions]) {
        try {
          listener(event);
        } catch (error) {
          process.emitWarning(`a listener to HSA hooks threw: ${String(error)}`, {
            code: "GPU_LISTENER_FAILED",
          });
        }
      }
    }
    this.#undelivered.length = 0;
  }

  [Symbol.dispose](): void {
    if (installed !== this) return;
    process.off("exit", this.#onExit);
    this.#patcher?.restore();
    this.flush();
    installed = undefined;
  }
}
