import { escapeText } from "@gpu/codeobject";
import type { RunObserver } from "@gpu/loader";
import type { LoadFlags } from "../../flags/load.ts";
import type { OutputOptions } from "../../output/file.ts";
import { stdout } from "../../output/streams.ts";
import { report } from "../../report.ts";
import type { FindingsReport } from "./findings.ts";
import type { MeasurementReport } from "./measurements.ts";
import type { RunReport } from "./run-report.ts";

const resourceUsage: RunObserver = {
  onKernelLoaded({ name, resources: { registers, sharedBytes, stackBytes } }) {
    const lines = [
      `registers: ${registers}`,
      `shared memory: ${sharedBytes} bytes`,
      `stack: ${stackBytes} bytes`,
    ];
    stdout.write(
      `Executing kernel ${escapeText(name)}:\n${lines.map((line) => `       ${line}\n`).join("")}`,
    );
  },
};

/** The reports that the flags ask for, as one that listens for no more than they need. */
export async function openReports(
  flags: LoadFlags,
  inputs: OutputOptions["inputs"],
): Promise<{ readonly observer: RunObserver; finish(): Promise<void> }> {
  const reports: RunReport[] = [];
  if (flags.printResourceUsage) reports.push({ observer: resourceUsage });
  if (flags.stats) reports.push((await import("./stats.ts")).statsReport());
  if (flags.leakCheck) reports.push((await import("./leaks.ts")).leakReport());
  if (flags.trace !== undefined) reports.push((await import("./trace.ts")).traceReport(flags.trace, inputs));

  const observers = reports.map(({ observer }) => observer);
  const events = new Set(observers.flatMap(Object.keys) as (keyof RunObserver)[]);
  const fanOut = (name: keyof RunObserver) => (event: never) => {
    for (const observer of observers) observer[name]?.(event);
  };
  return {
    observer: Object.fromEntries([...events].map((name) => [name, fanOut(name)])),
    async finish() {
      for (const each of reports) await each.finish?.();
    },
  };
}

/** Returns nothing, and loads nothing, unless a flag asks for checks or their reports. */
export async function openChecks(
  flags: LoadFlags,
  inputs: OutputOptions["inputs"],
): Promise<FindingsReport | undefined> {
  if (flags.suppressionFiles && flags.check === undefined)
    report("nothing is checked, since --suppressions does not imply --check");
  if ((flags.check ?? flags.json ?? flags.sarif) === undefined) return undefined;
  return new (await import("./findings.ts")).FindingsReport(flags, inputs);
}

/** Returns nothing, and loads nothing, unless a flag asks for coverage or a profile. */
export async function openMeasurements(
  flags: Pick<LoadFlags, "coverage" | "profile">,
  inputs: OutputOptions["inputs"],
): Promise<MeasurementReport | undefined> {
  if ((flags.coverage ?? flags.profile) === undefined) return undefined;
  return new (await import("./measurements.ts")).MeasurementReport(flags, inputs);
}
