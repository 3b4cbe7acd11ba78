/** A worker thread: it takes turns at the jobs that it is sent, until each is finished or stopped. */

import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { Core } from "../execute/core.ts";
import type { ForeignMemory } from "../memory/foreign.ts";
import { Memory } from "../memory/memory.ts";
import { Scheduler } from "./scheduler.ts";
import type { Assignment, WorkerSetup } from "./workers.ts";

/** With nothing to run, a worker rests for longer each time. Both are in milliseconds. */
const REST_STEP = 0.05;
const LONGEST_REST = 4;

const { memory, thread, foreign, hasStarted } = workerData as WorkerSetup;
const port = parentPort as MessagePort;
const core = new Core(new Memory(memory, undefined, foreign && openForeign(foreign)), thread, false);
Atomics.store(hasStarted, 0, 1);

function openForeign({ module, data }: NonNullable<WorkerSetup["foreign"]>): ForeignMemory {
  return process.getBuiltinModule("node:module").createRequire(module)(module).openForeignMemory(data);
}

function accept({ job, code }: Assignment): Scheduler {
  core.cache.adopt(code);
  return new Scheduler(core, job);
}

port.on("message", (first: Assignment) => {
  let schedulers = [accept(first)];
  let rest = 0;
  while (schedulers[0]) {
    for (const scheduler of schedulers) scheduler.progress.help(() => scheduler.runSlice());
    rest = schedulers.every(({ isIdle }) => isIdle) ? Math.min(rest + REST_STEP, LONGEST_REST) : 0;
    if (rest > 0) schedulers[0].progress.rest(rest);
    schedulers = schedulers.filter(({ isFinished, progress }) => !isFinished && progress.hasUseForWorkers);
    const next = receiveMessageOnPort(port);
    if (next) schedulers.push(accept(next.message));
  }
});
