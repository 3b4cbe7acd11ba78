/** Ways for a run to end, through the library. */
import { deepStrictEqual } from "node:assert";
import { PassThrough } from "node:stream";
import { type RunOptions, run } from "@gpu/loader";
import type { Images } from "./target.ts";

export interface Ending {
  readonly status: number;
  /** What it has printed by then, if that is certain. */
  readonly stdout?: string;
  readonly image?: keyof Images;
  options(shared: RunOptions): RunOptions;
}

const mode = (status: number, args: readonly string[], more?: () => RunOptions): Ending => ({
  status,
  stdout: `run 1: ${args[0]}\n`,
  options: () => ({ args, ...more?.() }),
});

/** Cancels the run when it reports `event`. */
function cancelledOn(event: "onKernel" | "onHostCall"): RunOptions {
  const controller = new AbortController();
  return { signal: controller.signal, observer: { [event]: () => controller.abort() } };
}

export const ENDINGS: Readonly<Record<string, Ending>> = {
  return: mode(7, ["return", "7"], () => ({ threads: 40 })),
  exit: mode(9, ["exit", "9"]),
  abort: mode(134, ["abort"]),
  "unfreed memory": { status: 0, image: "leaky", stdout: "", options: () => ({}) },
  "unclosed file": { status: 0, image: "abuse", options: () => ({ args: ["rows", "3", "ledger"] }) },
  "cancellation before the start": {
    status: 130,
    stdout: "",
    options: () => ({ signal: AbortSignal.abort() }),
  },
  "cancellation between kernels": { status: 130, stdout: "", options: () => cancelledOn("onKernel") },
  "cancellation in a kernel": mode(130, ["loop"], () => cancelledOn("onHostCall")),
  "exit with waves running": mode(3, ["exit", "3"], () => ({ blocks: 2 })),
  timeout: {
    status: 124,
    image: "abuse",
    options: ({ timeoutMs = 100 }) => ({ args: ["cat"], stdin: new PassThrough(), timeoutMs }),
  },
  trap: mode(132, ["trap"]),
  "memory fault": mode(139, ["bad-address"]),
};

/** Throws unless the run ends as it should. */
export async function runEnding(name: string, images: Images, shared: RunOptions): Promise<void> {
  const { status, stdout, image = "endings", options } = ENDINGS[name] as Ending;
  const result = await run(images[image], { ...shared, ...options(shared) });
  deepStrictEqual(
    [result.status, stdout && result.stdout.toString()],
    [status, stdout],
    `${name} gave status ${result.status} (${result.message}) and printed "${result.stdout}"`,
  );
}
