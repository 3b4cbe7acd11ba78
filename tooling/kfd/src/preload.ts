/** For `node --import`: gives the process the emulated GPUs that `emulatedEnvironment` names. */
import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  const { emulate, installGpus } = await import("./index.ts");
  const { targets, options } = JSON.parse(process.env.KFD_MACHINE ?? "");
  const machine = installGpus(targets, options);
  process.once("exit", () => machine[Symbol.dispose]());
  emulate(targets);
}
