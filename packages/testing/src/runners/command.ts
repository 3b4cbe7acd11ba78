import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { resolve } from "node:path";
import { withRealPipes } from "@gpu/rpc/node";
import { TestingError } from "../errors.ts";
import type { Test } from "../test.ts";
import type { OutputLog } from "./output-log.ts";
import { afterSeconds, closePipes, DETACHED, killGroup, readWaitingOutput } from "./processes.ts";
import { type Attempt, ERROR_STATUS, noProcessError, type Runner, TIMEOUT_STATUS } from "./runner.ts";

/** Starts a loader for each test, with the command line that all of LLVM's loaders take. */
export class CommandRunner implements Runner {
  readonly name: string;
  readonly kind = "command";
  readonly #command: readonly string[];
  #child: ChildProcess | undefined;

  constructor(command: readonly string[]) {
    this.name = command.join(" ");
    // Tests run in folders of their own.
    this.#command = command.map((word) => (word.includes("/") && existsSync(word) ? resolve(word) : word));
  }

  async run(test: Test, timeoutSeconds: number, output: OutputLog): Promise<Attempt> {
    const { image, flags = [], args = [], cwd, env } = test;
    if (cwd && !existsSync(cwd)) {
      return { status: ERROR_STATUS, problem: "error", message: `the working folder ${cwd} does not exist` };
    }
    const [loader = "", ...loaderArgs] = this.#command;
    const words = [...loaderArgs, ...flags, resolve(image), ...args];
    const child = withRealPipes(["ignore", "pipe", "pipe"], (stdio) =>
      spawn(loader, words, { cwd, env: { ...process.env, ...env }, stdio, ...DETACHED }),
    );
    this.#child = child;
    child.stdout?.on("data", output.append);
    child.stderr?.on("data", output.append);

    let timedOut = false;
    try {
      using _timer = afterSeconds(timeoutSeconds, () => {
        timedOut = true;
        killGroup(child);
      });
      await once(child, "exit");
    } catch (error) {
      const cause = error as NodeJS.ErrnoException;
      if (cause.code !== "ENOENT" && cause.code !== "EACCES") throw noProcessError(cause);
      throw new TestingError("BAD_ARGUMENT", `cannot start the loader ${loader}: ${cause.message}`, {
        cause,
      });
    } finally {
      this.#child = undefined;
      killGroup(child);
      await readWaitingOutput();
      closePipes(child);
    }
    if (timedOut)
      return { status: TIMEOUT_STATUS, problem: "timeout", message: `timed out after ${timeoutSeconds} s` };
    const { exitCode, signalCode } = child;
    if (!signalCode) return { status: exitCode ?? ERROR_STATUS };
    return { status: 128 + constants.signals[signalCode], message: `the loader ended with ${signalCode}` };
  }

  async stop(): Promise<void> {
    if (this.#child) killGroup(this.#child);
  }
}
