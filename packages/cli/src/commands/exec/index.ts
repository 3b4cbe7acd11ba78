import { summarizeFindings } from "@gpu/check/report";
import { escapeText } from "@gpu/codeobject";
import { type ExecResult, exec, variablesForGpu } from "@gpu/virtual-hsa";
import { type ExecFlags, parseExecFlags, refuseImageFlags } from "../../flags/exec.ts";
import { print } from "../../output/streams.ts";
import { refuseUndecodable } from "../../process-text.ts";
import { report, UsageError } from "../../report.ts";
import { isUnderNohup } from "../../signals.ts";
import { openChecks, openMeasurements } from "../load/reports.ts";
import { HELP } from "./help.ts";
import { refuseOtherCommandsFile } from "./other-commands.ts";
import { dieOf, forwardSignals, inheritedDescriptors } from "./pass-through.ts";
import { nameOf, reportOn } from "./reports.ts";
import { wasMeantToUseGpu } from "./unused.ts";

export async function main(args: string[]): Promise<number> {
  const { flags, rest } = parseExecFlags(args, "exec");
  if (flags.help || flags.version) {
    await print(flags.help ? HELP : (await import("../load/help.ts")).VERSION);
    return 0;
  }
  const descriptors = inheritedDescriptors();
  if (flags.device !== undefined) await (await import("./device.ts")).demandEmulator(flags.device);
  await refuseOtherCommandsFile(rest[0] ?? "");
  return execProgram(rest, flags, descriptors);
}

/**
 * Runs a host command on this process's stdio and `descriptors`, and returns the exit status. With `realGpu` it gets
 * that device of the machine's own runtime, and otherwise the emulator.
 */
export async function execProgram(
  argv: readonly string[],
  flags: ExecFlags,
  descriptors: readonly number[],
  realGpu?: number,
): Promise<number> {
  if (argv.length === 0) throw new UsageError("no command to run; see gpu exec --help");
  refuseImageFlags(flags);
  refuseUndecodable([...argv, ...flags.env, flags.trace ?? ""]);
  const trace =
    flags.trace === undefined ? undefined : new (await import("./trace.ts")).Trace(flags.trace, argv);
  const checks = await openChecks(flags, argv);
  const measurements = await openMeasurements(flags, argv);
  // Node gives a child every signal's default action, so the ignored SIGHUP has to be set up again.
  const [command = "", ...args] = isUnderNohup() ? ["nohup", "--", ...argv] : argv;
  const { arch, gpus, slack, workers, seed, leakCheck, timeoutSeconds } = flags;

  const result = await exec(command, args, {
    arch,
    gpus,
    slack,
    workers,
    seed,
    leakCheck,
    ...checks?.options,
    ...measurements?.options,
    emulate: realGpu === undefined,
    env: environmentOf(flags, realGpu),
    stdio: "inherit",
    descriptors,
    timeoutMs: timeoutSeconds ? timeoutSeconds * 1000 : undefined,
    trace: trace !== undefined,
    onRecord: trace?.add,
    onSpawn: forwardSignals(),
  });
  for (const process of result.processes) reportOn(process, flags);
  const name = escapeText(argv[0] ?? "");
  const wasGpuUnused = realGpu === undefined && result.processes.length === 0 && result.status === 0;
  if (wasGpuUnused && wasMeantToUseGpu(argv[0] ?? "", flags))
    report(`${name} ended without any use of the GPU`);
  if (result.findings)
    await checks?.write(
      result.findings,
      result.processes.every(({ statistics }) => statistics),
    );
  await measurements?.write(result);
  if (result.processes.length > 1) {
    for (const process of result.processes)
      if (process.findings?.length) report(`${nameOf(process)} had ${summarizeFindings(process.findings)}`);
  }
  await trace?.commit();
  return conclude(result, name, flags);
}

function environmentOf({ env }: ExecFlags, realGpu: number | undefined): NodeJS.ProcessEnv {
  const settings = env.filter((entry) => entry.includes("=")).map((entry) => entry.split(/=(.*)/s, 2));
  return { ...process.env, ...(realGpu && variablesForGpu(realGpu)), ...Object.fromEntries(settings) };
}

function conclude({ kind, status, signal, processes }: ExecResult, name: string, flags: ExecFlags): number {
  for (const process of processes.filter(({ outlived }) => outlived))
    report(`${nameOf(process)} was still running when ${name} ended, and has been killed`);
  const failures = processes.flatMap(({ failure }) => failure ?? []);
  if (kind === "timeout" && !failures.some((failure) => failure.kind === "timeout"))
    report(`timed out after ${flags.timeoutSeconds} s`);
  // A kernel's fault has had its report, and ends with a plain status as it does in gpu load.
  if (signal && failures.length === 0 && !dieOf(signal)) report(`${name} was killed by ${signal}`);
  return status;
}
