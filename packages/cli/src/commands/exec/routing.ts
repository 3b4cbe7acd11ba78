// Lets a host program stand where gpu load expects an image.
import { resolve } from "node:path";
import { escapeText } from "@gpu/codeobject";
import { type DeviceInfo, listDevices } from "@gpu/loader";
import { type HostProgram, isUnderExec, readHostProgram } from "@gpu/virtual-hsa";
import type { ExecFlags } from "../../flags/exec.ts";
import { report, UsageError } from "../../report.ts";
import { execProgram } from "./index.ts";
import { inheritedDescriptors } from "./pass-through.ts";

/** The back end whose devices are the GPUs of the machine's own HSA runtime. */
const AMD_BACKEND = "hsa";

/** Runs `argv` if its first word is the path of a host program for AMD GPUs, and returns the exit status. */
export async function runIfHostProgram(
  [path = "", ...args]: readonly string[],
  flags: ExecFlags,
  descriptors = inheritedDescriptors(),
): Promise<number | undefined> {
  const program = await readHostProgram(path);
  if (!program) return undefined;
  const gpu = joinsOuterExec(flags) ? 0 : (await realGpuFor(program, path, flags))?.index;
  // An image is never looked for on PATH.
  return execProgram([path.includes("/") ? path : resolve(path), ...args], flags, descriptors, gpu);
}

/** The first of the flags that only the emulator can serve. */
function emulatorFlagIn({
  arch,
  gpus,
  slack,
  seed,
  check,
  coverage,
  profile,
  stats,
  leakCheck,
  trace,
}: ExecFlags): string | undefined {
  const values = { arch, gpus, slack, seed, check, coverage, profile, stats, "leak-check": leakCheck, trace };
  return Object.entries(values).find(([, value]) => value !== undefined && value !== false)?.[0];
}

/** Under an outer `gpu exec`, a program that asks for nothing of its own takes that one's GPU for the machine's. */
function joinsOuterExec(flags: ExecFlags): boolean {
  return isUnderExec() && (flags.device ?? flags.workers ?? emulatorFlagIn(flags)) === undefined;
}

/** Returns nothing where the emulator is to run the program. */
async function realGpuFor(
  program: HostProgram,
  path: string,
  flags: ExecFlags,
): Promise<DeviceInfo | undefined> {
  const emulatorFlag = emulatorFlagIn(flags);
  const device = flags.device ?? (emulatorFlag ? undefined : process.env.GPU_DEVICE || undefined);
  if (emulatorFlag && device === undefined) return undefined;

  const [listing] = await listDevices({ device: device ?? AMD_BACKEND });
  if (listing?.vendor === undefined) return undefined;
  if (emulatorFlag)
    throw new UsageError(`for a host program, --${emulatorFlag} needs the emulator, and not ${device}`);
  const gpus = listing.vendor === "amd" ? listing.devices : [];
  const gpu = gpus.find(({ target }) => program.runsOn(target));
  if (gpu) return gpu;

  const targets = gpus.map(({ target }) => target).join(", ");
  const reason = targets ? `${escapeText(path)} has no code for ${targets}` : "no AMD GPU";
  if (device !== undefined)
    throw new UsageError(`${device} cannot run this HIP or OpenMP program: ${reason}`);
  report(`${reason}, so running on the emulator; gpu exec does so without this notice`);
  return undefined;
}
