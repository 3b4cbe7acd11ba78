import { parseArgs } from "node:util";
import { runLibgompTests } from "./libgomp.ts";
import { runOffloadTests } from "./offload.ts";

const HELP = `Usage: npm run host-suite -- offload|libgomp [flags]

Runs LLVM 19's offload/test, or GCC 12's libgomp tests, under gpu exec. The status is 1 if a test fails
for no known cause.

  --arch GPU        gfx90a for offload, and gfx906 for libgomp
  --only PATTERN    only the tests whose paths match
  --every N         only every Nth of those
  -j, --jobs N      tests at once (1)
`;
const SUITES = new Map([
  ["offload", runOffloadTests],
  ["libgomp", runLibgompTests],
]);
const LINES_SHOWN = 30;

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { arch: text, only: text, every: text, jobs: { ...text, short: "j" }, help: { type: "boolean" } },
});
const runSuite = SUITES.get(positionals[0] ?? "");
if (values.help || !runSuite) {
  console.log(HELP);
  process.exit(values.help ? 0 : 2);
}

const { arch, only = "", every = "1", jobs = "1" } = values;
const verdicts = await runSuite({ arch, only: new RegExp(only), every: Number(every), jobs: Number(jobs) });
const named = (wanted: string) => verdicts.filter(({ result }) => result === wanted);
const [passed, failed, skipped] = [named("passed"), named("failed"), named("skipped")];
for (const { name, output } of failed)
  console.log([`FAILED ${name}`, ...output.trimEnd().split("\n").slice(-LINES_SHOWN)].join("\n  "));
console.log(
  `${passed.length} passed, ${failed.length} failed, ${named("known failure").length} failed for known causes, and ${skipped.length} do not apply`,
);
process.exitCode = failed.length > 0 || passed.length === 0 ? 1 : 0;
