/** The process that the scenario `runs` watches. It prints its gauges before and after, as JSON. */
import { PassThrough } from "node:stream";
import { openDevice } from "@gpu/loader";
import { ENDINGS, runEnding } from "../endings.ts";
import { readGauges } from "../gauges.ts";
import type { Target } from "../target.ts";

/** Runs in which the JIT, the allocators and the driver's pools get to their working size. */
const WARM_UP_RUNS = 100;
/** Shares no factor with the number of endings, so that each of them gets its turn. */
const OPEN_AFRESH_EVERY = 11;
/** It holds back 64 MiB of freed blocks, and uses the memory beyond them meanwhile. */
const EMULATOR_WORKING_BYTES = 80 * 2 ** 20;

const { target, runs } = JSON.parse(process.argv[2] ?? "") as { target: Target; runs: number };
const endings = Object.keys(ENDINGS).filter((name) => !target.lostAfter.includes(name));
const lent = { signal: new AbortController().signal, stdin: new PassThrough(), stderr: new PassThrough() };
using device = await openDevice({ device: target.device });

async function runMany(count: number): Promise<void> {
  for (let index = 0; index < count; index++) {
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
const before = await readGauges(device, lent);
await runMany(runs);
console.log(JSON.stringify({ endings: endings.length, before, after: await readGauges(device, lent) }));
