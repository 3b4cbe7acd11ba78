/** Runs programs that may do anything at all, and holds the loader to ending each of them in good order. */
import { closeSync, mkdirSync, openSync } from "node:fs";
import type { LoaderErrorCode } from "@gpu/loader";
import type { Child } from "./child.ts";
import type { Rig } from "./rig.ts";

export interface HostileRun {
  readonly image: string;
  readonly args: readonly string[];
  readonly threads?: number;
  readonly blocks?: number;
}

const LIMITS = { sandbox: "box", heapSize: 64 << 20 };

/** With fewer cases than this, chance alone could give them all one ending. */
const CASES_FOR_A_MIX = 20;

/** `runOf` gives the run for a seed. Returns how the runs ended, in words. */
export async function runHostile(rig: Rig, runOf: (rig: Rig, seed: number) => HostileRun): Promise<string> {
  const { cases, seed: firstSeed } = rig.options;
  const timeoutMs = await chooseTimeout(rig);
  const tally = new Map<string, number>();
  const runSeed = async (own: Rig, seed: number) => {
    const ending = await endingOfRun(own, runOf(own, seed), timeoutMs);
    tally.set(ending, (tally.get(ending) ?? 0) + 1);
  };

  const seeds = Array.from({ length: cases }, (_, index) => firstSeed + index);
  const passed = await rig.each(
    Object.fromEntries(seeds.map((seed) => [`seed ${seed}`, (own: Rig) => runSeed(own, seed)])),
  );
  if (cases >= CASES_FOR_A_MIX) rig.failures.push(...gapsInMix([...tally.keys()]));
  const kinds = [...tally].sort(([, a], [, b]) => b - a).map(([kind, count]) => `${count} ${kind}`);
  return `${passed}: ${kinds.join(", ")}`;
}

/** A timeout that ran out during the start-up would test nothing, so it follows from how long a sound program takes. */
async function chooseTimeout(rig: Rig): Promise<number> {
  const start = performance.now();
  await rig.load([rig.target.images.hello]).expect({ status: 0 });
  return Math.round(1000 + 2 * (performance.now() - start));
}

/** The command prints no error's code, so a run that it refuses is made again through the library. */
async function endingOfRun(rig: Rig, run: HostileRun, timeoutMs: number): Promise<string> {
  const { image, args, threads = 1, blocks = 1 } = run;
  const { sandbox, heapSize } = LIMITS;
  const values = { sandbox, timeout: timeoutMs / 1000, "heap-size": heapSize, threads, blocks };
  const flags = Object.entries(values).map(([name, value]) => `--${name}=${value}`);
  mkdirSync(rig.path(sandbox));
  const nowhere = openSync("/dev/null", "w");
  const child = rig.load([...flags, "--stats", image, ...args], { stdin: "ignore", stdout: nowhere });
  closeSync(nowhere);
  await child.ended(timeoutMs + rig.promptlyMs);
  const ending = endingOf(child);
  if (ending !== "refused") return ending;

  const options = { args, threads, blocks, ...LIMITS, timeoutMs: 2 * timeoutMs };
  const again = rig.subject("refused-run", { image, options });
  await again.expect({ status: 0 });
  return refusalOf(JSON.parse(again.stdout));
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
  const hasStack = /^ {4}at .*(file:|node:|\.js).*:\d+:\d+\)?$|^gpu: \w*Error\b/m.test(stderr);
  if (hasStack) throw child.error("an error was not foreseen");
  if (status === 125 && stderr.includes("--help")) throw child.error("the command line was refused");
  const explained = /gpu: (?!statistics for )/.test(stderr) && EXPLAINED[status];
  if (explained) return explained;
  if (/gpu: statistics for /.test(stderr)) return "exited";
  throw child.error("it ended without a word");
}

/** An error that the library threw, or one of its causes. */
export interface Thrown {
  readonly name: string;
  readonly code?: string | undefined;
  readonly message: string;
}

/** The codes that a bad program or image can deserve. The others blame the caller or the machine. */
const DESERVED: readonly string[] = [
  "BAD_GRID",
  "BAD_IMAGE",
  "DEVICE_LOST",
  "DRIVER_FAILURE",
  "NO_KERNEL",
  "NOT_EMULATED",
  "OUT_OF_MEMORY",
  "PROTOCOL",
  "WRONG_TARGET",
] satisfies LoaderErrorCode[];

const OWN_ERRORS = ["CodeObjectError", "CudaError", "EmulatorError", "HsaError", "LoaderError", "RpcError"];

/** A program whose lanes race may end in another way the second time. */
const NOT_REPEATED = "refused only once";

/** Names a refusal by its code, given the error and its causes. It throws unless they are all our own. */
export function refusalOf(errors: readonly Thrown[]): string {
  const [error] = errors;
  if (!error) return NOT_REPEATED;
  const foreign = errors.find(({ name }) => !OWN_ERRORS.includes(name));
  if (foreign) throw new Error(`${foreign.name} is not one of our errors: ${foreign.message}`);
  if (error.name !== "LoaderError" || !DESERVED.includes(error.code ?? "")) {
    throw new Error(`${error.code} is no answer to a bad program: ${error.message}`);
  }
  return `refused with ${error.code}`;
}

/** Runs that all end in one way have tested little, and may not have run at all. */
export function gapsInMix(endings: readonly string[]): string[] {
  return [
    ...(endings.some((ending) => ending.startsWith("refused with"))
      ? []
      : ["no run was refused with a code"]),
    ...(endings.some((ending) => !ending.startsWith("refused")) ? [] : ["every run was refused"]),
  ];
}
