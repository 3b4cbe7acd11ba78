import { FINDINGS_STATUS, reviveFinding, summarizeFindings } from "@gpu/check/report";
import { OutputLog } from "./runners/output-log.ts";
import type { Pool } from "./runners/pools.ts";
import { type Attempt, ERROR_STATUS, type Runner } from "./runners/runner.ts";
import { firstSeedOf, withSeed } from "./seeds.ts";
import type { Test, TestResult } from "./test.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;
const INTERRUPTED_STATUS = 130;

export interface ScheduleOptions {
  /** The time limit in seconds for the tests that have none of their own. The default is 60. */
  readonly timeout?: number | undefined;
  /** Runs each test on the emulator under this many orders of waves, and stops at the first under which it does not pass. */
  readonly seeds?: number | undefined;
  /** Ends the tests in progress, and starts no more. */
  readonly signal?: AbortSignal | undefined;
  /** Hears of each test as it finishes. */
  readonly onResult?: ((result: TestResult) => void) | undefined;
}

interface Waiting {
  readonly test: Test;
  readonly index: number;
  /** The result from each kind of runner that has refused the test. */
  readonly refusals: Map<string, TestResult>;
}

function judge(
  test: Test,
  attempt: Attempt,
): Pick<TestResult, "verdict" | "status" | "expectedStatus" | "message"> {
  const { status, problem, message, findings = [] } = attempt;
  const expectedStatus = test.status ?? 0;
  const mismatch = `status ${status}, expected ${expectedStatus}${message ? `: ${message}` : ""}`;
  if (findings.length > 0 && expectedStatus !== FINDINGS_STATUS) {
    const endedWell = status === FINDINGS_STATUS || status === expectedStatus;
    const summary = summarizeFindings(findings) + (endedWell ? "" : `; ${mismatch}`);
    return { verdict: "fail", status, expectedStatus, message: summary };
  }
  // A test may expect a timeout or an error too, by its status.
  if (status === expectedStatus && problem !== "refused") return { verdict: "pass", status, expectedStatus };
  if (problem) return { verdict: problem === "timeout" ? problem : "error", status, expectedStatus, message };
  return { verdict: "fail", status, expectedStatus, message: mismatch };
}

/** The result of a test that has no ending to judge. */
function errorOf({ name, status: expectedStatus = 0 }: Test, status: number, message: string): TestResult {
  return { name, verdict: "error", status, expectedStatus, message, output: "", seconds: 0, ranOn: "" };
}

/** Runs a test once, or once for each seed until it does not pass. The result is the last run's, with the time of all. */
async function runTest(
  runner: Runner,
  test: Test,
  options: ScheduleOptions,
  isStopped: () => boolean,
): Promise<{ result: TestResult; isRefused: boolean }> {
  const { timeout = DEFAULT_TIMEOUT_SECONDS, seeds = 1 } = options;
  const start = performance.now();
  for (let round = 0; ; round++) {
    const seed = options.seeds === undefined ? undefined : firstSeedOf(test) + round;
    const output = new OutputLog();
    const attempt = await runner.run(
      seed === undefined ? test : withSeed(test, seed),
      test.timeout ?? timeout,
      output,
    );
    const judgement = judge(test, attempt);
    const passed = judgement.verdict === "pass";
    if (passed && round + 1 < seeds && !isStopped()) continue;
    const result = {
      name: test.name,
      ...judgement,
      ...(!passed && seed !== undefined && { seed, message: `with --seed ${seed}: ${judgement.message}` }),
      ...(attempt.findings && { findings: attempt.findings.map(reviveFinding) }),
      output: `${output}`,
      seconds: (performance.now() - start) / 1000,
      ranOn: runner.name,
    };
    return { result, isRefused: attempt.problem === "refused" };
  }
}

/** Gives each test to the first pool that will have it. Both lists are in the order of the tests. */
export async function schedule(
  tests: readonly Test[],
  pools: readonly Pool[],
  options: ScheduleOptions,
): Promise<{ results: TestResult[]; unfinished: TestResult[] }> {
  const { signal, onResult } = options;
  const waiting: Waiting[] = tests.map((test, index) => ({ test, index, refusals: new Map() }));
  const results: (TestResult | undefined)[] = [];
  const interrupted: (TestResult | undefined)[] = [];
  let stopped = signal?.aborted ?? false;

  const record = ({ index }: Waiting, result: TestResult) => {
    results[index] = result;
    onResult?.(result);
  };
  const nextFor = (runner: Runner) =>
    stopped ? -1 : waiting.findIndex(({ refusals }) => !refusals.has(runner.kind));
  const work = async (runner: Runner) => {
    for (let at = nextFor(runner); at >= 0; at = nextFor(runner)) {
      const [entry] = waiting.splice(at, 1) as [Waiting];
      const { test } = entry;
      if (test.problem) {
        record(entry, errorOf(test, ERROR_STATUS, test.problem));
        continue;
      }
      const { result, isRefused } = await runTest(runner, test, options, () => stopped);
      if (stopped) {
        const { output, seconds, ranOn } = result;
        interrupted[entry.index] = {
          ...errorOf(test, INTERRUPTED_STATUS, "the run was interrupted during this test"),
          output,
          seconds,
          ranOn,
        };
        return;
      }
      if (isRefused) {
        entry.refusals.set(runner.kind, result);
        waiting.push(entry);
      } else record(entry, result);
    }
  };
  const stopAll = (runners: Pool) => Promise.all(runners.map((runner) => runner.stop()));
  const cancel = () => {
    stopped = true;
    return stopAll(pools.flat());
  };

  signal?.addEventListener("abort", cancel);
  try {
    for (const pool of pools) {
      // A refusal can come after the runner that would take the test has run out of work.
      while (pool.some((runner) => nextFor(runner) >= 0)) await Promise.all(pool.map(work));
      await stopAll(pool);
    }
    for (const entry of stopped ? [] : waiting) {
      const [first] = entry.refusals.values();
      if (first) record(entry, first);
    }
    const unfinished = tests.flatMap((test, index) =>
      results[index]
        ? []
        : (interrupted[index] ??
          errorOf(test, INTERRUPTED_STATUS, "the run was interrupted before this test")),
    );
    return { results: results.filter((result) => result !== undefined), unfinished };
  } finally {
    signal?.removeEventListener("abort", cancel);
    await cancel();
  }
}
