import { Worker } from "node:worker_threads";

const LOADING_MS = 10_000;

/** Has `@gpu/emulator` run every dispatch, in a Worker, on the GPUs that `installGpus` was given. */
export function emulate(targets: readonly string[]): AsyncDisposable {
  const hasLoaded = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL("./emulator-worker.js", import.meta.url), {
    workerData: { targets, hasLoaded },
    execArgv: [],
  });
  worker.unref();
  // koffi aborts the process if a Worker is ended while it is loading.
  const awaitLoading = () => void Atomics.wait(hasLoaded, 0, 0, LOADING_MS);
  process.once("exit", awaitLoading);
  return {
    async [Symbol.asyncDispose]() {
      process.off("exit", awaitLoading);
      awaitLoading();
      await worker.terminate();
    },
  };
}
