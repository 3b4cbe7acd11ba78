import type { ChildProcess } from "node:child_process";
import type { Test } from "../test.ts";
import type { OutputLog } from "./output-log.ts";

export const TIMEOUT_STATUS = 124;
export const ERROR_STATUS = 125;

/** What came of running a test once. */
export interface Attempt {
  readonly status: number;
  /** `refused` is for an image of another target, which a different runner may take. */
  readonly problem?: "timeout" | "error" | "refused" | undefined;
  readonly message?: string | undefined;
}

/** Runs one test at a time. It starts nothing until it is given one. */
export interface Runner {
  readonly name: string;
  /** Runners of one kind refuse the same images. */
  readonly kind: string;
  run(test: Test, timeoutSeconds: number, output: OutputLog): Promise<Attempt>;
  /** Ends every process of the runner, which also ends a test in progress. */
  stop(): Promise<void>;
}

/** Kills a detached child, and the commands that its test started with `system`. */
export function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // They have all ended already.
  }
}

/** A longer delay would make the timer fire at once. */
export function afterSeconds(seconds: number, action: () => void): Disposable {
  const timer = setTimeout(action, Math.min(seconds * 1000, 2 ** 31 - 1));
  return { [Symbol.dispose]: () => clearTimeout(timer) };
}
