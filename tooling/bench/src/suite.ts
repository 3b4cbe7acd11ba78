/** One comparison. Both sides were measured in the same run. */
export interface Row {
  readonly workload: string;
  /** Each with its unit. */
  readonly ours: string;
  readonly peer: string;
  readonly result: string;
  readonly target: string;
  readonly met: boolean;
}

export interface Bench {
  /** How often each side of a comparison runs. */
  readonly runs: number;
  /** A folder for files that need not outlast the suite. */
  readonly scratch: string;
  /** The path of an input, which `build` makes unless the assets folder has it already. */
  asset(name: string, build: (path: string) => Promise<unknown>): Promise<string>;
  /** Whether `--only` lets the workload with this label run. */
  wants(workload: string): boolean;
}

/** What each file in `suites/` exports as `suite`. */
export interface Suite<Inputs = unknown> {
  readonly description: string;
  /** Why this machine cannot run it, if it cannot. */
  unavailable?(): Promise<string | undefined>;
  /** Builds what it needs through `bench.asset`, so that it can be built on one machine and run on another. */
  prepare(bench: Bench): Promise<Inputs>;
  run(bench: Bench, inputs: Inputs): AsyncIterable<Row>;
}

export function timesFaster(workload: string, oursMs: number, peerMs: number, least: number): Row {
  const ratio = peerMs / oursMs;
  const target = least === 1 ? "no slower" : `${least}x faster`;
  return {
    ...times(workload, oursMs, peerMs),
    result: `${ratio.toFixed(2)}x faster`,
    target,
    met: ratio >= least,
  };
}

export function timesAsLong(workload: string, oursMs: number, peerMs: number, most: number): Row {
  const ratio = oursMs / peerMs;
  const target = `at most ${most}x`;
  return {
    ...times(workload, oursMs, peerMs),
    result: `${ratio.toFixed(2)}x the time`,
    target,
    met: ratio <= most,
  };
}

export function milliseconds(value: number): string {
  return `${value >= 100 ? value.toFixed(0) : value.toPrecision(3)} ms`;
}

export function mebibytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(0)} MiB`;
}

function times(workload: string, oursMs: number, peerMs: number) {
  return { workload, ours: milliseconds(oursMs), peer: milliseconds(peerMs) };
}
