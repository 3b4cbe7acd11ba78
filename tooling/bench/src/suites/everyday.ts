import { geometricMean } from "../emulator.ts";
import { KERNELS, type Kernel, launch, OURS, prepare, timer } from "../everyday.ts";
import { medians } from "../measure.ts";
import { type Bench, milliseconds, type Row, type Suite, timesAsLong } from "../suite.ts";

const Most = { kernel: 20, mean: 5, timeOfTenfold: 11 };
/** Even the smaller of the two triads that are compared is too large for a CPU's caches. */
const LARGE_TRIAD = 2 ** 22;

export const suite: Suite<Awaited<ReturnType<typeof prepare>>> = {
  description: "everyday.cl on one worker of the emulator, against PoCL on one thread; CPU time of a launch",
  prepare,
  async *run(bench, { images, pocl, checksums }) {
    const hasPocl = await launch(pocl, KERNELS[0] as Kernel, 1).then(
      () => true,
      () => false,
    );

    for (const [target, image] of images) {
      if (bench.wants(`${target} ten times the elements`)) yield await tenfold(bench, target, image);
      const rows: (readonly [ours: number, peer: number])[] = [];
      for (const kernel of KERNELS.filter(({ name }) => bench.wants(`${target} ${name}`))) {
        const workload = `${target} ${kernel.name}`;
        const ours = timer([...OURS, image], kernel, checksums[kernel.name]);
        if (hasPocl) {
          const row = await medians(bench.runs, [ours, timer(pocl, kernel, checksums[kernel.name])]);
          rows.push(row);
          yield timesAsLong(workload, ...row, Most.kernel);
        } else {
          yield withoutPeer(workload, ...(await medians(bench.runs, [ours])));
        }
      }
      if (rows.length < KERNELS.length) continue;
      const mean = (side: 0 | 1) => geometricMean(rows.map((row) => row[side]));
      yield timesAsLong(`${target} geometric mean`, mean(0), mean(1), Most.mean);
    }
  },
};

async function tenfold(bench: Bench, target: string, image: string): Promise<Row> {
  const time = (threads: number) => async () =>
    (await launch([...OURS, image], { name: "triad", shape: [String(threads), "1", "256", "1"] }, 5)).ms;
  const [few, many] = await medians(bench.runs, [time(LARGE_TRIAD), time(10 * LARGE_TRIAD)]);
  return timesAsLong(`${target} ten times the elements`, many, few, Most.timeOfTenfold);
}

function withoutPeer(workload: string, ms: number): Row {
  const target = "the checksum of PoCL";
  return {
    workload,
    ours: milliseconds(ms),
    peer: "PoCL does not run here",
    result: "equal",
    target,
    met: true,
  };
}
