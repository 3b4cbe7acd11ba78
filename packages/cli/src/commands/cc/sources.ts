import { existsSync } from "node:fs";
import { languageOfFile } from "@gpu/toolchain";
import { FileError } from "../../report.ts";

/** Among a compiler's arguments, a flag whose file name was left out takes a source file for its output. */
export function refuseToReplaceSource(output: string | undefined): void {
  if (output !== undefined && languageOfFile(output) && existsSync(output))
    throw new FileError(output, "this is a source file, and is not replaced. Was a file's name left out?");
}
