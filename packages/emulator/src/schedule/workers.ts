import type { Worker } from "node:worker_threads";
import type { CodeCache, SharedCode } from "../execute/code-cache.ts";
import { MAX_THREADS } from "../layout.ts";
import type { ForeignMemorySource } from "../memory/foreign.ts";
import { affordableWorkers } from "./process-limits.ts";
import type { Job } from "./scheduler.ts";

/** @internal */
export interface WorkerSetup {
  readonly memory: WebAssembly.Memory;
  readonly thread: number;
  readonly foreign: Omit<ForeignMemorySource, "memory"> | undefined;
  /** The worker sets this once it has loaded, and before it touches a job. */
  readonly hasStarted: Int32Array;
}

/** @internal */
export interface Assignment {
  readonly job: Job;
  readonly code: SharedCode;
}

/** A worker's JavaScript is small, so it needs far less address space for its code than V8 would reserve. */
const RESOURCE_LIMITS = { codeRangeSizeMb: 16 };

/** The threads that help the caller's own. None is started before a job can use it. */
export class Workers {
  /** What a worker died of while it had work. One that cannot start is simply done without. */
  failure: Error | undefined;
  readonly #memory: WebAssembly.Memory;
  readonly #foreign: Omit<ForeignMemorySource, "memory"> | undefined;
  readonly #threads: Worker[] = [];
  /** The number of threads counts the caller's. */
  readonly #threadCount: number | undefined;
  #most: number | undefined;

  /** @internal */
  constructor(memory: WebAssembly.Memory, threadCount: number | undefined, foreign?: ForeignMemorySource) {
    this.#foreign = foreign && { module: foreign.module, data: foreign.data };
    this.#memory = memory;
    this.#threadCount = threadCount;
  }

  get areStarted(): boolean {
    return this.#threads.length > 0;
  }

  /** Sends the job to at most `wanted` workers, with the code that `cache` has compiled. */
  share(job: Job, wanted: number, cache: CodeCache): void {
    if (wanted < 1 || this.#threadCount === 1) return;
    this.#most ??= Math.min(affordableWorkers(), (this.#threadCount ?? cores()) - 1);
    for (let index = 0; index < Math.min(wanted, this.#most); index++) {
      try {
        this.#threads[index] ??= this.#start(index + 1);
      } catch {
        // The system has refused another thread.
        this.#most = index;
      }
      this.#threads[index]?.postMessage({ job, code: cache.share(index) } satisfies Assignment);
    }
  }

  close(): void {
    for (const thread of this.#threads.splice(0)) void thread.terminate();
  }

  #start(thread: number): Worker {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const hasStarted = new Int32Array(new SharedArrayBuffer(4));
    const workerData: WorkerSetup = { memory: this.#memory, thread, foreign: this.#foreign, hasStarted };
    const worker = new Worker(startScript(), {
      eval: true,
      workerData,
      // The host's own flags, such as a script to evaluate or modules to preload, are not meant for this thread.
      execArgv: [],
      // A worker prints nothing, and Node would warn of a leak if a dozen were piped to the process's streams.
      stdout: true,
      stderr: true,
      resourceLimits: RESOURCE_LIMITS,
    });
    worker.on("error", (error) => {
      if (Atomics.load(hasStarted, 0)) this.failure ??= error;
    });
    worker.unref();
    return worker;
  }
}

/** The script uses `require` where Node can. `import` opens dozens of modules at once, which in every worker together would use up the process's descriptors. */
function startScript(): string {
  const url = new URL("./emulator-worker.js", import.meta.url);
  const path = process.getBuiltinModule("node:url").fileURLToPath(url);
  return process.features.require_module
    ? `require(${JSON.stringify(path)})`
    : `import(${JSON.stringify(url)})`;
}

function cores(): number {
  return Math.min(process.getBuiltinModule("node:os").availableParallelism(), MAX_THREADS);
}
