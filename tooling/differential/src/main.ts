import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { findClang } from "@gpu/toolchain";
import { cacheFolder } from "@gpu/toolchain/build";
import { caseOf, describeCase, targetOf } from "./cases.ts";
import { check } from "./check.ts";

const USAGE = `Usage: npm run --prefix tooling/differential start -- [--llvm RELEASE] [--arch GPU] SEEDS...

Runs random C programs on the emulator and on the host. SEEDS are numbers, or ranges such as 1-1000.
A seed picks its own target unless --arch names one. The files of a program that differs are kept.`;

function seedsIn(text: string): number[] {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  if (!first) throw new Error(`"${text}" is neither a seed nor a range of them.\n${USAGE}`);
  return Array.from({ length: Number(last) - Number(first) + 1 }, (_, index) => Number(first) + index);
}

const { values, positionals } = parseArgs({
  options: { llvm: { type: "string" }, arch: { type: "string" }, help: { type: "boolean" } },
  allowPositionals: true,
});

if (values.help || positionals.length === 0) console.log(USAGE);
else {
  const clang = findClang(values.llvm ? Number(values.llvm) : undefined);
  const target = values.arch ? targetOf(values.arch) : undefined;
  const counts: Record<string, { agrees: number; differs: number; unusable: number }> = {};
  for (const testCase of positionals.flatMap(seedsIn).map((seed) => caseOf(seed, target))) {
    const folder = join(cacheFolder("differential"), `${clang.release}-${testCase.arch}-${testCase.seed}`);
    await mkdir(folder, { recursive: true });
    const verdict = await check(testCase, clang, folder);
    const label = `${testCase.arch} wave${testCase.waveSize}`;
    counts[label] ??= { agrees: 0, differs: 0, unusable: 0 };
    counts[label][verdict.kind]++;
    if (verdict.kind !== "agrees") console.log(`${describeCase(testCase)}: ${verdict.kind}: ${verdict.why}`);
    if (verdict.kind === "differs") {
      console.log(`  kept in ${folder}`);
      process.exitCode = 1;
    } else await rm(folder, { recursive: true });
  }
  console.table(counts);
}
