/** The process that the scenario `misuse` watches. It prints what became of each wrong option, as JSON. */
import { inspect } from "node:util";
import { LoaderError, openDevice, type RunOptions, run } from "@gpu/loader";
import type { Target } from "../target.ts";

const { target }: { target: Target } = JSON.parse(process.argv[2] ?? "");
using device = await openDevice({ device: target.device });

const OPTIONS =
  `args argv0 blocks calls cwd device env files handlers heapSize kernels observer onNotice sandbox seed
  sharedBytes signal slots stackSize stderr stdin stdout threads timeoutMs workers`.split(/\s+/);

/** No option can make sense of this. */
const NEVER_RIGHT = Symbol("wrong");
/** Some options can make sense of these. Whichever takes one must still run the program as it should. */
const SOMETIMES_RIGHT = [
  null,
  true,
  -1,
  1.5,
  Number.NaN,
  2n,
  "pipe",
  [],
  [null],
  [NEVER_RIGHT],
  {},
  { length: 1 },
  new Map(),
  () => {},
];

const problems: string[] = [];
const counts = { refused: 0, accepted: 0 };

async function tryOption(name: string, value: unknown, mayBeTaken: boolean): Promise<void> {
  const option = `${name}: ${inspect(value)}`;
  try {
    const { kind, stdout, message } = await run(target.images.hello, { device, [name]: value } as RunOptions);
    counts.accepted++;
    const greeted = kind === "exit" && stdout.includes("Hello, ");
    if (!mayBeTaken) problems.push(`${option} was taken`);
    else if (!greeted && name !== "timeoutMs") problems.push(`${option} was misread: ${kind}, ${message}`);
  } catch (error) {
    counts.refused++;
    const isOurs = error instanceof LoaderError && /^(BAD_ARGUMENT|BAD_GRID|NO_DEVICE)$/.test(error.code);
    if (!isOurs) problems.push(`${option} threw ${error}`);
  }
}

for (const name of OPTIONS) {
  await tryOption(name, NEVER_RIGHT, false);
  for (const value of SOMETIMES_RIGHT) await tryOption(name, value, true);
}
console.log(JSON.stringify({ ...counts, problems }));
