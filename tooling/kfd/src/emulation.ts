import { Worker } from "node:worker_threads";

/** Has `@gpu/emulator` run every dispatch, in a Worker, on the GPUs that `installGpus` was given. */
export function emulate(targets: readonly string[]): AsyncDisposable {
  const worker = new Worker(new URL("./emulator-worker.js", import.meta.url), {
    workerData: targets,
    execArgv: [],
  });
  worker.unref();
  return { [Symbol.asyncDispose]: async () => void (await worker.terminate()) };
}
