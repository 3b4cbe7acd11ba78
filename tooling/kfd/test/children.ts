/** Starts processes on the stand-in, for the tests whose failure would be a crash or a hang. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { currentRelease, emulatedEnvironment } from "../dist/index.js";

// Compilers have no use for the stand-in.
delete process.env.LD_PRELOAD;

export const GPU = fileURLToPath(import.meta.resolve("@gpu/cli/dist/gpu.js"));

export const machine = (targets = ["gfx1030"], options = {}) =>
  emulatedEnvironment(currentRelease().name, targets, options);

/** Whether a line of stderr is anything but the warning that the release always prints. */
export const isOurs = (line: string) => !currentRelease().shutdownWarning?.test(line);

/** The status is a signal's name if one ended the process. A hang inside the runtime yields only to SIGKILL. */
export function spawn([command, ...args]: string[], env: object, cwd?: string) {
  const { status, signal, stdout, stderr } = spawnSync(command, args, {
    env: { ...process.env, ...env },
    cwd,
    encoding: "utf8",
    timeout: 120_000,
    killSignal: "SIGKILL",
  });
  return { status: status ?? signal, stdout, stderr: stderr.split("\n").filter(isOurs).join("\n") };
}

/** Runs a script of `scenarios/`. */
export const scenario = (name: string, env: object, ...args: string[]) =>
  spawn([process.execPath, join(import.meta.dirname, "scenarios", name), ...args], env);
