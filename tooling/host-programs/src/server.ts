import { readdirSync, readFileSync } from "node:fs";

function commandLineOf(pid: string): string[] {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "latin1").split("\0");
  } catch {
    return [];
  }
}

/** The process that emulates a running program's GPU. It is no child of the program's, but has its number as an argument. */
export function serverOf(program: number): number {
  const server = readdirSync("/proc").find((pid) => {
    const words = /^\d+$/.test(pid) ? commandLineOf(pid) : [];
    return words.some((word) => word.includes("hsa-server")) && words.includes(`${program}`);
  });
  if (server === undefined) throw new Error(`process ${program} has no server`);
  return Number(server);
}
