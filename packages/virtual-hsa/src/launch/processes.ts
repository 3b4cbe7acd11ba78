/** Looks at and ends the processes that a command has started. */

import { readdirSync, readFileSync } from "node:fs";

/** Returns nothing for a process that has ended, whether or not its parent has collected it. */
function parentOf(pid: number): number | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    // The command's name comes before these, in brackets, and may itself have spaces and brackets.
    const [state, parent] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return state === "Z" || state === "X" ? undefined : Number(parent);
  } catch {
    return undefined;
  }
}

export function isRunning(pid: number): boolean {
  return parentOf(pid) !== undefined;
}

/** A negative `pid` stands for a process group. */
export function signalIfRunning(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended by itself, or has become another user's.
  }
}

/** Kills a process and its descendants. Each is stopped first, so that none can start another unseen. */
export function killTree(root: number): void {
  const tree = new Set<number>();
  for (let found = [root]; found.length > 0; ) {
    for (const pid of found) {
      signalIfRunning(pid, "SIGSTOP");
      tree.add(pid);
    }
    const others = readdirSync("/proc")
      .map(Number)
      .filter((pid) => pid > 0 && !tree.has(pid));
    found = others.filter((pid) => tree.has(parentOf(pid) ?? 0));
  }
  for (const pid of tree) signalIfRunning(pid, "SIGKILL");
}
