import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import type { Rig } from "../rig.ts";

const SIGNALS = { SIGINT: "SIGINT", SIGTERM: "SIGTERM", SIGHUP: "SIGHUP" } as const;
const JOBS = { "with one job": 1, "with two jobs": 2 };

/** A suite that is interrupted, as by a CI job's time limit, must not leave a report that looks green. */
export function suites(rig: Rig): Promise<string> {
  return rig.each(rig.variants(SIGNALS, JOBS, interrupt));
}

async function interrupt(rig: Rig, signal: NodeJS.Signals, jobs: number): Promise<void> {
  const image = rig.target.images.endings;
  const hanging = (name: string) => ({ name, image, args: ["shell", `: >${name}; exec sleep 600`] });
  const tests = [
    { name: "quick", image, args: ["return", "0"] },
    ...["first", "second", "third"].map(hanging),
  ];
  writeFileSync(rig.path("suite.json"), JSON.stringify({ tests }));
  writeFileSync(rig.path("junit.xml"), '<testsuites tests="4" failures="0" errors="0"/>');

  const child = rig.gpu("test", [
    "-j",
    `${jobs}`,
    "--junit",
    "junit.xml",
    "--json",
    "report.json",
    "suite.json",
  ]);
  await child.until("a test's start", () => existsSync(rig.path("first")), 2 * rig.options.patience * 1000);
  child.process.kill(signal);
  await child.expect({ status: 128 + constants.signals[signal] }, rig.promptlyMs);

  const junit = readFileSync(rig.path("junit.xml"), "utf8");
  if (!/<testsuites [^>]*tests="4"[^>]* errors="[34]"/.test(junit))
    throw new Error(`the JUnit file is ${junit}`);
  if (!/name="first".*run 1: shell/s.test(junit))
    throw new Error("the JUnit file lacks the running test's output");
  const { results, unfinished } = JSON.parse(readFileSync(rig.path("report.json"), "utf8"));
  if (results.length + unfinished.length !== tests.length) throw new Error("the JSON report lacks a test");
}
