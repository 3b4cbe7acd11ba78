import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { MANIFEST_NAME, type Report, readManifest, runTests, type Test } from "@gpu/testing";
import { findClang, type Progress } from "@gpu/toolchain";
import { cacheFolder } from "@gpu/toolchain/build";
import type { BuildOptions } from "./build-tests.ts";
import { compare } from "./compare.ts";
import { updateGapsPage } from "./gaps.ts";
import { buildLibcxxTests } from "./libcxx-suite.ts";
import { buildPeer } from "./peers.ts";
import { buildProjects } from "./project-build.ts";
import { select } from "./selection.ts";
import { buildSuite, exportSuite, suiteFolder } from "./suite.ts";

const HELP = `Usage: npm run conformance -- run [SELECTOR...]     build LLVM's libc tests, or take them from the cache, and run them
       npm run conformance -- build [SELECTOR...]   only build them
       npm run conformance -- peer                  build LLVM's own NVIDIA loader, and print its path
       npm run conformance -- libcxx [SELECTOR...]  build and run libc++'s tests
       npm run conformance -- projects [NAME...]    build and run real programs from Debian's sources
       npm run conformance -- gaps                  write this release's part of the page of what the libc lacks

A selector is all (the default), every:N, or a part of a name such as integration, stdio or strlen_test.
A name is all (the default), a project such as cjson, or one of its programs, such as cjson.parse_number.

Which tests
  --llvm RELEASE       19 or 22 (19)
  --arch GPU           (gfx1030)
  --wave64             on RDNA
  -O LEVEL             for libcxx and projects (0 and 2)
  --export DIR         also copy them to a folder that runs anywhere, with no build tools
  --suite DIR          take them from such a folder

How to run them
  --device NAME        as for gpu test
  --loader COMMAND     start this loader for each test instead
  --against COMMAND    run them under this loader too, and fail only if it passes one that ours does not
  -j, --jobs N         tests at once
  --timeout SECONDS    for each test (300)
  --max-blocks N       run the stress tests on no more blocks than this
`;

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    llvm: { ...text, default: "19" },
    arch: { ...text, default: "gfx1030" },
    wave64: { type: "boolean" },
    optimize: { ...text, short: "O" },
    export: text,
    suite: text,
    device: text,
    loader: text,
    against: text,
    jobs: { ...text, short: "j" },
    timeout: { ...text, default: "300" },
    "max-blocks": text,
    help: { type: "boolean" },
  },
});

let lastProgress = "";
function onProgress({ step, count }: Progress): void {
  const line = count ? `${step}: ${Math.floor((10 * count.done) / count.total) * 10}%` : step;
  if (line !== lastProgress) console.error(line);
  lastProgress = line;
}

function onCrash(name: string, reason: string): void {
  console.log(`Left out, since LLVM crashes on it: ${name}: ${reason}`);
}

async function gather(selectors: readonly string[]): Promise<Test[]> {
  const id = { release: Number(values.llvm), arch: values.arch, wave64: values.wave64 };
  const folder = values.suite ?? suiteFolder(id);
  const tests = values.suite
    ? select(await readManifest(join(folder, MANIFEST_NAME)), selectors)
    : await buildSuite(id, selectors, { onProgress, onCrash });
  if (values.export) await exportSuite(tests, folder, values.export);
  console.log(`${tests.length} tests in ${values.export ?? folder}`);
  return tests;
}

function buildOptions(suite: string, defaultLevel: string): BuildOptions {
  const { arch, wave64, optimize = defaultLevel } = values;
  const clang = findClang(Number(values.llvm));
  const output = cacheFolder("conformance", `${suite}-${clang.version}-${arch}`);
  mkdirSync(output, { recursive: true });
  const waveSize = wave64 ? 64 : undefined;
  return { arch, waveSize, clang, output, optimization: `-O${optimize}`, updateLibc: true, onProgress };
}

function narrowed(test: Test): Test {
  const most = Number(values["max-blocks"] ?? Infinity);
  const flags = test.flags?.map((word, index, all) =>
    all[index - 1] === "--blocks" && Number(word) > most ? `${most}` : word,
  );
  return { ...test, flags };
}

async function runUnder(
  loader: string | undefined,
  tests: readonly Test[],
  signal: AbortSignal,
): Promise<Report> {
  const report = await runTests(tests, {
    loader: loader?.trim().split(/\s+/),
    device: values.device,
    jobs: values.jobs === undefined ? undefined : Number(values.jobs),
    timeout: Number(values.timeout),
    signal,
    onResult({ name, verdict, message, output }) {
      if (verdict !== "pass")
        console.log(`${verdict} ${name}: ${message}\n${output.split("\n").slice(-12).join("\n")}`);
    },
  });
  signal.throwIfAborted();
  console.log(
    `${loader ?? "gpu test"}: ${report.counts.pass} of ${tests.length} passed, in ${report.seconds.toFixed(1)} s`,
  );
  return report;
}

async function passes(tests: readonly Test[]): Promise<boolean> {
  const interrupt = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort());
  const ours = await runUnder(values.loader, tests, interrupt.signal);
  if (!values.against) return ours.counts.pass === tests.length;

  const { both, onlyOurs, onlyPeer, neither } = compare(
    ours,
    await runUnder(values.against, tests, interrupt.signal),
  );
  console.log(`Passed under both: ${both.length}`);
  for (const [title, names] of [
    ["ours alone", onlyOurs],
    ["the peer alone", onlyPeer],
    ["neither", neither],
  ] as const) {
    console.log([`Passed under ${title}: ${names.length}`, ...names].join("\n  "));
  }
  // A peer that passes nothing proves nothing.
  return onlyPeer.length === 0 && both.length > 0;
}

async function judge(tests: readonly Test[]): Promise<void> {
  process.exitCode = (await passes(tests)) ? 0 : 1;
}

const [verb, ...given] = positionals;
const selectors = given.length > 0 ? given : ["all"];
try {
  if (values.help) console.log(HELP);
  else if (verb === "peer") console.log(await buildPeer(Number(values.llvm), { onProgress }));
  else if (verb === "build") await gather(selectors);
  else if (verb === "run") await judge((await gather(selectors)).map(narrowed));
  else if (verb === "libcxx") await judge(await buildLibcxxTests(selectors, buildOptions(verb, "0")));
  else if (verb === "projects") await judge(await buildProjects(selectors, buildOptions(verb, "2")));
  else if (verb === "gaps") await updateGapsPage(findClang(Number(values.llvm)), { onProgress });
  else throw new Error(HELP);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
