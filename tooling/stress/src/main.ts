import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readOptions, USAGE } from "./options.ts";
import { Rig } from "./rig.ts";
import { caps } from "./scenarios/caps.ts";
import { crowd } from "./scenarios/crowd.ts";
import { garbage } from "./scenarios/garbage.ts";
import { hangs } from "./scenarios/hangs.ts";
import { lines } from "./scenarios/lines.ts";
import { misuse } from "./scenarios/misuse.ts";
import { mutations } from "./scenarios/mutations.ts";
import { names } from "./scenarios/names.ts";
import { recovery } from "./scenarios/recovery.ts";
import { reports } from "./scenarios/reports.ts";
import { runs } from "./scenarios/runs.ts";
import { saved } from "./scenarios/saved.ts";
import { signals } from "./scenarios/signals.ts";
import { streams } from "./scenarios/streams.ts";
import { suites } from "./scenarios/suites.ts";
import { findTarget } from "./target.ts";

/** Each returns its figures. What went wrong is in the rig's `failures`, or else thrown. */
const SCENARIOS: ReadonlyMap<string, (rig: Rig) => Promise<string>> = new Map(
  Object.entries({
    runs,
    recovery,
    crowd,
    streams,
    signals,
    suites,
    hangs,
    caps,
    lines,
    names,
    reports,
    saved,
    misuse,
    garbage,
    mutations,
  }),
);
const MOST_FAILURES_SHOWN = 12;

async function main(): Promise<number> {
  const { options, chosen } = readOptions([...SCENARIOS.keys()]);
  if (options.help) {
    console.log(`${USAGE}\n\nScenarios: ${[...SCENARIOS.keys()].join(", ")}`);
    return 0;
  }
  const target = await findTarget(options);
  const scratch = mkdtempSync(join(tmpdir(), "gpu-stress-"));
  console.log(`${target.name}, seed ${options.seed}`);

  let failed = false;
  for (const [name, scenario] of SCENARIOS) {
    if (!chosen.includes(name)) continue;
    using rig = new Rig(target, options, join(scratch, name));
    const start = performance.now();
    const figures = await scenario(rig).catch((error: Error) => void rig.failures.push(error.message));
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    const { failures } = rig;
    const verdict = failures.length === 0 ? "ok  " : "FAIL";
    console.log(`${verdict} ${name.padEnd(9)} ${seconds.padStart(6)} s  ${figures ?? ""}`);
    for (const failure of failures.slice(0, MOST_FAILURES_SHOWN)) console.log(`     - ${failure}`);
    if (failures.length > MOST_FAILURES_SHOWN) console.log(`     ${failures.length} failures in all`);
    failed ||= failures.length > 0;
  }
  if (failed) console.log(`The files are kept in ${scratch}`);
  else rmSync(scratch, { recursive: true });
  return Number(failed);
}

process.exitCode = await main().catch((error: Error) => {
  console.error(`stress: ${error.message}`);
  return 125;
});
