/** Runs programs that may do anything at all, and holds the loader to ending each of them in good order. */
import { closeSync, mkdirSync, openSync } from "node:fs";
import type { Child } from "./child.ts";
import type { Rig } from "./rig.ts";

const TIMEOUT_SECONDS = 1;

/** `commandOf` gives the flags, the image and its arguments for a seed. Returns how the runs ended, in words. */
export async function runHostile(rig: Rig, commandOf: (rig: Rig, seed: number) => string[]): Promise<string> {
  const { cases, seed: firstSeed } = rig.options;
  const tally = new Map<string, number>();
  let slowestMs = 0;

  const runSeed = async (own: Rig, seed: number) => {
    mkdirSync(own.path("box"));
    const nowhere = openSync("/dev/null", "w");
    const flags = ["--sandbox", "box", "--timeout", `${TIMEOUT_SECONDS}`, "--heap-size", "64M", "--stats"];
    const start = performance.now();
    const child = own.load([...flags, ...commandOf(own, seed)], { stdin: "ignore", stdout: nowhere });
    closeSync(nowhere);
    await child.ended(TIMEOUT_SECONDS * 1000 + rig.promptlyMs);
    slowestMs = Math.max(slowestMs, performance.now() - start);
    const kind = endingOf(child);
    tally.set(kind, (tally.get(kind) ?? 0) + 1);
  };

  const seeds = Array.from({ length: cases }, (_, index) => firstSeed + index);
  const passed = await rig.each(
    Object.fromEntries(seeds.map((seed) => [`seed ${seed}`, (own: Rig) => runSeed(own, seed)])),
  );
  const kinds = [...tally].sort(([, a], [, b]) => b - a).map(([kind, count]) => `${count} ${kind}`);
  return `${passed}: ${kinds.join(", ")}; the slowest took ${(slowestMs / 1000).toFixed(1)} s`;
}

const EXPLAINED: Readonly<Record<number, string>> = {
  124: "timed out",
  125: "refused",
  132: "trapped",
  134: "aborted",
  139: "faulted",
};

/** A program may exit with any status. What shows that the loader outlived it is that the statistics follow. */
export function endingOf(child: Pick<Child, "process" | "status" | "stderr" | "error">): string {
  const { status = 0, stderr } = child;
  if (child.process.signalCode) throw child.error("the host crashed");
  if (/^ {4}at .*:\d+:\d+\)?$|^gpu: \w*Error\b/m.test(stderr)) throw child.error("an error was not foreseen");
  const explained = /gpu: (?!statistics for )/.test(stderr) && EXPLAINED[status];
  if (explained) return explained;
  if (/gpu: statistics for /.test(stderr)) return "exited";
  throw child.error("it ended without a word");
}
