/** What a process holds, by every measure that should stay level from run to run. */
import { getEventListeners } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import type { Stream } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Allocation, LoaderError, OpenDevice } from "@gpu/loader";
import koffi from "koffi";

const EMULATOR_BYTES = 2 ** 32;
/** Hands back what glibc keeps of freed memory, which follows the peak and not what is in use. */
const trimHeap = koffi.load("libc.so.6").func("int malloc_trim(size_t)");

export interface Gauges {
  readonly residentKiB: number;
  readonly heapKiB: number;
  /** As the driver or the emulator counts it. */
  readonly deviceKiB: number;
  /** As our own memory events count them. */
  readonly allocations: number;
  readonly descriptors: number;
  readonly threads: number;
  readonly listeners: number;
  /** Timers and handles that keep Node alive. */
  readonly handles: number;
}

/** What every run is handed, and so could leave listeners on. */
export interface Lent {
  readonly signal: AbortSignal;
  readonly stdin: Stream;
  readonly stderr: Stream;
}

export async function readGauges(device: OpenDevice, lent: Lent): Promise<Gauges> {
  const deviceBytes = await deviceBytesOf(device);
  // Threads take a moment to end, and what they held goes only with a later collection.
  for (let round = 0; round < 4; round++) {
    await sleep(100);
    (gc as () => void)();
  }
  trimHeap(0);
  const { rss, heapUsed } = process.memoryUsage();
  const emitters: NodeJS.EventEmitter[] = [process, lent.stdin, lent.stderr];
  const listeners = emitters.flatMap((each) => each.eventNames().flatMap((name) => each.listeners(name)));
  return {
    residentKiB: Math.round(rss / 1024),
    heapKiB: Math.round(heapUsed / 1024),
    deviceKiB: Math.round(deviceBytes / 1024),
    allocations: device.memory.allocations().length,
    descriptors: readdirSync("/proc/self/fd").length,
    threads: readdirSync("/proc/self/task").length,
    listeners: listeners.length + getEventListeners(lent.signal, "abort").length,
    handles: process.getActiveResourcesInfo().length,
  };
}

async function deviceBytesOf(device: OpenDevice): Promise<number> {
  // This also makes the device's context the current one.
  using _probe = device.allocate(1, "host");
  switch (device.info.backend) {
    case "emulator":
      return EMULATOR_BYTES - freeBytesOf(device);
    case "cuda": {
      const { Driver } = await import("@gpu/cuda-ffi");
      const { free, total } = new Driver().memGetInfo();
      return total - free;
    }
    case "hsa":
      return process.env.KFD_MACHINE ? mappedByStandIn() : mappedByDriver();
  }
}

/** Takes all the memory that there is, in ever smaller pieces, and gives it back. */
function freeBytesOf(device: OpenDevice): number {
  const taken: Allocation[] = [];
  for (let size = EMULATOR_BYTES / 2; size >= 1024; ) {
    try {
      taken.push(device.allocate(size, "device"));
    } catch (error) {
      if ((error as LoaderError).code !== "OUT_OF_MEMORY") throw error;
      size /= 2;
    }
  }
  for (const allocation of taken) allocation[Symbol.dispose]();
  return taken.reduce((sum, { size }) => sum + size, 0);
}

async function mappedByStandIn(): Promise<number> {
  const { mappingsOf } = await import("@gpu-tooling/kfd");
  return mappingsOf(0).reduce((sum, { size }) => sum + size, 0);
}

function mappedByDriver(): number {
  const folder = `/sys/class/kfd/kfd/proc/${process.pid}`;
  const counters = readdirSync(folder).filter((name) => name.startsWith("vram_"));
  return counters.reduce((sum, name) => sum + Number(readFileSync(`${folder}/${name}`, "utf8")), 0);
}
