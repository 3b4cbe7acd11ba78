import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";

export const USAGE = `Usage: npm run stress -- [flags] [SCENARIO...]

  --device NAME[:N]   emulator (the default), cuda or hsa
  --rocr RELEASE      hsa, on that release of AMD's runtime and the driver stand-in
  --runs N            runs in one process (1000)
  --processes N       processes at once (64)
  --lines N           printed lines (10000000)
  --cases N           garbage clients, and mutated images (500 of each)
  --variants N        cases drawn from each table of variants (all)
  --quick             smaller sizes: 100, 12, 200000, 20 and 4
  --leak KIB          leak this much in each run, to see the scenario runs fail
  --seed N            the first seed (1)
  --jobs N            cases at once (one for each core, up to 8)
  --patience SECONDS  the longest wait for one small step (30); a third of it is allowed after a signal
  --limit SECONDS     the longest that a scenario may take (1800)

For a real GPU the images are built with clang 19, unless $GPU_TEST_IMAGES/ARCH has them.`;

const FULL_SIZES = { runs: 1000, processes: 64, lines: 10_000_000, cases: 500, variants: Infinity };
const QUICK_SIZES = { runs: 100, processes: 12, lines: 200_000, cases: 20, variants: 4 };
const OTHER_NUMBERS = {
  seed: 1,
  jobs: Math.min(availableParallelism(), 8),
  patience: 30,
  limit: 1800,
  leak: 0,
};

type Numbers = typeof FULL_SIZES & typeof OTHER_NUMBERS;

export interface Options extends Readonly<Numbers> {
  readonly device: string;
  readonly rocr: string | undefined;
  readonly help: boolean;
}

export function readOptions(scenarios: readonly string[]): { options: Options; chosen: readonly string[] } {
  const [text, flag] = [{ type: "string" }, { type: "boolean", default: false }] as const;
  const numeric = Object.keys({ ...FULL_SIZES, ...OTHER_NUMBERS }) as (keyof Numbers)[];
  const numberFlags = Object.fromEntries(numeric.map((name) => [name, text]));
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ...(numberFlags as Record<keyof Numbers, typeof text>),
      ...{ device: text, rocr: text, quick: flag, help: flag },
    },
  });

  const numbers: Numbers = { ...(values.quick ? QUICK_SIZES : FULL_SIZES), ...OTHER_NUMBERS };
  for (const name of numeric) {
    const given = values[name];
    if (given === undefined) continue;
    if (!/^[1-9]\d{0,8}$/.test(given)) throw new Error(`--${name} takes a count, not "${given}"`);
    numbers[name] = Number(given);
  }
  const unknown = positionals.find((name) => !scenarios.includes(name));
  if (unknown) throw new Error(`there is no scenario "${unknown}"; choose from ${scenarios.join(", ")}`);

  const { rocr, device = rocr ? "hsa" : "emulator", help } = values;
  return {
    options: { ...numbers, device, rocr, help },
    chosen: positionals.length > 0 ? positionals : scenarios,
  };
}
