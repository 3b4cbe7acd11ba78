import { readFileSync, writeFileSync } from "node:fs";
import type { Child } from "../child.ts";
import { LineChecker } from "../line-checker.ts";
import type { Rig } from "../rig.ts";

/** Enough lines for the emulator to start its workers, which it does only in a long run. */
const LINES = 100_000;
const TESTS = 20;

const capsOf = (flag: string, values: readonly number[]) =>
  Object.fromEntries(
    values.map((value) => [`ulimit ${flag} ${value}`, `ulimit ${flag} ${value}; exec "$@"`]),
  );

/** In KiB. The emulator's memory alone reserves 10 GiB of addresses, and each worker more. */
const MEMORY_CAPS = capsOf("-v", [4e6, 11.3e6, 11.5e6, 12e6, 13e6, 16.7e6, 33.5e6]);
/** Node itself needs about twenty descriptors. */
const DESCRIPTOR_CAPS = capsOf("-n", [22, 24, 28, 32, 40, 64]);
const WORKERS = { "and 2 workers": 2, "and 16 workers": 16 };

/** Under a cap on memory or descriptors, a command does its work or says why it cannot. It never crashes. */
export function caps(rig: Rig): Promise<string> {
  if (!rig.target.isEmulator) return Promise.resolve("only the emulator is put under caps");
  return rig.each({
    ...rig.variants({ ...MEMORY_CAPS, ...DESCRIPTOR_CAPS }, WORKERS, printLines),
    ...rig.variants(DESCRIPTOR_CAPS, { "and a suite of 16 jobs": 16 }, runSuite),
  });
}

/** Whether the command did its work. It throws unless it did, or else named the cap. */
async function didItsWork(rig: Rig, child: Child, statuses: readonly number[]): Promise<boolean> {
  await child.ended(rig.timeLeftMs);
  if (statuses.includes(child.status as number) && !/^ {4}at /m.test(child.stderr)) return true;
  await child.expect({ status: 125, stderr: /^(gpu: .*(ulimit|too many open files).*\n)+$/ });
  return false;
}

async function printLines(rig: Rig, shell: string, workers: number): Promise<void> {
  const flags = [`--workers=${workers}`, "--blocks=64", "--threads=64"];
  const child = rig.load([...flags, rig.target.images.abuse, "lines", "0", `${LINES}`], { shell });
  if (!(await didItsWork(rig, child, [0]))) return;
  const checker = new LineChecker(0, LINES);
  checker.add(child.stdout);
  if (checker.problem) throw child.error(checker.problem);
}

async function runSuite(rig: Rig, shell: string, jobs: number): Promise<void> {
  const tests = Array.from({ length: TESTS }, (_, index) => ({
    name: `${index}`,
    image: rig.target.images.hello,
  }));
  writeFileSync(rig.path("suite.json"), JSON.stringify({ tests }));
  const child = rig.gpu("test", ["-j", `${jobs}`, "--junit", "junit.xml", "suite.json"], { shell });
  if (!(await didItsWork(rig, child, [0, 1]))) return;
  const reported = readFileSync(rig.path("junit.xml"), "utf8").match(/<testcase /g)?.length;
  if (reported !== TESTS) throw child.error(`the report has ${reported} of ${TESTS} tests`);
}
