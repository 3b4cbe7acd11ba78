import type { Worker } from "node:worker_threads";
import { MAX_THREADS } from "../layout.ts";
import type { Job } from "./scheduler.ts";

/** @internal */
export interface WorkerSetup {
  readonly memory: WebAssembly.Memory;
  readonly thread: number;
}

/** The threads that help the caller's own. None is started before a job can use it. */
export class Workers {
  /** What a worker died of. */
  failure: Error | undefined;
  /** Counting the caller's. */
  readonly #threadCount: number | undefined;
  readonly #memory: WebAssembly.Memory;
  readonly #threads: Worker[] = [];

  /** @internal */
  constructor(memory: WebAssembly.Memory, threadCount: number | undefined) {
    this.#memory = memory;
    this.#threadCount = threadCount;
  }

  get areStarted(): boolean {
    return this.#threads.length > 0;
  }

  /** Sends the job to at most `wanted` workers. */
  share(job: Job, wanted: number): void {
    const limit =
      this.#threadCount ?? Math.min(process.getBuiltinModule("node:os").availableParallelism(), MAX_THREADS);
    for (let index = 0; index < Math.min(wanted, limit - 1); index++) {
      this.#threads[index] ??= this.#start(index + 1);
      this.#threads[index]?.postMessage(job);
    }
  }

  close(): void {
    for (const thread of this.#threads.splice(0)) void thread.terminate();
  }

  #start(thread: number): Worker {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const workerData: WorkerSetup = { memory: this.#memory, thread };
    // The host's own flags, such as a script to evaluate or modules to preload, are not meant for this thread.
    const worker = new Worker(new URL("./emulator-worker.js", import.meta.url), { workerData, execArgv: [] });
    worker.on("error", (error) => {
      this.failure ??= error;
    });
    worker.unref();
    return worker;
  }
}
