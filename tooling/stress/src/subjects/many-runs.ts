/** The process that the scenario `runs` watches. It prints its gauges at even intervals, as JSON. */
import { PassThrough } from "node:stream";
import { openDevice } from "@gpu/loader";
import { ENDINGS, runEnding } from "../endings.ts";
import { readGauges } from "../gauges.ts";
import type { Target } from "../target.ts";

/** Runs in which the JIT, the allocators and the driver's pools get to their working size. */
const WARM_UP_RUNS = 100;
const INTERVALS = 8;
/** Shares no factor with the number of endings, so that each of them gets its turn. */
const OPEN_AFRESH_EVERY = 11;
/** The emulator holds back 64 MiB of freed blocks, and uses the memory beyond them meanwhile. */
const EMULATOR_WORKING_BYTES = 80 * 2 ** 20;

const { target, runs, leakKiB }: { target: Target; runs: number; leakKiB: number } = JSON.parse(
  process.argv[2] ?? "",
);
const endings = Object.keys(ENDINGS).filter((name) => !target.lostAfter.includes(name));
const lent = { signal: new AbortController().signal, stdin: new PassThrough(), stderr: new PassThrough() };
using device = await openDevice({ device: target.device });

const leaked: unknown[] = [];
let index = 0;

async function runMany(count: number): Promise<void> {
  for (const end = index + count; index < end; index++) {
    if (leakKiB > 0) leaked.push(new Array((leakKiB * 1024) / 8).fill(index));
    const name = endings[index % endings.length] as string;
    const options = { ...lent, device: index % OPEN_AFRESH_EVERY ? device : target.device, slots: 4 };
    await runEnding(name, target.images, options).catch((error: Error) => {
      console.error(`run ${index}, ${name}: ${error.message}`);
      process.exit(1);
    });
  }
}

// Pages that the emulator has once used stay resident, and it takes hundreds of runs to go round them all.
if (device.info.backend === "emulator") {
  using block = device.allocate(EMULATOR_WORKING_BYTES, "host");
  device.view(block).fill(1);
}
await readGauges(device, lent);
await runMany(WARM_UP_RUNS);

// Each interval has the same mix of endings, so that the gauges are always read at the same point of the cycle.
const runsPerInterval = endings.length * Math.max(1, Math.round(runs / INTERVALS / endings.length));
const readings = [await readGauges(device, lent)];
while (readings.length <= INTERVALS) {
  await runMany(runsPerInterval);
  readings.push(await readGauges(device, lent));
}
console.log(JSON.stringify({ endings: endings.length, runsPerInterval, readings }));
