import { readFileSync, writeFileSync } from "node:fs";
import type { Rig } from "../rig.ts";

const ROUGH_ENDINGS = [
  "memory fault",
  "trap",
  "timeout",
  "cancellation in a kernel",
  "exit with waves running",
];
/** AMD's driver gives no word of a loss, so the loader waits two seconds for a sign of life. */
const AT_ONCE_MS = { cuda: 250, other: 3000 };

/** What comes after a rough ending: a run that works, or one that says at once that the device is lost. */
export function recovery(rig: Rig): Promise<string> {
  const cases = ROUGH_ENDINGS.map((ending) => [`after ${ending}`, (own: Rig) => nextRun(own, ending)]);
  return rig.each({ "gpu test carries on": suiteCarriesOn, ...Object.fromEntries(cases) });
}

async function nextRun(rig: Rig, ending: string): Promise<void> {
  const { target } = rig;
  const child = rig.subject("next-run", { ending });
  await child.expect({ status: 0 });
  const expected = target.lostAfter.includes(ending) ? "DEVICE_LOST" : "ran";
  const mostMs = AT_ONCE_MS[target.device.startsWith("cuda") ? "cuda" : "other"];
  for (const { result, ms } of JSON.parse(child.stdout) as { result: string; ms: number }[]) {
    if (result !== expected) throw new Error(`expected ${expected}, but got ${child.stdout.trim()}`);
    if (result === "DEVICE_LOST" && ms > mostMs) throw new Error(`DEVICE_LOST took ${ms} ms`);
  }
}

async function suiteCarriesOn(rig: Rig): Promise<void> {
  const image = rig.target.images.endings;
  const rough = [
    { args: ["bad-address"], status: 139 },
    { args: ["trap"], status: 132 },
    { args: ["exit", "3"], status: 3, flags: ["--blocks", "2"] },
    { args: ["loop"], timeout: 1 },
  ];
  const tests = rough
    .flatMap((test) => [test, { args: ["return", "0"] }])
    .map((test, index) => ({ ...test, image, name: `${index} ${test.args[0]}` }));
  writeFileSync(rig.path("suite.json"), JSON.stringify({ tests }));

  const child = rig.gpu("test", ["-j", "1", "--json", "report.json", "suite.json"]);
  await child.expect({ status: 1 }, tests.length * rig.options.patience * 1000);
  const { results } = JSON.parse(readFileSync(rig.path("report.json"), "utf8"));
  const verdicts = (results as { verdict: string }[]).map(({ verdict }) => verdict).join(" ");
  const expected = tests.map((test) => ("timeout" in test ? "timeout" : "pass")).join(" ");
  if (verdicts !== expected) throw child.error(`the verdicts are ${verdicts}`);
}
