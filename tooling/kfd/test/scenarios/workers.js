// workers.js IMAGE MODE...: runs the image once for each mode, each time in a new Worker, and prints how it ended.
// With KEEP_RUNTIME set, the main thread keeps the runtime running throughout.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { Runtime } from "@gpu/hsa-ffi";

if (isMainThread) {
  const [image, ...modes] = process.argv.slice(2);
  if (process.env.KEEP_RUNTIME) new Runtime();
  for (const mode of modes) {
    const worker = new Worker(new URL(import.meta.url), { workerData: { image, mode }, execArgv: [] });
    worker.on("message", console.log);
    await once(worker, "exit");
  }
} else {
  const { run } = await import("@gpu/loader");
  const ending = await run(workerData.image, { device: "hsa", args: [workerData.mode] }).catch(
    (error) => error,
  );
  parentPort.postMessage(String(ending.code ?? ending.status));
}
