import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";

const TIMEOUT_MS = 5 * 60_000;
const SAMPLE_MS = 5;

/** The `gpu` command of this checkout. */
export const GPU = [process.execPath, fileURLToPath(import.meta.resolve("@gpu/cli/dist/gpu.js"))] as const;

export interface Measurement {
  /** Of the whole process. */
  readonly ms: number;
  /** The resident set's high-water mark, if `watchMemory` was set. */
  readonly peakBytes: number;
  readonly stdout: string;
  readonly stderr: string;
}

export interface MeasureOptions {
  /** A file to read from. */
  readonly stdin?: string;
  /** A file to write to. By default the text is captured. */
  readonly stderr?: string;
  /** A file to write to, or a reader of the pipe. By default the text is captured. */
  readonly stdout?: string | ((pipe: Readable) => Promise<void>);
  readonly watchMemory?: boolean;
  readonly cwd?: string;
}

export function workloadPath(name: string): string {
  return fileURLToPath(new URL(`../workloads/${name}`, import.meta.url));
}

/** Runs a command once. It must succeed. */
export async function measure(
  command: readonly string[],
  options: MeasureOptions = {},
): Promise<Measurement> {
  const [program = "", ...args] = command;
  const open = (path: unknown, flags: string) =>
    typeof path === "string" ? openSync(path, flags) : undefined;
  const files = [open(options.stdin, "r"), open(options.stdout, "w"), open(options.stderr, "w")];
  const start = performance.now();
  const child = spawn(program, args, {
    stdio: [files[0] ?? "ignore", files[1] ?? "pipe", files[2] ?? "pipe"],
    cwd: options.cwd,
    timeout: TIMEOUT_MS,
  });
  for (const file of files) if (file !== undefined) closeSync(file);

  let peakBytes = 0;
  const sample = () => {
    peakBytes = Math.max(peakBytes, residentBytes(child.pid));
  };
  const sampler = options.watchMemory ? setInterval(sample, SAMPLE_MS) : undefined;
  const read = typeof options.stdout === "function" ? options.stdout : textOf;
  const [[status, signal], stdout, stderr] = await Promise.all([
    once(child, "close"),
    child.stdout && read(child.stdout),
    child.stderr ? textOf(child.stderr) : "",
  ]).finally(() => clearInterval(sampler));

  if (status !== 0) {
    const said = options.stderr ? readFileSync(options.stderr, "utf8") : stderr;
    throw new Error(`${command.join(" ")} ended with ${signal ?? status}:\n${said}`);
  }
  return { ms: performance.now() - start, peakBytes, stdout: stdout ?? "", stderr };
}

/** Runs the sides in turn, so that the machine's drift falls on all alike, and gives each one's median. */
export async function medians<const Sides extends readonly (() => Promise<number>)[]>(
  runs: number,
  sides: Sides,
): Promise<{ [Index in keyof Sides]: number }> {
  const samples = sides.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, side] of sides.entries()) samples[index]?.push(await side());
  }
  return samples.map(median) as { [Index in keyof Sides]: number };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number) => sorted[index] ?? Number.NaN;
  return (at((sorted.length - 1) >> 1) + at(sorted.length >> 1)) / 2;
}

async function textOf(stream: Readable): Promise<string> {
  return Buffer.concat(await stream.toArray()).toString();
}

/** Not every kernel reports the high-water mark, so the current size counts too. */
function residentBytes(pid: number | undefined): number {
  try {
    const sizes = readFileSync(`/proc/${pid}/status`, "latin1").matchAll(/^Vm(?:HWM|RSS):\s*(\d+)/gm);
    return 1024 * Math.max(0, ...[...sizes].map(([, kibibytes]) => Number(kibibytes)));
  } catch {
    return 0;
  }
}
