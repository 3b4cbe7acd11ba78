import { spawnSync } from "node:child_process";
import { type Clang, findClang, listClangs, llvmTool } from "./clang.ts";
import { ToolchainError } from "./errors.ts";
import { findLibc } from "./libc.ts";
import { tripleOf } from "./target.ts";

function knows(clang: Clang, arch: string): boolean {
  const args = [`--target=${tripleOf(arch)}`, "-nogpulib", "-print-supported-cpus"];
  const { stdout, stderr } = spawnSync(llvmTool(clang, "clang"), args, { encoding: "utf8" });
  return `${stdout}${stderr}`.split(/\s+/).includes(arch.replace(/:.*/, ""));
}

/** The clang of `release`, or else the newest that knows `arch` and whose libc is built, or else the newest that knows it. */
export function clangFor(arch: string, release?: number): Clang {
  const triple = tripleOf(arch);
  const preferred = findClang(release);
  const all = release === undefined ? listClangs() : [preferred];
  const ready = all.filter((clang) => findLibc(clang, triple));
  const clang = [...new Set([...ready, ...all])].find((candidate) => knows(candidate, arch));
  if (clang) return clang;
  const versions = all.map(({ version }) => version).join(" or ");
  throw new ToolchainError(
    "BAD_TARGET",
    `${arch} is unknown to clang ${versions}. Check its spelling, or use a newer LLVM.`,
  );
}
