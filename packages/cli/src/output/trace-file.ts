import type { OutputFile } from "./file.ts";

const FLUSH_CHARACTERS = 1 << 16;

/** A row of spans. Viewers sort a process's tracks by their numbers. */
export interface Track {
  readonly pid: number;
  readonly number: number;
  readonly name: string;
}

/** Writes Chrome's trace event format as a run goes, so that a long run needs no more memory than a short one. */
export class TraceFile {
  readonly #file: OutputFile;
  readonly #namedTracks = new Set<string>();
  #pending = '{"traceEvents":[';
  #separator = "\n";

  constructor(file: OutputFile) {
    this.#file = file;
  }

  add(event: object): void {
    this.#pending += this.#separator + JSON.stringify(event);
    this.#separator = ",\n";
    if (this.#pending.length <= FLUSH_CHARACTERS) return;
    this.#file.write(this.#pending);
    this.#pending = "";
  }

  nameProcess(pid: number, name: string): void {
    this.add({ ph: "M", pid, tid: 0, name: "process_name", args: { name } });
  }

  /** The times are in milliseconds. */
  addSpan(
    { pid, number: tid, name }: Track,
    event: object,
    { start, end }: { start: number; end: number },
  ): void {
    const key = `${pid} ${tid}`;
    if (!this.#namedTracks.has(key)) this.add({ pid, ph: "M", name: "thread_name", tid, args: { name } });
    this.#namedTracks.add(key);
    this.add({ pid, ph: "X", tid, ts: microseconds(start), dur: microseconds(end - start), ...event });
  }

  commit(): Promise<void> {
    this.#file.write(`${this.#pending}\n]}\n`);
    return this.#file.commit();
  }
}

export function microseconds(milliseconds: number): number {
  return Math.round(milliseconds * 1e6) / 1e3;
}
