import { escapeText } from "@gpu/codeobject";
import type { RunObserver } from "@gpu/loader";
import { writeNow } from "../../report.ts";
import type { LoadFlags } from "./flags.ts";

/** Listens to a run. Disposing writes out what it found. */
export type Report = RunObserver & Partial<Disposable>;

const resourceUsage: Report = {
  onKernelLoaded({ name, resources: { registers, sharedBytes, stackBytes } }) {
    const lines = [
      `registers: ${registers}`,
      `shared memory: ${sharedBytes} bytes`,
      `stack: ${stackBytes} bytes`,
    ];
    writeNow(1, `Executing kernel ${escapeText(name)}:\n${lines.map((line) => `       ${line}\n`).join("")}`);
  },
};

/** The reports that the flags ask for, as one observer that listens for no more than they need. */
export async function openReports(flags: LoadFlags): Promise<{ observer: RunObserver } & Disposable> {
  const reports: Report[] = [];
  if (flags.printResourceUsage) reports.push(resourceUsage);
  if (flags.stats) reports.push((await import("./stats.ts")).statsReport());
  if (flags.leakCheck) reports.push((await import("./leaks.ts")).leakReport());
  if (flags.trace !== undefined) reports.push((await import("./trace.ts")).traceReport(flags.trace));

  const events = new Set(reports.flatMap(Object.keys) as (keyof RunObserver)[]);
  const fanOut = (name: keyof RunObserver) => (event: never) => {
    for (const report of reports) report[name]?.(event);
  };
  return {
    observer: Object.fromEntries([...events].map((name) => [name, fanOut(name)])),
    [Symbol.dispose]() {
      for (const report of reports) report[Symbol.dispose]?.();
    },
  };
}
