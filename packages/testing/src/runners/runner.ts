import type { Finding } from "@gpu/check/report";
import { TestingError } from "../errors.ts";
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
  readonly findings?: readonly Finding[] | undefined;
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

/** Explains a child that the system had no room for. */
export function noProcessError(cause: Error): TestingError {
  const remedy = "Run fewer jobs at once, or raise the limits on open files and processes (ulimit -n and -u)";
  return new TestingError("NO_PROCESS", `cannot start a process for a test: ${cause.message}. ${remedy}`, {
    cause,
  });
}
