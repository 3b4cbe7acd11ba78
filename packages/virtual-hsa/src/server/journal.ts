/** Keeps a process's statistics, and tells its launcher and its stderr what happens. */

import type {
  CopyRecord,
  FailureRecord,
  KernelRecord,
  MemoryUse,
  RuntimeRecord,
  RuntimeStatistics,
} from "../records.ts";

/** Where a journal's entries go. */
export interface JournalOutput {
  record(record: RuntimeRecord): void;
  /** Writes a message to the program's stderr. */
  say(message: string): void;
}

/** Milliseconds on the clock that records use. */
export const millisecondsOf = (nanoseconds: bigint | number) => Number(nanoseconds) / 1e6;
export const now = () => millisecondsOf(process.hrtime.bigint());

export class Journal {
  readonly isTracing: boolean;
  readonly #output: JournalOutput;
  readonly #kernels = new Map<string, { name: string; launches: number; milliseconds: number }>();
  readonly #copies = { count: 0, bytes: 0 };
  readonly #inUse = { device: 0, host: 0, pinned: 0 };
  readonly #peak = { ...this.#inUse };
  readonly #notices = new Set<string>();

  constructor(output: JournalOutput, isTracing: boolean) {
    this.#output = output;
    this.isTracing = isTracing;
  }

  get statistics(): RuntimeStatistics {
    return { kernels: [...this.#kernels.values()], copies: this.#copies, peakMemory: this.#peak };
  }

  /** A client may try the same thing again and again, so each message is given once. */
  notice(message: string): void {
    if (this.#notices.has(message)) return;
    this.#notices.add(message);
    this.#output.say(message);
    this.#output.record({ type: "notice", message });
  }

  failure(failure: Omit<FailureRecord, "type">): void {
    this.#output.say(failure.message);
    this.#output.record({ type: "failure", ...failure });
  }

  kernelEnded(kernel: Omit<KernelRecord, "type">): void {
    const { name, start, end } = kernel;
    const tally = this.#kernels.get(name) ?? { name, launches: 0, milliseconds: 0 };
    this.#kernels.set(name, tally);
    tally.launches++;
    tally.milliseconds += end - start;
    if (this.isTracing) this.#output.record({ type: "kernel", ...kernel });
  }

  copyStarted(bytes: number): void {
    this.#copies.count++;
    this.#copies.bytes += bytes;
  }

  copyEnded(copy: Omit<CopyRecord, "type">): void {
    if (this.isTracing) this.#output.record({ type: "copy", ...copy });
  }

  /** `bytes` is negative for memory that is given up. */
  memoryChanged(kind: keyof MemoryUse, bytes: number): void {
    this.#inUse[kind] += bytes;
    this.#peak[kind] = Math.max(this.#peak[kind], this.#inUse[kind]);
    if (this.isTracing) this.#output.record({ type: "memory", inUse: { ...this.#inUse }, time: now() });
  }
}
