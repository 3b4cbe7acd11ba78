import type { Coverage, Finding, Profile } from "@gpu/check/report";

/** One program to run, and what it should do. */
export interface Test {
  readonly name: string;
  /** The path of the executable. */
  readonly image: string;
  /** Loader flags, such as `["--threads", "64"]`. */
  readonly flags?: readonly string[] | undefined;
  readonly args?: readonly string[] | undefined;
  /** These variables are added to the environment. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  readonly cwd?: string | undefined;
  /** The exit status that counts as a pass: 0 unless given. */
  readonly status?: number | undefined;
  /** The test's time limit in seconds, which overrides the suite's. */
  readonly timeout?: number | undefined;
  /** Why the test cannot be run, if that was known when it was found. It then ends as an `error`. */
  readonly problem?: string | undefined;
}

/** How one test ended. */
export interface TestResult {
  readonly name: string;
  /** `error` means that the loader could not run it. */
  readonly verdict: "pass" | "fail" | "timeout" | "error";
  /** The exit status, as `gpu load` would give it. */
  readonly status: number;
  readonly expectedStatus: number;
  /** Why it did not pass. */
  readonly message?: string | undefined;
  /** What `--check` found, if the test ran with that. Findings fail a test, unless it expects status 66. */
  readonly findings?: readonly Finding[] | undefined;
  /** In a run with `seeds`, this is the seed under which the test did not pass. */
  readonly seed?: number | undefined;
  /** Both streams, in order. The middle of a very long output is left out. */
  readonly output: string;
  readonly seconds: number;
  /** The device or loader command that ran it. It is empty for a test that was not started. */
  readonly ranOn: string;
}

/** The results of a suite. */
export interface Report {
  /** The results are in the order of the tests. After a cancellation, tests that did not finish are in `unfinished`. */
  readonly results: readonly TestResult[];
  /** The tests that a cancellation cut short or kept from starting, as errors with their output so far. */
  readonly unfinished?: readonly TestResult[];
  /** The totals of `results`. */
  readonly counts: Readonly<Record<TestResult["verdict"], number>>;
  readonly seconds: number;
  /** Each of these is the sum over all tests, if the option of its name was set. */
  readonly coverage?: Coverage | undefined;
  readonly profile?: Profile | undefined;
}
