import { FINDINGS_STATUS } from "@gpu/check/report";
import { type ImageSource, inherit, LoaderError, type Outcome, run } from "@gpu/loader";
import { withFlagNames } from "@gpu/testing/flags";
import { parseExecFlags, refuseHostFlags } from "../../flags/exec.ts";
import type { LoadFlags } from "../../flags/load.ts";
import { print } from "../../output/streams.ts";
import { exactArguments, programEnvironment, refuseUndecodable } from "../../process-text.ts";
import { report, reportError, UsageError } from "../../report.ts";
import { abortOnSignals, signalStatus } from "../../signals.ts";
import { startTimeout } from "../../waiting.ts";
import { HELP, VERSION } from "./help.ts";
import { openChecks, openMeasurements, openReports } from "./reports.ts";
import { elfKindOf } from "./sniff.ts";

const STDIN = 0;

export async function main(args: string[]): Promise<number> {
  const { flags, rest } = parseExecFlags(args, "load");
  if (flags.help || flags.version) {
    await print(flags.help ? HELP : VERSION);
    return 0;
  }
  const [path] = exactArguments(rest);
  if (path === undefined) throw new UsageError("no image to run; see gpu load --help");
  // With --kernel, a host file is a container of images.
  if (typeof path === "string" && path !== "-" && flags.kernels.length === 0 && elfKindOf(path) === "host") {
    const status = await (await import("../exec/routing.ts")).runIfHostProgram(rest, flags);
    if (status !== undefined) return status;
  }
  refuseHostFlags(flags);
  if (typeof path === "string") return loadProgram(path === "-" ? process.stdin : path, rest, flags);
  // The library takes a path as a string, and this one is not UTF-8.
  const { readWhole } = await import("./read-whole.ts");
  return loadProgram(await readWhole(path), rest, flags);
}

/** Runs a program on this process's stdio, and returns the exit status. `argv` starts with the program's name. */
export async function loadProgram(
  image: ImageSource,
  argv: readonly string[],
  flags: LoadFlags,
): Promise<number> {
  refuseUndecodable([
    flags.trace ?? "",
    flags.sandbox ?? "",
    ...flags.kernelArguments.map(({ text }) => text),
  ]);
  const signal = abortOnSignals();
  if (flags.timeoutSeconds) startTimeout(flags.timeoutSeconds);

  const inputs = [STDIN, ...argv];
  const kernelArguments =
    flags.kernels.length > 0
      ? new (await import("./kernel-arguments.ts")).KernelArguments(inputs)
      : undefined;
  const kernels = await kernelArguments?.parse(flags);
  const reports = await openReports(flags, kernelArguments?.inputs ?? inputs);
  const checks = await openChecks(flags, kernelArguments?.inputs ?? inputs);
  const measurements = await openMeasurements(flags, kernelArguments?.inputs ?? inputs);
  const [argv0, ...args] = exactArguments(argv);
  const env = programEnvironment(flags.env, flags.sandbox === undefined);

  let status: number;
  try {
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
      ...checks?.options,
      ...measurements?.options,
      sharedBytes: flags.sharedBytes,
      stackSize: flags.stackSize,
      heapSize: flags.heapSize,
      sandbox: flags.sandbox,
      slots: flags.noParallelism ? 1 : flags.slots,
      timeoutMs: flags.timeoutSeconds ? flags.timeoutSeconds * 1000 : undefined,
      signal,
      observer: reports.observer,
      exclusive: true,
      onNotice: (notice) => report(withFlagNames(notice)),
    }).catch(outcomeOf);
    if (outcome.findings) await checks?.write(outcome.findings);
    if (hasFinished(outcome)) await kernelArguments?.writeOutputs();
    status = conclude(outcome);
    await measurements?.write(outcome);
  } catch (error) {
    // The reports tell of a run that failed too, but the failure is what the command ends with.
    if (error instanceof LoaderError && error.findings)
      await checks?.write(error.findings, false).catch(reportError);
    await reports.finish().catch(reportError);
    throw error;
  }
  await reports.finish();
  return status;
}

/** A mistake of the program's, such as a bad `free`, is an error to the library and an ending to the command. */
function outcomeOf(error: unknown): Outcome {
  if (error instanceof LoaderError && error.outcome) return error.outcome;
  throw error;
}

/** Findings do not keep a kernel's output files from being written. */
function hasFinished({ kind, status, findings = [] }: Outcome): boolean {
  return status === 0 || (kind === "exit" && status === FINDINGS_STATUS && findings.length > 0);
}

function conclude({ kind, status, message }: Outcome): number {
  // A closed pipe is how `| head` ends a program, which is no news.
  if (message && kind !== "pipe-closed") report(withFlagNames(message));
  return kind === "cancelled" ? (signalStatus() ?? status) : status;
}
