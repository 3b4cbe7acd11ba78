/** The process that runs a user's command. It knows nothing of GPUs. */

import { type ChildProcess, type IOType, spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getSystemErrorMap } from "node:util";
import { escapeText } from "@gpu/codeobject";
import { withRealPipes } from "@gpu/rpc/node";
import { VirtualHsaError } from "../error.ts";
import type { CommandOptions } from "./options.ts";
import { killTree, signalIfRunning } from "./processes.ts";

/** A process exits with a code, or dies of a signal. */
export interface Exit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

function spawnCommand(command: string, args: readonly string[], options: CommandOptions): ChildProcess {
  const { cwd, env, stdin, descriptors = [] } = options;
  const isCaptured = options.stdio !== "inherit";
  const streams: (IOType | number)[] = isCaptured
    ? [stdin === undefined ? "ignore" : "pipe", "pipe", "pipe"]
    : ["inherit", "inherit", "inherit"];
  for (let fd = streams.length; fd <= Math.max(...descriptors); fd++)
    streams.push(descriptors.includes(fd) ? fd : "ignore");
  // A command that shares our terminal must stay in our process group, or job control would not reach it.
  return withRealPipes(streams, (stdio) => spawn(command, args, { cwd, env, stdio, detached: isCaptured }));
}

function cannotStart(
  command: string,
  cwd: string | undefined,
  cause: NodeJS.ErrnoException,
): VirtualHsaError {
  const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();
  let problem = getSystemErrorMap().get(cause.errno ?? 0)?.[1] ?? cause.message;
  if (cause.code === "ENOENT") {
    if (cwd !== undefined && isFile(cwd) === undefined) problem = `the working folder ${cwd} does not exist`;
    else if (!command.includes("/"))
      problem = `it is not on PATH${cwd === undefined && isFile(command) ? `; write ./${command}` : ""}`;
  }
  return new VirtualHsaError("CANNOT_START", escapeText(`cannot run ${command}: ${problem}`), { cause });
}

/** Kills `victim` if this process dies first, even by SIGKILL: the shell's `read` fails when our end closes. */
function startWatchdog(victim: number): ChildProcess {
  const script = `read line || kill -KILL ${victim}`;
  const watchdog = spawn("/bin/sh", ["-c", script], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    env: {},
  });
  // The command can run without one.
  return watchdog.on("error", () => {});
}

/** Disposing ends whatever is left of it. */
export class Command implements Disposable {
  readonly exit: Promise<Exit>;

  readonly #child: ChildProcess;
  readonly #pid: number;
  readonly #leadsGroup: boolean;
  readonly #watchdog: ChildProcess;
  readonly #output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };

  /** Throws `CANNOT_START` if the system refuses the command. */
  static async start(command: string, args: readonly string[], options: CommandOptions): Promise<Command> {
    let child: ChildProcess | undefined;
    try {
      child = spawnCommand(command, args, options);
      if (child.pid === undefined) throw (await once(child, "error"))[0];
      return new Command(child, child.pid, options);
    } catch (error) {
      for (const stream of child?.stdio ?? []) stream?.destroy();
      throw "syscall" in Object(error) ? cannotStart(command, options.cwd, error as Error) : error;
    }
  }

  private constructor(child: ChildProcess, pid: number, { stdio, stdin, onOutput, onSpawn }: CommandOptions) {
    this.#child = child;
    this.#pid = pid;
    this.#leadsGroup = stdio !== "inherit";
    this.#watchdog = startWatchdog(this.#leadsGroup ? -pid : pid);
    this.exit = once(child, "exit").then(([code, signal]) => ({ code, signal }));
    // A program need not read its input.
    child.stdin?.on("error", () => {}).end(stdin);
    for (const name of ["stdout", "stderr"] as const)
      child[name]?.on("data", (bytes) => (onOutput ? onOutput(bytes, name) : this.#output[name].push(bytes)));
    onSpawn?.(child);
  }

  /** Kills the command and all that it has started. */
  kill(): void {
    if (this.#child.exitCode === null && this.#child.signalCode === null) killTree(this.#pid);
    if (this.#leadsGroup) signalIfRunning(-this.#pid, "SIGKILL");
  }

  /** What has been captured. It does not wait for the pipes to close, since a stray process may hold them open. */
  async output(): Promise<{ stdout: Buffer; stderr: Buffer }> {
    // The first turn finishes this round of the event loop, and the second reads what is waiting.
    await nextTurn();
    await nextTurn();
    return { stdout: Buffer.concat(this.#output.stdout), stderr: Buffer.concat(this.#output.stderr) };
  }

  [Symbol.dispose](): void {
    this.kill();
    this.#watchdog.kill("SIGKILL");
    for (const stream of [this.#child.stdin, this.#child.stdout, this.#child.stderr]) stream?.destroy();
  }
}
