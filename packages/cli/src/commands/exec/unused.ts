// Says so when a command has succeeded without a GPU, where the user would think that it had one.
import { readFileSync } from "node:fs";
import type { ExecFlags } from "../../flags/exec.ts";
import { elfKindOf } from "../load/sniff.ts";

const OPENMP_RUNTIMES = ["libomp.so", "libgomp.so"];

/** An OpenMP program that was built without offloading runs its regions on the host, and no runtime objects. */
function usesOpenMp(command: string): boolean {
  if (!command.includes("/") || elfKindOf(command) !== "host") return false;
  const bytes = readFileSync(command);
  return OPENMP_RUNTIMES.some((name) => bytes.includes(name));
}

/** A report on nothing would look like a clean one. Any other command may have had no need of the GPU. */
export function wasMeantToUseGpu(command: string, flags: ExecFlags): boolean {
  const { stats, leakCheck, trace, check, coverage, profile } = flags;
  return Boolean(stats || leakCheck || trace || check?.length || coverage || profile) || usesOpenMp(command);
}
