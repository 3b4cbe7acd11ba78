import { OutputLog } from "./runners/output-log.ts";
import type { Attempt, Runner } from "./runners/runner.ts";
import type { Team } from "./runners/teams.ts";
import type { Test, TestResult } from "./test.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;

export interface ScheduleOptions {
  /** In seconds, for the tests that have none of their own. The default is 60. */
  readonly timeout?: number | undefined;
  /** Ends the tests in progress, and starts no more. */
  readonly signal?: AbortSignal | undefined;
  /** Hears of each test as it finishes. */
  readonly onResult?: ((result: TestResult) => void) | undefined;
}

interface Waiting {
  readonly test: Test;
  readonly index: number;
  /** By the kind of runner. */
  readonly refusals: Map<string, TestResult>;
}

function judge(
  test: Test,
  attempt: Attempt,
): Pick<TestResult, "verdict" | "status" | "expectedStatus" | "message"> {
  const { status, problem, message } = attempt;
  const expectedStatus = test.status ?? 0;
  // A test may expect a timeout or an error too, by its status.
  if (status === expectedStatus && problem !== "refused") return { verdict: "pass", status, expectedStatus };
  if (problem) return { verdict: problem === "timeout" ? problem : "error", status, expectedStatus, message };
  const mismatch = `status ${status}, expected ${expectedStatus}`;
  return { verdict: "fail", status, expectedStatus, message: message ? `${mismatch}: ${message}` : mismatch };
}

/** Gives each test to the first team that will have it. Returns the results in the order of the tests. */
export async function schedule(
  tests: readonly Test[],
  teams: readonly Team[],
  options: ScheduleOptions,
): Promise<TestResult[]> {
  const { timeout = DEFAULT_TIMEOUT_SECONDS, signal, onResult } = options;
  const waiting: Waiting[] = tests.map((test, index) => ({ test, index, refusals: new Map() }));
  const results: (TestResult | undefined)[] = [];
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
      const [output, start] = [new OutputLog(), performance.now()];
      const attempt = await runner.run(test, test.timeout ?? timeout, output);
      if (stopped) return;
      const seconds = (performance.now() - start) / 1000;
      const result = {
        name: test.name,
        ...judge(test, attempt),
        output: `${output}`,
        seconds,
        ranOn: runner.name,
      };
      if (attempt.problem === "refused") {
        entry.refusals.set(runner.kind, result);
        waiting.push(entry);
      } else record(entry, result);
    }
  };
  const stopAll = (runners: Team) => Promise.all(runners.map((runner) => runner.stop()));
  const cancel = () => {
    stopped = true;
    return stopAll(teams.flat());
  };

  signal?.addEventListener("abort", cancel);
  try {
    for (const team of teams) {
      // A refusal can come after the runner that would take the test has run out of work.
      while (team.some((runner) => nextFor(runner) >= 0)) await Promise.all(team.map(work));
      await stopAll(team);
    }
    for (const entry of stopped ? [] : waiting) {
      const [first] = entry.refusals.values();
      if (first) record(entry, first);
    }
    return results.filter((result) => result !== undefined);
  } finally {
    signal?.removeEventListener("abort", cancel);
    await cancel();
  }
}
