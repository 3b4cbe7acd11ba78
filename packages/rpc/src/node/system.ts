import { once } from "node:events";
import type { Readable } from "node:stream";
import type { Sink, System } from "../libc/host.ts";
import { withRealPipes } from "./child-pipes.ts";
import { terminateTree } from "./process-tree.ts";
import { statDescriptor } from "./stat.ts";

/** How a program's `system` runs its commands. */
export interface ShellOptions {
  readonly cwd?: string | undefined;
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** Which of the program's streams are this process's own, so that a command may share them. */
  readonly inherit?: { readonly stdin?: boolean; readonly stdout?: boolean; readonly stderr?: boolean };
  /** Ends the commands that are still running, and the processes that those have started. */
  readonly signal?: AbortSignal | undefined;
}

/** How long to wait for more output after a command has ended: a background job may keep its pipes for ever. */
const LINGER_MS = 50;

/** `system`, through `/bin/sh`. Where there is none, as on Windows, it fails. */
export function shell({ cwd, env, inherit = {}, signal }: ShellOptions = {}): System {
  return async (command, output) => {
    const [{ spawn }, { constants }] = await Promise.all([import("node:child_process"), import("node:os")]);
    signal?.throwIfAborted();
    const child = withRealPipes(
      [inherit.stdin ? "inherit" : "ignore", share(1, inherit.stdout), share(2, inherit.stderr)],
      (stdio) => spawn("/bin/sh", shellArguments(command), { cwd, env, stdio }),
    );
    const terminate = () => child.pid && terminateTree(child.pid);
    signal?.addEventListener("abort", terminate);
    const exit = once(child, "exit", { signal }).finally(() =>
      signal?.removeEventListener("abort", terminate),
    );
    const [status] = await Promise.all([
      exit,
      relay(child.stdout, output.stdout, exit),
      relay(child.stderr, output.stderr, exit),
    ]);
    const [code, killer] = status as [number | null, NodeJS.Signals | null];
    return killer ? constants.signals[killer] : (code ?? 0) << 8;
  };
}

/** Sharing a pipe would switch it to blocking for us too, and then a slow reader would stall every port. */
function share(fd: number, inherited = false): "inherit" | "pipe" {
  if (!inherited) return "pipe";
  const stats = statDescriptor(fd);
  return stats.isFIFO() || stats.isSocket() ? "pipe" : "inherit";
}

/** Node passes arguments as UTF-8, so any other bytes go as escapes that the shell turns back. */
function shellArguments(command: Uint8Array): string[] {
  const text = Buffer.from(command).toString();
  if (Buffer.from(text).equals(command)) return ["-c", "--", text, "sh"];
  const escaped = Array.from(command, (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  return ["-c", `eval "$(printf '${escaped}')"`, "sh"];
}

/** Copies `pipe` to `sink`. It settles when the pipe ends, or falls quiet after `exit`. */
function relay(pipe: Readable | null, sink: Sink, exit: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    if (!pipe) return resolve();
    let linger: NodeJS.Timeout | undefined;
    const stopWaiting = () => {
      // While a slow reader holds us up, the pipe may still have some of the command's own output.
      if (pipe.isPaused() || pipe.readableLength > 0) return linger?.refresh();
      (pipe as Readable & { unref(): void }).unref();
      return resolve();
    };
    const startLinger = () => {
      if (!pipe.closed) linger = setTimeout(() => setImmediate(stopWaiting), LINGER_MS);
    };
    exit.then(startLinger, startLinger);
    pipe.on("data", (chunk: Buffer) => {
      const writing = sink.write(chunk);
      if (writing instanceof Promise) {
        pipe.pause();
        void writing.finally(() => pipe.resume());
      }
    });
    pipe.on("close", () => {
      clearTimeout(linger);
      resolve();
    });
  });
}
