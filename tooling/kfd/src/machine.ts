/** Sets up the machine that the stand-in shows to the runtime. */
import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import * as controls from "./controls.ts";
import { reclaimsScratch, writeTopology } from "./topology.ts";

type Errno = keyof typeof constants.errno;

export interface MachineOptions {
  /** Each GPU has this many bytes. */
  readonly vramSize?: number;
  /** The GPUs claim a clock of this many Hz. */
  readonly clockFrequency?: number;
  /** Opening the driver fails with this. */
  readonly openError?: Errno;
  /** The machine has WSL's `/dev/dxg` in place of the driver. Nothing answers behind it. */
  readonly wsl?: boolean;
  /** After a memory fault no queue of that GPU runs again, which is what Linux's driver does. */
  readonly evictsOnFault?: boolean;
}

/** Gives this process a GPU for each target, from the runtime's next start on. Disposing removes their files. */
export function installGpus(targets: readonly string[], options: MachineOptions = {}): Disposable {
  const {
    vramSize = 2 ** 32,
    clockFrequency = 100_000_000,
    openError,
    evictsOnFault = false,
    wsl = false,
  } = options;
  const topology = mkdtempSync(join(tmpdir(), "kfd-topology-"));
  writeTopology(topology, targets, vramSize);
  const errno = openError ? constants.errno[openError] : 0;
  const reclaiming = targets.reduce(
    (bits, target, gpu) => bits | (Number(reclaimsScratch(target)) << gpu),
    0,
  );
  controls.install(
    topology,
    targets.length,
    vramSize,
    clockFrequency / 1000,
    errno,
    evictsOnFault,
    reclaiming,
    wsl,
  );
  return { [Symbol.dispose]: () => rmSync(topology, { recursive: true, force: true }) };
}

/** The numbers are from linux/kfd_ioctl.h. */
const IOCTLS = { CREATE_QUEUE: 0x02, ALLOC_MEMORY_OF_GPU: 0x16, MAP_MEMORY_TO_GPU: 0x18 };

/** The next `count` requests of this kind fail. Disposing cancels the failures that are left. */
export function failNext(ioctl: keyof typeof IOCTLS, count = 1, error: Errno = "ENOMEM"): Disposable {
  controls.injectFailure(IOCTLS[ioctl], constants.errno[error], count);
  return { [Symbol.dispose]: () => controls.injectFailure(IOCTLS[ioctl], 0, 0) };
}
