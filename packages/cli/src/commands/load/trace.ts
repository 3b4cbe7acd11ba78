import type { RunObserver } from "@gpu/loader";
import { OutputFile, type OutputOptions } from "../../output/file.ts";
import { MemoryUse } from "./memory-use.ts";
import type { RunReport } from "./run-report.ts";

const FLUSH_CHARACTERS = 1 << 16;
const KERNEL_TRACK = 1;
const COPY_TRACK = 2;
const FIRST_PORT_TRACK = 3;

/** Writes Chrome's trace event format as the run goes, so that a long run needs no more memory than a short one. */
export function traceReport(path: string, inputs: OutputOptions["inputs"]): RunReport {
  const file = new TraceFile(new OutputFile(path, { inputs }));
  const memory = new MemoryUse();
  const named = new Set<number>();
  let hasRun = false;

  const span = (
    track: number,
    trackName: string,
    event: object,
    { start, end }: { start: number; end: number },
  ) => {
    if (!named.has(track)) file.add({ ph: "M", name: "thread_name", tid: track, args: { name: trackName } });
    named.add(track);
    file.add({ ph: "X", tid: track, ts: microseconds(start), dur: microseconds(end - start), ...event });
  };

  const observer: RunObserver = {
    onKernel: (kernel) =>
      span(KERNEL_TRACK, "kernels", { cat: "kernel", name: kernel.name, args: kernel.grid }, kernel),
    onCopy: (copy) =>
      span(COPY_TRACK, "copies", { cat: "copy", name: copy.direction, args: { bytes: copy.bytes } }, copy),
    onHostCall(call) {
      const { name, port, lanes, bytes } = call;
      span(FIRST_PORT_TRACK + port, `port ${port}`, { cat: "host call", name, args: { lanes, bytes } }, call);
    },
    onMemory(event) {
      memory.count(event);
      file.add({
        ph: "C",
        name: "memory in use",
        tid: 0,
        ts: microseconds(performance.now()),
        args: memory.current,
      });
    },
    onEnd() {
      hasRun = true;
    },
  };
  // A program that never started leaves the last trace alone.
  return { observer, finish: () => (hasRun ? file.commit() : undefined) };
}

class TraceFile {
  readonly #file: OutputFile;
  #pending = '{"traceEvents":[\n{"ph":"M","pid":1,"tid":0,"name":"process_name","args":{"name":"gpu"}}';

  constructor(file: OutputFile) {
    this.#file = file;
  }

  add(event: object): void {
    this.#pending += `,\n${JSON.stringify({ pid: 1, ...event })}`;
    if (this.#pending.length <= FLUSH_CHARACTERS) return;
    this.#file.write(this.#pending);
    this.#pending = "";
  }

  commit(): Promise<void> {
    this.#file.write(`${this.#pending}\n]}\n`);
    return this.#file.commit();
  }
}

function microseconds(milliseconds: number): number {
  return Math.round(milliseconds * 1e6) / 1e3;
}
