import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "@gpu-tooling/differential";
import { LineChecker } from "../line-checker.ts";
import type { Rig } from "../rig.ts";

const LINES_EACH = 2000;
const LATEST_KILL_MS = 3000;

/** Many processes at once, in the queue that users get. A quarter are killed: in their kernel, or whenever. */
export async function crowd(rig: Rig): Promise<string> {
  const { processes, seed } = rig.options;
  const random = new Random(seed);
  const cases = Array.from({ length: processes }, (_, index) => {
    const delay = index % 8 === 1 ? undefined : random.below(LATEST_KILL_MS);
    return index % 4 === 1
      ? [`victim ${index}`, (own: Rig) => beKilled(own, delay)]
      : [`survivor ${index}`, (own: Rig) => finish(own, index * LINES_EACH)];
  });
  const victims = cases.filter(([name]) => `${name}`.startsWith("victim")).length;
  return `${await rig.each(Object.fromEntries(cases), processes)} at once, ${victims} of them killed`;
}

async function finish(rig: Rig, first: number): Promise<void> {
  const grid = ["--blocks", "2", "--threads", "64"];
  const child = rig.gpu("load", [...grid, rig.target.images.abuse, "lines", `${first}`, `${LINES_EACH}`]);
  await child.expect({ status: 0, stderr: /^(gpu: waiting for .*\n)?$/ }, rig.timeLeftMs);
  const checker = new LineChecker(first, LINES_EACH);
  checker.add(child.stdout);
  if (checker.problem) throw new Error(checker.problem);
}

/** It never ends by itself, so the others get its slot only if a kill frees that. */
async function beKilled(rig: Rig, afterMs: number | undefined): Promise<void> {
  const child = rig.gpu("load", [rig.target.images.abuse], { env: { STALL: "main" } });
  if (afterMs === undefined) await child.until("its kernel", () => child.stdout !== "", rig.timeLeftMs);
  else await sleep(afterMs);
  child.kill();
  await child.expect({ status: 137 });
}
