/** How a run ended, as data. */

import { type CheckResults, FINDINGS_STATUS } from "@gpu/check/report";
import type { Dim3, StackFrame, ThreadLocation } from "./device/launch.ts";

/** The statuses are those that a shell reports for a host program that ended in the same way. */
const STATUSES = {
  timeout: 124,
  cancelled: 130,
  trap: 132,
  abort: 134,
  "memory-fault": 139,
  "pipe-closed": 141,
} as const;

/** What the program did wrong. Only the emulator can tell the block, the thread and the frames. */
export interface ProgramFault {
  /** `abort` covers a failed `assert`. */
  readonly kind: "trap" | "memory" | "abort" | "bad-free" | "deadlock";
  readonly kernel: string;
  readonly block?: Dim3;
  readonly thread?: Dim3;
  /** The address that could not be reached or freed. For LDS and stacks it is an offset. */
  readonly address?: bigint;
  /** The innermost frame comes first. */
  readonly frames: readonly StackFrame[];
}

/** On a device that checks, it also has what the checks found during the run or the launch. */
export interface Outcome extends Partial<CheckResults> {
  /** `exit` covers returning from `main`. `timeout` covers a deadlock, which would have outlasted any. */
  readonly kind: "exit" | keyof typeof STATUSES;
  /** From 0 to 255. Findings turn a status of 0 into 66. */
  readonly status: number;
  /** What happened and where, for every kind but `exit`. */
  readonly message?: string;
  readonly fault?: ProgramFault;
  /** After a timeout or a cancellation, this has a thread from each place where waves were, if the device can tell. */
  readonly locations?: readonly ThreadLocation[];
}

export function exited(status: number): Outcome {
  return { kind: "exit", status: status & 0xff };
}

/** Adds a checker's results to an outcome. */
export function withCheckResults(outcome: Outcome, results: CheckResults): Outcome {
  const isMasked = outcome.status === 0 && results.findings.length > 0;
  return { ...outcome, ...results, status: isMasked ? FINDINGS_STATUS : outcome.status };
}

export function ended(
  kind: keyof typeof STATUSES,
  message: string,
  { fault, locations = [] }: Pick<Outcome, "fault" | "locations"> = {},
): Outcome {
  return {
    kind,
    status: STATUSES[kind],
    message,
    ...(fault && { fault: withJson(fault) }),
    ...(locations.length > 0 && { locations: locations.map(withJson) }),
  };
}

/** `JSON.stringify` refuses a bigint, and callers log their results with it. It gets addresses in hexadecimal. */
function withJson<Data extends object>(data: Data): Data {
  const spell = (_key: string, value: unknown) =>
    typeof value === "bigint" ? `0x${value.toString(16)}` : value;
  return Object.defineProperty({ ...data }, "toJSON", {
    value: () => JSON.parse(JSON.stringify(data, spell)),
  });
}
