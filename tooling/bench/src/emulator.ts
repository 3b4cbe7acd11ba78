/** What the emulator's suites share. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compile, findClang } from "@gpu/toolchain";
import { GPU, type Measurement, type MeasureOptions, measure, workloadPath } from "./measure.ts";
import type { Bench } from "./suite.ts";

/** One processor with waves of 32 lanes, and one with 64. */
export const EMULATED_TARGETS = ["gfx1030", "gfx942"] as const;

export const geometricMean = (values: readonly number[]) =>
  values.reduce((product, value) => product * value, 1) ** (1 / values.length);

/** The path of `compute.c`'s image for each target. */
export async function buildComputeImages(bench: Bench): Promise<Map<string, string>> {
  const images = new Map<string, string>();
  for (const arch of EMULATED_TARGETS) {
    const build = (path: string) =>
      compile([workloadPath("compute.c"), "-ffp-contract=off", "-o", path], { arch, clang: findClang(19) });
    images.set(arch, await bench.asset(`compute-${arch}`, build));
  }
  return images;
}

export interface ComputeRun {
  readonly image: string;
  readonly mode: string;
  readonly count: number;
  readonly workers: number;
  /** `compute.c` is written for 64, and only `hash` does the same work in every block however many there are. */
  readonly blocks?: number;
}

export function computeCommand(run: ComputeRun, ...moreFlags: string[]): string[] {
  const { image, mode, count, workers, blocks = 64 } = run;
  const flags = ["--device", "emulator", "--workers", workers, "--blocks", blocks, "--threads", 256];
  return [...GPU, ...flags, ...moreFlags, image, mode, count].map(String);
}

/** Also gives the time of the launch that runs `main`, which includes translating it and starting the workers. */
export async function measureLaunch(
  bench: Bench,
  run: ComputeRun,
  options?: MeasureOptions,
): Promise<Measurement & { readonly launchMs: number }> {
  const trace = join(bench.scratch, "trace.json");
  const measurement = await measure(computeCommand(run, "--trace", trace), options);
  const { traceEvents }: { traceEvents: { name: string; dur: number }[] } = JSON.parse(
    readFileSync(trace, "utf8"),
  );
  const launch = traceEvents.find(({ name }) => name === "_start");
  if (!launch) throw new Error("the trace has no launch of _start");
  return { ...measurement, launchMs: launch.dur / 1000 };
}
