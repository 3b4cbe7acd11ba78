import { resolve } from "node:path";
import { CheckError } from "@gpu/check/report";
import type { DeviceInfo } from "@gpu/loader";
import { exec, type HostProgram, readHostProgram, VirtualHsaError, variablesForGpu } from "@gpu/virtual-hsa";
import { hostFlagIn } from "../flags/host.ts";
import { imageFlagsIn, parseLaunchFlags } from "../flags/launch.ts";
import { withFlagNames } from "../flags/remedies.ts";
import type { Test } from "../test.ts";
import type { Measurements } from "./measurements.ts";
import type { OutputLog } from "./output-log.ts";
import { type Attempt, ERROR_STATUS, type Runner } from "./runner.ts";
import { suppressionsOf } from "./suppressions.ts";

const unable = (problem: "error" | "refused", message: string): Attempt => ({
  status: ERROR_STATUS,
  problem,
  message,
});

/** Runs HIP and OpenMP programs on a device, and leaves all other tests to that device's runner of images. */
export class HostRunner implements Runner {
  readonly name: string;
  readonly kind: string;
  readonly #images: Runner;
  readonly #device: DeviceInfo;
  readonly #measurements: Measurements;
  #interruption = new AbortController();

  constructor(images: Runner, device: DeviceInfo, measurements: Measurements) {
    this.#measurements = measurements;
    this.name = images.name;
    this.kind = images.kind;
    this.#images = images;
    this.#device = device;
  }

  async run(test: Test, timeoutSeconds: number, output: OutputLog): Promise<Attempt> {
    const { signal } = this.#interruption;
    const flags = parseLaunchFlags(test.flags ?? []);
    // With --kernel, a host file is a container of images.
    const program = flags.kernels.length === 0 ? await readHostProgram(test.image) : undefined;
    if (signal.aborted) return unable("error", "the run was interrupted");
    const hostFlag = hostFlagIn(flags);
    if (!program && hostFlag)
      return unable("error", `${hostFlag} is for host programs, and not for a GPU image`);
    if (!program) return this.#images.run(test, timeoutSeconds, output);

    // A suite may give all of its tests a grid, which then is for its images.
    const [imageFlag] = imageFlagsIn({ ...flags, threads: [1, 1, 1], blocks: [1, 1, 1] });
    if (imageFlag) return unable("error", `${imageFlag} is for a GPU image, and not for a host program`);
    const { arch, gpus, slack, workers, seed, check = [] } = flags;
    const { coverage, profile } = this.#measurements.wanted;
    const refusal = this.#refusal(
      program,
      seed !== undefined || Boolean(hostFlag || check.length || coverage || profile),
    );
    if (refusal) return unable("refused", refusal);

    const { emulated = false, index } = this.#device;
    try {
      const result = await exec(resolve(test.image), test.args, {
        emulate: emulated,
        arch,
        gpus,
        slack,
        workers,
        seed,
        check,
        suppressions: check.length > 0 ? suppressionsOf(test, flags.suppressionFiles) : undefined,
        coverage,
        profile,
        cwd: test.cwd,
        env: { ...process.env, ...(!emulated && variablesForGpu(index)), ...test.env },
        timeoutMs: timeoutSeconds * 1000,
        signal,
        onOutput: output.append,
      });
      const { kind, status, signal: fatal, processes, findings } = result;
      this.#measurements.add(result);
      // The whole report is in the output already.
      const report = processes.find(({ failure }) => failure)?.failure?.message.split("\n")[0];
      if (kind === "timeout")
        return { status, findings, problem: kind, message: report ?? `timed out after ${timeoutSeconds} s` };
      return { status, findings, message: report ?? (fatal && `the program was killed by ${fatal}`) };
    } catch (error) {
      if (error instanceof VirtualHsaError || error instanceof CheckError)
        return unable("error", withFlagNames(error.message));
      throw error;
    }
  }

  async stop(): Promise<void> {
    this.#interruption.abort();
    this.#interruption = new AbortController();
    await this.#images.stop();
  }

  #refusal(program: HostProgram, needsEmulator: boolean): string | undefined {
    const { emulated, target } = this.#device;
    if (emulated) return undefined;
    if (needsEmulator) return "the test's flags need the emulator";
    return program.runsOn(target) ? undefined : `the program holds no code for ${target}`;
  }
}
