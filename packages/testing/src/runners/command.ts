import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { resolve } from "node:path";
import { TestingError } from "../errors.ts";
import type { Test } from "../test.ts";
import type { OutputLog } from "./output-log.ts";
import {
  type Attempt,
  afterSeconds,
  ERROR_STATUS,
  killGroup,
  type Runner,
  TIMEOUT_STATUS,
} from "./runner.ts";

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
    const child = spawn(loader, [...loaderArgs, ...flags, resolve(image), ...args], {
      cwd,
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe"],
      detached: true,
    });
    this.#child = child;
    child.stdout.on("data", output.append);
    child.stderr.on("data", output.append);
    // What the test left behind would hold the pipes open.
    child.on("exit", () => killGroup(child));

    let timedOut = false;
    using _timer = afterSeconds(timeoutSeconds, () => {
      timedOut = true;
      killGroup(child);
    });
    try {
      await once(child, "close");
    } catch (cause) {
      throw new TestingError(
        "BAD_ARGUMENT",
        `cannot start the loader ${loader}: ${(cause as Error).message}`,
        { cause },
      );
    } finally {
      this.#child = undefined;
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
