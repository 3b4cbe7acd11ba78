/** The Worker in which the emulator plays every GPU's compute units. */
import { writeSync } from "node:fs";
import { inspect } from "node:util";
import { workerData } from "node:worker_threads";
import * as controls from "./controls.ts";
import { EmulatedGpu } from "./emulated-gpu.ts";
import { Dispatch } from "./shader.ts";

/** How long to wait for a dispatch when there is none, and when all are waiting for the host. */
const IDLE_MS = 50;
const WAITING_MS = 1;

const { targets, hasLoaded } = workerData as { targets: string[]; hasLoaded: Int32Array };
Atomics.store(hasLoaded, 0, 1);
Atomics.notify(hasLoaded, 0);

const gpus = targets.map((target, index) => new EmulatedGpu(index, target));
const versions = new BigUint64Array(2);

/** The driver changes no mapping during a slice, so views of its memory stay good throughout. */
function slice(arrived: Dispatch | undefined): boolean {
  const [mappings, code] = versions;
  controls.beginSlice(versions);
  try {
    for (const gpu of gpus) {
      if (versions[0] !== mappings) gpu.dropStaleMappings();
      if (versions[1] !== code) gpu.invalidateCode();
    }
    if (arrived?.isRunning) gpus[arrived.gpu]?.start(arrived);
    return gpus.filter((gpu) => gpu.step()).length > 0;
  } finally {
    controls.endSlice();
  }
}

try {
  for (let busy = false; ; ) {
    const timeoutMs = gpus.every((gpu) => gpu.isIdle) ? IDLE_MS : WAITING_MS;
    busy = slice(Dispatch.take(busy ? 0 : timeoutMs));
  }
} catch (error) {
  // The main thread may be inside the runtime, waiting for this one, and would never hear of it.
  writeSync(2, `kfd stand-in: the emulator failed: ${inspect(error)}\n`);
  process.kill(process.pid, "SIGABRT");
}
