import { fileURLToPath } from "node:url";
import type { Gauges } from "../gauges.ts";
import type { Rig } from "../rig.ts";

const SUBJECT = fileURLToPath(new URL("../subjects/many-runs.js", import.meta.url));

/** The growth that noise explains, whatever the number of runs. The other gauges may not grow at all. */
const SLACK: Partial<Gauges> = { residentKiB: 32 * 1024, heapKiB: 4 * 1024, deviceKiB: 64 };
/**
 * Two habits of V8 look like growth. It enlarges its young generation in steps, and with lazy compilation it holds on
 * to part of each WebAssembly module for two minutes.
 */
const NODE_FLAGS = ["--expose-gc", "--max-semi-space-size=2", "--no-wasm-lazy-compilation"];

/** Many runs in one process, with every ending that leaves it the device. */
export async function runs(rig: Rig): Promise<string> {
  const { target, options } = rig;
  const child = rig.node([...NODE_FLAGS, SUBJECT, JSON.stringify({ target, runs: options.runs })]);
  await child.expect({ status: 0 }, rig.timeLeftMs);
  const { endings, before, after } = JSON.parse(child.stdout);
  rig.failures.push(...growthBetween(before, after));
  const levels = Object.keys(before).map((name) => `${name} ${before[name]}>${after[name]}`);
  return `${options.runs} runs with ${endings} endings: ${levels.join(", ")}`;
}

export function growthBetween(before: Gauges, after: Gauges): string[] {
  return (Object.keys(before) as (keyof Gauges)[])
    .filter((name) => !(after[name] <= before[name] + (SLACK[name] ?? 0)))
    .map((name) => `${name} grew by ${after[name] - before[name]}`);
}
