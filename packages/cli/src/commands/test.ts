import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs, stripVTControlCharacters } from "node:util";
import { escapeText } from "@gpu/codeobject";
import { findTests, type Report, runTests, shard, type Test, type TestResult, toJUnit } from "@gpu/testing";
import { styled } from "../binaries/output.ts";
import { UsageError } from "../report.ts";
import { StatusLine } from "../status-line.ts";
import { abortOnSignals } from "./load/index.ts";
import { invalid, parseCount, parseSeconds } from "./load/values.ts";

const HELP = `Usage: gpu test [flags] PATH...

Runs many GPU executables on devices that stay open. A PATH is an executable, a manifest (*.json), or a
folder: that stands for its gpu-tests.json, or else for every executable below it.

  --device NAME[:N]     cuda, hsa or emulator; the default is every GPU, and the emulator for the rest
  -j, --jobs N          tests at once; the default is one for each GPU, or each core on the emulator
  --timeout SECONDS     for each test that has none of its own (60; 0 for no limit)
  --threads N           threads in each block, for each test that does not say
  --blocks N            blocks, likewise
  --filter PATTERN      only the tests whose names match this regular expression
  --shard I/N           only part I of N, from 1
  --loader COMMAND      start this loader for each test, instead of using a device
  --junit FILE          write JUnit XML
  --json FILE           write JSON; "-" for stdout, in place of the text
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
  filter: text,
  shard: text,
  loader: text,
  junit: text,
  json: text,
  verbose: { type: "boolean", short: "v" },
  help: { type: "boolean", short: "h" },
} as const;

type Values = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

export async function main(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) {
    process.stdout.write(HELP);
    return 0;
  }
  if (positionals.length === 0) throw new UsageError("no tests to run; see gpu test --help");
  const options = {
    device: values.device,
    jobs: values.jobs === undefined ? undefined : parseCount("--jobs", values.jobs),
    timeout: values.timeout === undefined ? undefined : parseSeconds("--timeout", values.timeout) || Infinity,
    loader: values.loader?.trim().split(/\s+/),
  };
  const tests = choose(await findTests(positionals), values);
  const writeJUnit = reportFile(values.junit);
  const writeJson = reportFile(values.json);
  const print = (lines: string) => values.json === "-" || process.stdout.write(lines);
  // A reader that has gone, as after `| head`, must not cost the reports and the status.
  process.stdout.on("error", () => {});

  using status = new StatusLine();
  const signal = abortOnSignals();
  let [done, failed] = [0, 0];
  status.show(`0 of ${tests.length}`);
  const report = await runTests(tests, {
    ...options,
    signal,
    onResult(result) {
      done++;
      if (result.verdict !== "pass") failed++;
      status.clear();
      if (result.verdict !== "pass" || values.verbose) print(describe(result));
      status.show(`${done} of ${tests.length}${failed ? `, ${failed} failed` : ""}: ${result.name}`);
    },
  });
  status.clear();
  print(summarize(report, tests.length));
  writeJUnit?.(toJUnit(report));
  writeJson?.(`${JSON.stringify(report, undefined, 2)}\n`);
  return signal.aborted ? (signal.reason as number) : failed > 0 ? 1 : 0;
}

function choose(all: readonly Test[], values: Values): Test[] {
  const grid = (["threads", "blocks"] as const).flatMap((name) => {
    const value = values[name];
    return value === undefined ? [] : [`--${name}`, `${parseCount(`--${name}`, value)}`];
  });
  const pattern = toPattern(values.filter ?? "");
  const tests = all
    .filter(({ name }) => pattern.test(name))
    .map((test) => ({ ...test, flags: [...grid, ...(test.flags ?? [])] }));
  if (tests.length === 0)
    throw new UsageError(`none of the ${all.length} tests matches --filter ${values.filter}`);
  if (values.shard === undefined) return tests;
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(values.shard) ?? [];
  if (!index) throw invalid("--shard", values.shard, "a part and a count, such as 2/8");
  return shard(tests, Number(index), Number(count));
}

function toPattern(filter: string): RegExp {
  try {
    return new RegExp(filter);
  } catch {
    throw invalid("--filter", filter, "a regular expression");
  }
}

/** Opens the file now, so that a bad path does not waste a long run. Its old contents stay until there are new ones. */
function reportFile(path: string | undefined): ((contents: string) => void) | undefined {
  if (path === undefined) return undefined;
  if (path === "-") return (contents) => process.stdout.write(contents);
  mkdirSync(dirname(path), { recursive: true });
  closeSync(openSync(path, "a"));
  return (contents) => writeFileSync(path, contents);
}

function describe({ name, verdict, message = "", output, seconds, ranOn }: TestResult): string {
  const title = `${escapeText(name)} (${seconds.toFixed(2)} s on ${ranOn})`;
  if (verdict === "pass") return `${styled("green", "PASS")} ${title}\n`;
  // Tests colour their output whatever it goes to.
  const lines = (body: string) => stripVTControlCharacters(body).trimEnd().split(/\r?\n/);
  const indent = (margin: string, body: string) =>
    body
      ? lines(body)
          .map((line) => `${margin}${line.replace(/[^\t]+/g, escapeText)}\n`)
          .join("")
      : "";
  return `${styled("red", verdict.toUpperCase())} ${title}\n${indent("  ", message)}${indent("  | ", output)}`;
}

function summarize({ results, counts, seconds }: Report, total: number): string {
  const parts = [
    [counts.fail, "failed"],
    [counts.timeout, "timed out"],
    [counts.error, "could not run"],
    [total - results.length, "interrupted or not started"],
  ] as const;
  const problems = parts.filter(([count]) => count > 0).map(([count, what]) => `, ${count} ${what}`);
  const summary = `${counts.pass} of ${total} passed${problems.join("")}`;
  return `${styled(problems.length > 0 ? "red" : "green", summary)}, in ${seconds.toFixed(1)} s\n`;
}
