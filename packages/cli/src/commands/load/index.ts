import { type ImageSource, inherit, type Outcome, run } from "@gpu/loader";
import manifest from "../../../package.json" with { type: "json" };
import { report, UsageError, writeNow } from "../../report.ts";
import { type LoadFlags, parseLoadFlags } from "./flags.ts";
import { HELP } from "./help.ts";
import { KernelArguments } from "./kernel-arguments.ts";
import { exactArguments, programEnvironment } from "./process-text.ts";
import { openReports } from "./reports.ts";

const SIGNAL_STATUSES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

export async function main(args: string[]): Promise<number> {
  const { flags, rest } = parseLoadFlags(args);
  if (flags.help || flags.version) {
    writeNow(1, flags.help ? HELP : `gpu ${manifest.version}\n`);
    return 0;
  }
  const [path] = rest;
  if (path === undefined) throw new UsageError("no image to run; see gpu load --help");
  return loadProgram(path === "-" ? process.stdin : path, rest, flags);
}

/** Runs a program on this process's stdio, and returns the exit status. `argv` starts with the program's name. */
export async function loadProgram(
  image: ImageSource,
  argv: readonly string[],
  flags: LoadFlags,
): Promise<number> {
  const kernelArguments = new KernelArguments();
  const kernels = flags.kernels.map(({ name, args }) => ({
    name,
    args: args.map((arg) => kernelArguments.parse(arg)),
  }));
  const [argv0, ...args] = exactArguments(argv);
  using reports = await openReports(flags);
  const signal = abortOnSignals();
  const env = programEnvironment(flags.env, flags.sandbox === undefined);
  // One kernel runs at a time, and NVIDIA's driver starts a third faster with one work queue than with its usual eight.
  process.env.CUDA_DEVICE_MAX_CONNECTIONS ??= "1";

  const outcome = await run(image, {
    argv0,
    args,
    env,
    stdin: inherit,
    stdout: inherit,
    stderr: inherit,
    kernels,
    blocks: flags.blocks,
    threads: flags.threads,
    device: flags.device,
    workers: flags.workers,
    seed: flags.seed,
    stackSize: flags.stackSize,
    heapSize: flags.heapSize,
    sandbox: flags.sandbox,
    slots: flags.noParallelism ? 1 : flags.slots,
    timeoutMs: flags.timeoutSeconds ? flags.timeoutSeconds * 1000 : undefined,
    signal,
    observer: reports.observer,
    onNotice: report,
  });
  if (outcome.status === 0) kernelArguments.writeOutputs();
  return conclude(outcome, signal);
}

function conclude({ kind, status, message }: Outcome, signal: AbortSignal): number {
  // A closed pipe is how `| head` ends a program, which is no news.
  if (message && kind !== "pipe-closed") report(message);
  return kind === "cancelled" ? (signal.reason as number) : status;
}

/** The signal's reason is the exit status. A second signal does not wait for the output. */
export function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const [name, status] of Object.entries(SIGNAL_STATUSES)) {
    process.on(name, () => (controller.signal.aborted ? process.exit(status) : controller.abort(status)));
  }
  return controller.signal;
}
