import { isGpuProgram } from "./commands/load/sniff.ts";
import { COMMANDS, type Command } from "./commands.ts";
import { StdoutLost, stderr, stdout } from "./output/streams.ts";
import { refuseUndecodable } from "./process-text.ts";
import { OWN_ERROR_STATUS, report, reportError, systemProblem } from "./report.ts";
import { closeDebuggerSignal, signalStatus } from "./signals.ts";
import { Interrupted } from "./waiting.ts";

const PIPE_CLOSED_STATUS = 141;

/** A closed pipe is how `| head` ends a command, which is no news. */
const isPipeClosed = () => stdout.failure?.code === "EPIPE" || stdout.failure?.code === "ECONNRESET";

async function commandNamed(word: string): Promise<Command | undefined> {
  const command = COMMANDS.get(["-h", "--help", "-help"].includes(word) ? "help" : word);
  return command?.yieldsToImage && (await isGpuProgram(word)) ? undefined : command;
}

async function runCommand(args: string[]): Promise<number> {
  const [first = "help"] = args;
  const named = await commandNamed(first);
  // Any other first word is a flag or an image, so that this command can stand in for LLVM's loaders.
  const command = named ?? (COMMANDS.get("load") as NonNullable<typeof named>);
  try {
    if (!command.hasProgramArguments) refuseUndecodable(args);
    const { main } = await command.load();
    return await main(named ? args.slice(1) : args);
  } catch (error) {
    return statusOf(error);
  }
}

/** Reports what has ended the command, and returns the exit status for that. */
function statusOf(error: unknown): number {
  if (error instanceof Interrupted) {
    report(error.message);
    return error.status;
  }
  if (error instanceof StdoutLost && isPipeClosed()) return PIPE_CLOSED_STATUS;
  // `finish` reports on stdout, and a step that a signal has aborted has nothing to add.
  if (!(error instanceof StdoutLost) && Object(error).name !== "AbortError") reportError(error);
  return signalStatus() ?? OWN_ERROR_STATUS;
}

async function finish(status: number): Promise<never> {
  const isWritten = await stdout.drain();
  const failure = isPipeClosed() ? undefined : stdout.failure;
  if (failure) report(`cannot write to stdout: ${systemProblem(failure) ?? failure}`);
  await stderr.drain();
  // A reader that was given up on would keep Node alive.
  process.exit(isWritten ? status : (signalStatus() ?? (failure ? OWN_ERROR_STATUS : status)));
}

closeDebuggerSignal();
void runCommand(process.argv.slice(2)).then(finish);
