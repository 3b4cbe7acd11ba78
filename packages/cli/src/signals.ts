// Turns signals into an orderly end, so that output is written and scratch files are removed.
import { readFileSync } from "node:fs";
import { basename } from "node:path";

/** What a shell on Linux reports for a program that each signal has killed. */
const STATUSES = { SIGHUP: 129, SIGINT: 130, SIGUSR1: 138, SIGTERM: 143 } as const;

let controller: AbortController | undefined;

/** From now on the first signal aborts the result, and a second ends the process without waiting for anything. */
export function abortOnSignals(): AbortSignal {
  if (controller) return controller.signal;
  const interruption = new AbortController();
  controller = interruption;
  for (const [name, status] of Object.entries(STATUSES)) {
    process.on(name, () => {
      if (name === "SIGHUP" && isUnderNohup()) return;
      if (interruption.signal.aborted) process.exit(status);
      interruption.abort(status);
    });
  }
  return interruption.signal;
}

/** The exit status that a signal has asked for, if one has come. */
export function signalStatus(): number | undefined {
  return controller?.signal.reason;
}

/** Node opens its debugger on SIGUSR1, which batch systems send. Removing a listener restores the system's default. */
export function closeDebuggerSignal(): void {
  const listener = () => {};
  process.on("SIGUSR1", listener).off("SIGUSR1", listener);
}

/**
 * Node forgets at start-up that SIGHUP was ignored, so only traces of `nohup` remain. Bash and zsh put the command
 * that they started in `$_`, and a script that runs under `nohup` still ignores the signal itself.
 */
export function isUnderNohup(): boolean {
  if (basename(process.env._ ?? "") === "nohup") return true;
  try {
    // SIGHUP is the lowest bit of the mask.
    return /^SigIgn:\s*\w*[13579bdf]$/m.test(readFileSync(`/proc/${process.ppid}/status`, "latin1"));
  } catch {
    return false;
  }
}
