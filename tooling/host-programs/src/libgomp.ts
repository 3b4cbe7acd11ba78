/** Runs the C tests of GCC's OpenMP and OpenACC runtime that offload, and that pass by exiting with 0. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runTool } from "@gpu/toolchain/build";
import { buildProgram } from "./clients.ts";
import { gccSource } from "./sources.ts";
import { GPU, type SuiteOptions, select, type Verdict } from "./suite.ts";

const OPENACC = "libgomp.oacc-c-c++-common";
const FOLDERS = ["libgomp.c", "libgomp.c-c++-common", OPENACC];
const OPENACC_FLAGS = ["-DACC_DEVICE_TYPE_radeon=1", "-DACC_MEM_SHARED=0"];
/** DejaGnu's directives for a test that runs only somewhere, should fail, or needs more than its own file. */
const NEEDS_DEJAGNU =
  /dg-(do (?!run *\})|skip-if|shouldfail|xfail|require(?!-effective-target offload_device)|set-target-env|additional-sources)/;
const TEST_SECONDS = 120;

/** docs/results/host-programs.md gives the cause of each. */
const KNOWN_FAILURES = [
  "libgomp.c-c++-common/teams-2.c",
  `${OPENACC}/data-2-lib.c`,
  `${OPENACC}/data-2.c`,
  `${OPENACC}/data-3.c`,
  `${OPENACC}/deep-copy-10.c`,
  `${OPENACC}/static-variable-1.c`,
];

async function runOne(folder: string, name: string, { arch }: SuiteOptions): Promise<Verdict> {
  const path = join(folder, name);
  const source = readFileSync(path, "utf8");
  if (NEEDS_DEJAGNU.test(source)) return { name, result: "skipped", output: "" };
  const isOpenAcc = name.startsWith(OPENACC);
  // Options with a selector after them are for other machines.
  const own = Array.from(source.matchAll(/dg-(?:additional-)?options "([^"]*)" *\}/g), ([, words = ""]) =>
    words.split(" "),
  );
  const flags = [
    "-w",
    // Debian's linker would drop libgomp from a program in which only GCC's generated code calls it.
    "-Wl,--no-as-needed",
    `-I${join(folder, "../../include")}`,
    ...(isOpenAcc ? OPENACC_FLAGS : []),
    ...own.flat().filter(Boolean),
  ];
  try {
    const program = await buildProgram(isOpenAcc ? "gcc-12-openacc" : "gcc-12", path, { arch, flags });
    const [node, gpu] = GPU;
    return {
      name,
      result: "passed",
      output: await runTool(node, [gpu, "exec", `--timeout=${TEST_SECONDS}`, program]),
    };
  } catch (error) {
    const result = KNOWN_FAILURES.includes(name) ? "known failure" : "failed";
    return { name, result, output: (error as Error).message };
  }
}

export async function runLibgompTests(options: SuiteOptions = {}): Promise<Verdict[]> {
  const folder = join(await gccSource(), "libgomp/testsuite");
  const offloads = (name: string) =>
    /# *pragma +(omp +target|acc )/.test(readFileSync(join(folder, name), "utf8"));
  const all = FOLDERS.flatMap((part) => readdirSync(join(folder, part)).map((file) => join(part, file)));
  const waiting = select(
    all.filter((name) => name.endsWith(".c") && offloads(name)),
    options,
  ).values();
  const verdicts: Verdict[] = [];
  const work = async () => {
    for (const name of waiting) verdicts.push(await runOne(folder, name, options));
  };
  await Promise.all(Array.from({ length: options.jobs ?? 1 }, work));
  return verdicts;
}
