import { closeSync, openSync, writeFileSync } from "node:fs";
import { MemoryUse } from "./memory-use.ts";
import type { Report } from "./reports.ts";

const FLUSH_CHARACTERS = 1 << 16;
const KERNEL_TRACK = 1;
const COPY_TRACK = 2;
const FIRST_PORT_TRACK = 3;

/** Writes Chrome's trace event format as the run goes, so that a long run needs no more memory than a short one. */
export function traceReport(path: string): Report {
  const file = new TraceFile(path);
  const memory = new MemoryUse();
  const named = new Set<number>();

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

  return {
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
    [Symbol.dispose]: () => file.close(),
  };
}

class TraceFile {
  readonly #path: string;
  readonly #fd: number;
  #pending = '{"traceEvents":[\n{"ph":"M","pid":1,"tid":0,"name":"process_name","args":{"name":"gpu"}}';
  #failure: unknown;

  constructor(path: string) {
    this.#path = path;
    try {
      this.#fd = openSync(path, "w");
    } catch (cause) {
      throw this.#error(cause);
    }
  }

  add(event: object): void {
    this.#pending += `,\n${JSON.stringify({ pid: 1, ...event })}`;
    if (this.#pending.length > FLUSH_CHARACTERS) this.#flush();
  }

  close(): void {
    this.#pending += "\n]}\n";
    this.#flush();
    closeSync(this.#fd);
    if (this.#failure) throw this.#error(this.#failure);
  }

  /** A failure waits until the end, so that it does not cost the user the run as well. */
  #flush(): void {
    try {
      if (!this.#failure) writeFileSync(this.#fd, this.#pending);
    } catch (error) {
      this.#failure = error;
    }
    this.#pending = "";
  }

  #error(cause: unknown): Error {
    const message = `cannot write the trace to ${this.#path}: ${(cause as Error).message}`;
    return Object.assign(new Error(message, { cause }), { code: "TRACE_FAILED" });
  }
}

function microseconds(milliseconds: number): number {
  return Math.round(milliseconds * 1e6) / 1e3;
}
