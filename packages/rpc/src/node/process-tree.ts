import { existsSync, readdirSync, readFileSync } from "node:fs";

/**
 * Terminates a process and, where there is a /proc, all that it has started. A process group would be simpler, but
 * Node makes one only with a new session, which would cost a command its terminal.
 */
export function terminateTree(root: number): void {
  const parents = new Map(listProcesses().map((pid) => [pid, parentOf(pid)]));
  const tree = new Set([root]);
  for (const member of tree) {
    for (const [pid, parent] of parents) if (parent === member) tree.add(pid);
  }
  // Parents go first, so that none starts its next command when a child ends.
  for (const pid of tree) {
    try {
      process.kill(pid, "SIGTERM");
    } catch {
      // It has ended by itself.
    }
  }
}

function listProcesses(): number[] {
  return existsSync("/proc/self/stat") ? readdirSync("/proc").map(Number).filter(Number.isInteger) : [];
}

function parentOf(pid: number): number | undefined {
  try {
    // The fields are the id, the command's name in brackets, the state and the parent's id.
    return Number(/^.*\) \S (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, "latin1"))?.[1]);
  } catch {
    return undefined;
  }
}
