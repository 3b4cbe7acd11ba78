/** The statuses are those that a shell reports for a host program that ended in the same way. */
const STATUSES = {
  timeout: 124,
  cancelled: 130,
  trap: 132,
  abort: 134,
  "memory-fault": 139,
  "pipe-closed": 141,
} as const;

/** How a run ended. `exit` covers returning from `main`. */
export interface Outcome {
  readonly kind: "exit" | keyof typeof STATUSES;
  /** From 0 to 255. */
  readonly status: number;
  /** What happened and where, for every kind but `exit`. */
  readonly message?: string;
}

export function exited(status: number): Outcome {
  return { kind: "exit", status: status & 0xff };
}

export function ended(kind: keyof typeof STATUSES, message: string): Outcome {
  return { kind, status: STATUSES[kind], message };
}
