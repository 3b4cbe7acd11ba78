import { spawnSync } from "node:child_process";
import { findClang, listClangs, llvmTool } from "@gpu/toolchain";
import { print } from "../output/streams.ts";
import { OWN_ERROR_STATUS, UsageError } from "../report.ts";

const HELP = `Usage: gpu ar OPERATION ARCHIVE [OBJECT...]

Runs llvm-ar of the newest LLVM here. What gpu cc compiles is LLVM's bitcode, which the system's ar may not be able
to index. "gpu ar s" does the work of ranlib, so Make takes CC="gpu cc" AR="gpu ar" RANLIB="gpu ar s".

Example:
  gpu ar rcs libprimes.a primes.o
`;

export async function main(args: string[]): Promise<number> {
  if (args[0] === "--help" || args[0] === "-h") {
    await print(HELP);
    return 0;
  }
  if (args.length === 0) throw new UsageError("no archive to work on; see gpu ar --help");
  // A release reads the bitcode of all earlier ones.
  const [newest = findClang()] = listClangs().sort((a, b) => b.release - a.release);
  const { status, error } = spawnSync(llvmTool(newest, "llvm-ar"), args, { stdio: "inherit" });
  if (error) throw error;
  return status ?? OWN_ERROR_STATUS;
}
