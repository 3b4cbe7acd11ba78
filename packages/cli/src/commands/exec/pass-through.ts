// Makes a command behave as if it had been started in this process's place.
import type { ChildProcess } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";

const FORWARDED = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2", "SIGALRM"] as const;
/** A terminal sends these to its whole foreground group, which has the command in it too. */
const FROM_THE_KEYBOARD: readonly NodeJS.Signals[] = ["SIGINT", "SIGQUIT"];
const DUMPS_CORE = /^SIG(ABRT|BUS|FPE|ILL|QUIT|SEGV|SYS|TRAP|XCPU|XFSZ)$/;

function isInTheForeground(): boolean {
  const stat = readFileSync("/proc/self/stat", "latin1");
  const [_state, _parent, group, _session, _terminal, foregroundGroup] = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ");
  return group === foregroundGroup;
}

/**
 * From now until the command has ended, it gets the signals that are sent to us, and decides what they mean. Call the
 * result with its process. Listening only then would miss a signal that the command's first output provokes.
 */
export function forwardSignals(): (child: ChildProcess) => void {
  let command: ChildProcess | undefined;
  const early: NodeJS.Signals[] = [];
  const forward = (signal: NodeJS.Signals) => {
    if (!command) early.push(signal);
    else if (!(FROM_THE_KEYBOARD.includes(signal) && isInTheForeground())) command.kill(signal);
  };
  for (const signal of FORWARDED) process.on(signal, forward);
  return (child) => {
    command = child;
    for (const signal of early) child.kill(signal);
    child.once("exit", () => {
      for (const signal of FORWARDED) process.off(signal, forward);
    });
  };
}

/**
 * Arranges for this process to end by `signal`, once its output is written. Returns false if that would dump Node's
 * core over the program's.
 */
export function dieOf(signal: NodeJS.Signals): boolean {
  const mayDump = !/^Max core file size +0 /m.test(readFileSync("/proc/self/limits", "latin1"));
  if (mayDump && DUMPS_CORE.test(signal)) return false;
  process.once("exit", () => {
    // Removing the last listener restores the default action, where Node ignores or handles the signal.
    if (signal !== "SIGKILL") process.on(signal, () => {}).removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
  return true;
}

/**
 * The descriptors beyond stdio that this process was given, as by `3<file`. Node would close them in a child.
 * Its own are event objects, and pipes of which it holds both ends. Call this before opening anything else,
 * since even listing the GPUs leaves a driver's files open.
 */
export function inheritedDescriptors(): number[] {
  // Elsewhere `exec` goes on to say that it needs Linux.
  if (process.platform !== "linux") return [];
  const open = readdirSync("/proc/self/fd").flatMap((fd) => {
    try {
      return { fd: Number(fd), file: readlinkSync(`/proc/self/fd/${fd}`) };
    } catch {
      // This was the descriptor of the listing itself.
      return [];
    }
  });
  const others = open.filter(({ fd }) => fd > 2);
  const hasBothEnds = (pipe: string) => others.filter(({ file }) => file === pipe).length > 1;
  const isNodes = (file: string) =>
    file.startsWith("anon_inode:") || (file.startsWith("pipe:") && hasBothEnds(file));
  return others.filter(({ file }) => !isNodes(file)).map(({ fd }) => fd);
}
