/** Turns a failed run into an exception, for callers who would only assert that it passed. */

import { describeFindings } from "@gpu/check/report";
import { LoaderError } from "../errors.ts";
import { aBoolean, type Rules } from "../options.ts";
import type { RunResult } from "./captured-output.ts";

/** Chooses whether a failure is a result or an exception. */
export interface RejectOptions {
  /**
   * If true, any status but 0 throws `PROGRAM_FAILED`: a fault, a finding, a timeout or the program's own failure.
   * The error's message is the report, and its `outcome` is the result.
   */
  readonly reject?: boolean | undefined;
}

export const REJECT_RULES: Rules<RejectOptions> = { reject: aBoolean };

/** A failed `assert` explains itself on stderr, so the report ends with this much of that. */
const STDERR_BYTES = 2000;

export function rejectFailure(result: RunResult, reject: boolean | undefined): RunResult {
  if (!reject || result.status === 0) return result;
  const { status, message, findings = [], stdout, stderr } = result;
  const reasons = [message, findings.length > 0 && describeFindings(findings)].filter(Boolean);
  const tail = stderr.subarray(-STDERR_BYTES).toString().trimEnd();
  const report = [
    ...(reasons.length > 0 ? reasons : [`exited with status ${status}`]),
    tail && `stderr:\n${tail}`,
  ];
  const error = new LoaderError("PROGRAM_FAILED", report.filter(Boolean).join("\n"), { outcome: result });
  // These are not enumerable, so that a test runner prints the report and not two buffers of bytes.
  throw Object.defineProperties(error, {
    outcome: { enumerable: false },
    stdout: { value: stdout },
    stderr: { value: stderr },
    findings: { value: result.findings },
  });
}
