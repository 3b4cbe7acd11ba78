import { COMMANDS } from "./commands.ts";
import { OWN_ERROR_STATUS, reportError } from "./report.ts";

const args = process.argv.slice(2);
const [first = "help"] = args;
const named = ["-h", "--help", "-help"].includes(first) ? "help" : first;
// Any other first word is a flag or an image, so that this command can stand in for LLVM's loaders.
const command = COMMANDS.get(named);
const { load, runsProgram } = command ?? (COMMANDS.get("load") as NonNullable<typeof command>);

async function runCommand(): Promise<number> {
  try {
    const { main } = await load();
    return await main(command ? args.slice(1) : args);
  } catch (error) {
    reportError(error);
    return OWN_ERROR_STATUS;
  }
}

void runCommand().then((status) => {
  process.exitCode = status;
  // A program's output has been written by now, but a reader that was given up on could keep Node alive.
  if (runsProgram) process.exit();
});
