// What both kinds of runner need in order to time and end their child processes.
import type { ChildProcess } from "node:child_process";
import { setImmediate as nextTurn } from "node:timers/promises";

const TICK_MS = 1000;

/** The child leads a process group of its own, so that all that its test starts can be ended with it. */
export const DETACHED = { detached: true, windowsHide: true } as const;

/** Kills a detached child, and the commands that its test started with `system`. */
export function killGroup(child: ChildProcess): void {
  if (child.pid === undefined) return;
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch {
    // Either all of them have ended, or this is Windows, which has no process groups.
    child.kill("SIGKILL");
  }
}

/** Waits until what is in the children's pipes by now has been read. That takes one whole turn of the event loop. */
export async function readWaitingOutput(): Promise<void> {
  await nextTurn();
  await nextTurn();
}

/** Stops reading a child's output. A process that has left the group could keep the pipes open for ever. */
export function closePipes({ stdout, stderr }: ChildProcess): void {
  stdout?.destroy();
  stderr?.destroy();
}

/**
 * A timer that counts in ticks, so that the time for which this process is stopped, as by Ctrl-Z, counts as one.
 * An answer that is waiting when the time is up still comes first.
 */
export function afterSeconds(seconds: number, action: () => void): Disposable {
  let timer: NodeJS.Timeout;
  const tick = (remainingMs: number) => {
    const delay = Math.min(remainingMs, TICK_MS);
    timer = setTimeout(() => (remainingMs > 0 ? tick(remainingMs - delay) : action()), delay);
  };
  tick(seconds * 1000);
  return { [Symbol.dispose]: () => clearTimeout(timer) };
}
