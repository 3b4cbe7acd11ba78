import type { RunObserver } from "@gpu/loader";
import { OutputFile, type OutputOptions } from "../../output/file.ts";
import { microseconds, TraceFile } from "../../output/trace-file.ts";
import { MemoryUse } from "./memory-use.ts";
import type { RunReport } from "./run-report.ts";

const PID = 1;
const KERNEL_TRACK = 1;
const COPY_TRACK = 2;
const FIRST_PORT_TRACK = 3;

/** Writes a Chrome trace of the run. */
export function traceReport(path: string, inputs: OutputOptions["inputs"]): RunReport {
  const file = new TraceFile(new OutputFile(path, { inputs }));
  file.nameProcess(PID, "gpu");
  const memory = new MemoryUse();
  let hasRun = false;

  const span = (number: number, name: string, event: object, times: { start: number; end: number }) =>
    file.addSpan({ pid: PID, number, name }, event, times);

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
        pid: PID,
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
