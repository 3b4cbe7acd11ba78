import { TestingError } from "./errors.ts";
import { parseLaunchFlags } from "./flags/launch.ts";
import { Measurements, type MeasureOptions } from "./runners/measurements.ts";
import { createPools, type RunnerOptions } from "./runners/pools.ts";
import { type ScheduleOptions, schedule } from "./schedule.ts";
import type { Report, Test } from "./test.ts";

/** Where the tests run, in what order, and what is measured. */
export interface RunTestsOptions extends RunnerOptions, ScheduleOptions, MeasureOptions {}

function check(
  tests: readonly Test[],
  { jobs, seeds, timeout, loader, coverage, profile }: RunTestsOptions,
): void {
  const refuse = (message: string) => new TestingError("BAD_ARGUMENT", message);
  for (const [name, count] of Object.entries({ jobs, seeds })) {
    if (count !== undefined && !(Number.isInteger(count) && count >= 1))
      throw refuse(`${name} must be a whole number from 1 up, not ${count}`);
  }
  if (timeout !== undefined && !(timeout > 0))
    throw refuse(`a timeout must be more than 0 seconds, not ${timeout}`);
  if (loader && !loader[0]) throw refuse("the loader's command line is empty");
  if (loader && (coverage || profile)) throw refuse("another loader cannot give coverage or a profile");
  for (const { name, flags = [] } of loader ? [] : tests) {
    try {
      parseLaunchFlags(flags);
    } catch (error) {
      throw refuse(`${name}: ${(error as Error).message}`);
    }
  }
}

/** Runs every test. Whatever a test does is a result; an exception means that none could be run. */
export async function runTests(tests: readonly Test[], options: RunTestsOptions = {}): Promise<Report> {
  check(tests, options);
  const start = performance.now();
  const measurements = new Measurements(options);
  const pools = await createPools(options, tests.length, measurements);
  const { results, unfinished } = await schedule(tests, pools, options);
  const counts = { pass: 0, fail: 0, timeout: 0, error: 0 };
  for (const { verdict } of results) counts[verdict]++;
  return {
    results,
    ...(unfinished.length > 0 && { unfinished }),
    counts,
    seconds: (performance.now() - start) / 1000,
    ...measurements.total(),
  };
}

/** Part `index` of `count`, from 1. Tests are dealt out in turn, so that slow neighbours are spread. */
export function shard(tests: readonly Test[], index: number, count: number): Test[] {
  if (!(Number.isInteger(index) && Number.isInteger(count) && index >= 1 && index <= count)) {
    throw new TestingError(
      "BAD_ARGUMENT",
      `there is no shard ${index}/${count}: they are numbered from 1 to their count`,
    );
  }
  return tests.filter((_, position) => position % count === index - 1);
}
