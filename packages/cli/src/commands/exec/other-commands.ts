import { statSync } from "node:fs";
import { escapeText } from "@gpu/codeobject";
import { UsageError } from "../../report.ts";
import { elfKindOf } from "../load/sniff.ts";

const isExecutable = (mode: number) => (mode & 0o111) !== 0;

/** Refuses a file that another command runs. The system would hand a GPU image to the shell, as if it were a script. */
export async function refuseOtherCommandsFile(command: string): Promise<void> {
  const name = escapeText(command);
  if (command.includes("/") && elfKindOf(command) === "gpu")
    throw new UsageError(`${name} is a GPU image, and not a host program; run it with gpu load`);
  if (!/\.[\w+]+$/.test(command)) return;
  const stats = statSync(command, { throwIfNoEntry: false });
  if (stats && !isExecutable(stats.mode) && (await import("@gpu/toolchain")).languageOfFile(command))
    throw new UsageError(`${name} is a source file; compile and run it with gpu run`);
}
