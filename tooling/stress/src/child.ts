import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

/** Enough of each stream for every check. A scenario that needs more listens for itself. */
const KEPT_CHARACTERS = 8 << 20;
const LOOK_EVERY_MS = 5;

export interface ChildOptions {
  readonly env?: Readonly<Record<string, string>>;
  readonly cwd?: string;
  /** Descriptors. By default stdin stays open and silent, and stdout is kept. */
  readonly stdin?: number | "ignore";
  readonly stdout?: number;
  /** A script in which the command runs as `"$@"`. */
  readonly shell?: string;
}

export interface Expected {
  readonly status: number;
  readonly stdout?: string;
  readonly stderr?: string | RegExp;
}

/** A process on which no wait lasts for ever. Every error says what the process had done by then. */
export class Child {
  readonly process: ChildProcess;
  stdout = "";
  stderr = "";
  /** As a shell would report it. It is set once all the output is in. */
  status: number | undefined;

  readonly #patienceMs: number;

  constructor(command: readonly string[], options: ChildOptions, patienceMs: number) {
    const { env, cwd, stdin = "pipe", stdout = "pipe", shell } = options;
    const [program = "", ...args] = shell ? ["sh", "-c", shell, "sh", ...command] : command;
    this.#patienceMs = patienceMs;
    // A group of its own lets `kill` reach a whole pipeline.
    this.process = spawn(program, args, { env, cwd, stdio: [stdin, stdout, "pipe"], detached: true });
    for (const name of ["stdout", "stderr"] as const) {
      this.process[name]?.setEncoding("utf8").on("data", (text: string) => {
        if (this[name].length < KEPT_CHARACTERS) this[name] += text;
      });
    }
    once(this.process, "close").then(
      ([code, signal]) => {
        this.status = code ?? 128 + constants.signals[signal as NodeJS.Signals];
      },
      (error: Error) => {
        this.stderr += error.message;
        this.status = 127;
      },
    );
  }

  /** Waits for something that must come about before the process ends. */
  async until(what: string, hasHappened: () => boolean, withinMs = this.#patienceMs): Promise<void> {
    const deadline = performance.now() + withinMs;
    while (!hasHappened()) {
      if (this.status !== undefined) throw this.error(`it ended before ${what}`);
      if (performance.now() > deadline) throw this.error(`waited ${withinMs / 1000} s for ${what}`);
      await sleep(LOOK_EVERY_MS);
    }
  }

  printed(text: string): Promise<void> {
    return this.until(`printing ${JSON.stringify(text)}`, () => this.stdout.includes(text));
  }

  ended(withinMs?: number): Promise<void> {
    return this.until("its end", () => this.status !== undefined, withinMs);
  }

  async expect({ status, stdout, stderr }: Expected, withinMs?: number): Promise<void> {
    await this.ended(withinMs);
    if (this.status !== status) throw this.error(`expected status ${status}`);
    if (stdout !== undefined && this.stdout !== stdout)
      throw this.error(`expected stdout ${excerpt(stdout)}`);
    if (typeof stderr === "string" && this.stderr !== stderr)
      throw this.error(`expected stderr ${excerpt(stderr)}`);
    if (stderr instanceof RegExp && !stderr.test(this.stderr)) throw this.error(`expected stderr ${stderr}`);
  }

  error(problem: string): Error {
    const { signalCode } = this.process;
    const state = this.status === undefined ? "still running" : (signalCode ?? `status ${this.status}`);
    return new Error(
      `${problem}; ${state}, stdout ${excerpt(this.stdout, 80)}, stderr ${excerpt(this.stderr)}`,
    );
  }

  /** Ends it, and all that it started. */
  kill(): void {
    const { pid } = this.process;
    try {
      if (pid !== undefined && this.status === undefined) process.kill(-pid, "SIGKILL");
    } catch {
      // It has gone by itself.
    }
  }
}

export function excerpt(text: string, most = 400): string {
  return JSON.stringify(text.length > most ? `${text.slice(0, most / 2)}…${text.slice(-most / 2)}` : text);
}
