import { geometricMean } from "../emulator.ts";
import { KERNELS, OURS, prepare, SOURCE, timer } from "../everyday.ts";
import { measure, medians } from "../measure.ts";
import { type Row, type Suite, timesAsLong, timesFaster } from "../suite.ts";

const OCLGRIND = ["oclgrind", "--data-races", "--num-threads", "1"];
const Target = { fasterThanOclgrind: 40, timeOfAllChecks: 25 };
/** The first checked launch also compiles the checks. Oclgrind interprets, so one launch is as good as many. */
const Launches = { checked: 5, oclgrind: 1 };

type Pair = readonly [ours: number, peer: number];

/** The targets are for the means, so a single kernel's row cannot miss one. */
const withoutTarget = (row: Row): Row => ({ ...row, target: "", met: true });

const meanOf = (pairs: readonly Pair[]): Pair => [
  geometricMean(pairs.map(([ours]) => ours)),
  geometricMean(pairs.map(([, peer]) => peer)),
];

export const suite: Suite<Awaited<ReturnType<typeof prepare>>> = {
  description:
    "everyday.cl with races and bounds against oclgrind --data-races, and with all checks against none; CPU time of a launch",
  unavailable: () =>
    measure(["oclgrind", "--version"]).then(
      () => undefined,
      () => "it needs Debian's oclgrind",
    ),
  prepare,
  async *run(bench, { images, host, checksums }) {
    // Oclgrind takes many seconds for each kernel, and does not depend on the target.
    const oclgrindTimes = new Map<string, number>();
    for (const [target, image] of images) {
      const againstOclgrind: Pair[] = [];
      const againstUnchecked: Pair[] = [];
      for (const kernel of KERNELS) {
        const workload = `${target} ${kernel.name}`;
        const checksum = checksums[kernel.name];
        const checked = (list: string) =>
          timer([...OURS, "--check", list, image], kernel, checksum, Launches.checked);
        if (bench.wants(`${workload}, races and bounds`)) {
          const [ours] = await medians(bench.runs, [checked("races,bounds")]);
          const oclgrind = timer([...OCLGRIND, host, SOURCE], kernel, checksum, Launches.oclgrind);
          const peer = oclgrindTimes.get(kernel.name) ?? (await oclgrind());
          oclgrindTimes.set(kernel.name, peer);
          againstOclgrind.push([ours, peer]);
          yield withoutTarget(timesFaster(`${workload}, races and bounds`, ours, peer, 1));
        }
        if (bench.wants(`${workload}, all checks`)) {
          const pair = await medians(bench.runs, [checked("all"), timer([...OURS, image], kernel, checksum)]);
          againstUnchecked.push(pair);
          yield withoutTarget(timesAsLong(`${workload}, all checks`, ...pair, 1));
        }
      }
      const mean = `${target} geometric mean`;
      if (againstOclgrind.length === KERNELS.length)
        yield timesFaster(`${mean}, races and bounds`, ...meanOf(againstOclgrind), Target.fasterThanOclgrind);
      if (againstUnchecked.length === KERNELS.length)
        yield timesAsLong(`${mean}, all checks`, ...meanOf(againstUnchecked), Target.timeOfAllChecks);
    }
  },
};
