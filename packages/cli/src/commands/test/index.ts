import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { readSuppressions } from "@gpu/check/formats";
import { escapeText } from "@gpu/codeobject";
import { findTests, type Report, runTests, shard, type Test } from "@gpu/testing";
import { invalidValue, parseCount, parseLaunchFlags, parseSeconds } from "@gpu/testing/flags";
import { refuseDetachedChecks } from "../../flags/check.ts";
import { StatusLine } from "../../output/status-line.ts";
import { print, stdout } from "../../output/streams.ts";
import { report, reportError, UsageError } from "../../report.ts";
import { abortOnSignals, signalStatus } from "../../signals.ts";
import { MeasurementReport } from "../load/measurements.ts";
import { makeFolderFor, Reports } from "./reports.ts";
import { describeResult, summarize } from "./text.ts";

const HELP = `Usage: gpu test [flags] PATH...

Runs many GPU executables on devices that stay open. A PATH is an executable, a manifest (*.json), or a
folder: that stands for its gpu-tests.json, or else for every executable below it.

  --device NAME[:N]     cuda, hsa or emulator; the default is every GPU, and the emulator for the rest
  -j, --jobs N          tests at once; the default is one for each GPU, or each core on the emulator
  --timeout SECONDS     for each test that has none of its own (60; 0 for no limit)
  --threads N           threads in each block, for each test that does not say
  --blocks N            blocks, likewise
  --seed N              run on the emulator with an order of waves drawn from N, likewise
  --seeds N             run each test under N seeds, counting up from its own or 1, and name the one that fails
  --check[=LIST]        run each test under the checks of gpu load; findings fail it
  --suppressions FILE   silence the findings that its rules match; repeatable
  --filter PATTERN      only the tests whose names match this regular expression
  --shard I/N           only part I of N, from 1
  --loader COMMAND      start this loader for each test, instead of using a device
  --junit FILE          write JUnit XML; "-" for stdout, in place of the text
  --json FILE           write JSON, likewise
  --sarif FILE          write the findings as SARIF, likewise
  --coverage FILE       run on the emulator, and write the lines that all the tests ran, for genhtml
  --profile FILE        likewise for their instruction counts, for speedscope
  -v, --verbose         list the tests that pass too

A manifest: {"tests": [{"image": "a", "flags": ["--threads", "64"], "args": ["x"], "env": {"A": "1"},
                        "cwd": "data", "status": 0, "timeout": 10, "name": "a, wide"}]}

Exit status: 0 if every test passed, 1 if not, 125 for our own errors.

Example:
  gpu test -j 4 --junit results.xml build/tests
`;

const text = { type: "string" } as const;
const OPTIONS = {
  device: text,
  jobs: { ...text, short: "j" },
  timeout: text,
  threads: text,
  blocks: text,
  seed: text,
  seeds: text,
  check: text,
  suppressions: { ...text, multiple: true },
  filter: text,
  shard: text,
  loader: text,
  junit: text,
  json: text,
  sarif: text,
  coverage: text,
  profile: text,
  verbose: { type: "boolean", short: "v" },
  help: { type: "boolean", short: "h" },
} as const;

type Values = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

export async function main(args: string[]): Promise<number> {
  refuseDetachedChecks(args);
  // parseArgs has no flags whose value is optional.
  const words = args.map((word) => (word === "--check" ? "--check=true" : word));
  const { values, positionals } = parseArgs({ args: words, options: OPTIONS, allowPositionals: true });
  if (values.help) {
    await print(HELP);
    return 0;
  }
  if (positionals.length === 0) throw new UsageError("no tests to run; see gpu test --help");
  const inputs = [...positionals, ...(values.suppressions ?? [])];
  const reports = new Reports(values, inputs);
  for (const path of [values.coverage, values.profile]) if (path !== undefined) makeFolderFor(path);
  const measurements = new MeasurementReport(values, inputs);
  // This does not wait or throw: a reader that has gone, as after `| head`, must not cost the reports and the status.
  const show = (lines: string) => reports.usesStdout || stdout.write(lines);

  const { coverage, profile, ...result } = await runSuite(positionals, values, show).catch(
    async (error: unknown) => {
      await reports.writeError(error).catch(reportError);
      throw error;
    },
  );
  show(summarize(result));
  await reports.write(result);
  await measurements.write({ coverage, profile });
  return signalStatus() ?? (result.counts.pass < result.results.length ? 1 : 0);
}

async function runSuite(paths: string[], values: Values, show: (lines: string) => void): Promise<Report> {
  const options = {
    device: values.device,
    jobs: values.jobs === undefined ? undefined : parseCount("--jobs", values.jobs),
    seeds: values.seeds === undefined ? undefined : parseCount("--seeds", values.seeds),
    timeout: values.timeout === undefined ? undefined : parseSeconds("--timeout", values.timeout) || Infinity,
    loader: values.loader?.trim().split(/\s+/),
    coverage: values.coverage !== undefined,
    profile: values.profile !== undefined,
  };
  const tests = choose(await findTests(paths, { onNotice: (notice) => report(escapeText(notice)) }), values);

  using status = new StatusLine();
  let [done, failed] = [0, 0];
  status.show(`0 of ${tests.length}`);
  return await runTests(tests, {
    ...options,
    signal: abortOnSignals(),
    onResult(result) {
      done++;
      if (result.verdict !== "pass") failed++;
      status.clear();
      if (result.verdict !== "pass" || values.verbose) show(describeResult(result));
      status.show(`${done} of ${tests.length}${failed ? `, ${failed} failed` : ""}: ${result.name}`);
    },
  });
}

function choose(all: readonly Test[], values: Values): Test[] {
  const defaults = (["threads", "blocks", "seed"] as const).flatMap((name) => {
    const value = values[name];
    // Another loader may take only decimal numbers.
    return value === undefined
      ? []
      : [`--${name}`, `${parseCount(`--${name}`, value, name === "seed" ? 0 : 1)}`];
  });
  const checkFlags = checkFlagsOf(values);
  const pattern = toPattern(values.filter ?? "");
  const tests = all
    .filter(({ name }) => pattern.test(name))
    .map((test) => ({ ...test, flags: [...defaults, ...checkFlags, ...(test.flags ?? [])] }));
  if (tests.length === 0)
    throw new UsageError(`none of the ${all.length} tests matches --filter ${values.filter}`);
  if (values.shard === undefined) return tests;
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(values.shard) ?? [];
  if (!index) throw invalidValue("--shard", values.shard, "a part and a count, such as 2/8");
  return shard(tests, Number(index), Number(count));
}

/** A mistake in these is reported here, once, and not by every test. */
function checkFlagsOf({ check, suppressions = [] }: Values): string[] {
  for (const path of suppressions) readSuppressions(path);
  const flags = [
    ...(check === undefined ? [] : [`--check=${check}`]),
    ...suppressions.map((path) => `--suppressions=${resolve(path)}`),
  ];
  parseLaunchFlags(flags);
  return flags;
}

function toPattern(filter: string): RegExp {
  try {
    return new RegExp(filter);
  } catch {
    throw invalidValue("--filter", filter, "a regular expression");
  }
}
