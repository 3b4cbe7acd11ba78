// Which of the words after gpu run's flags are sources, and which are the program's arguments.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { languageOfFile } from "@gpu/toolchain";
import { UsageError } from "../../report.ts";

export interface Split {
  readonly sources: readonly string[];
  /** The program's name, which is that of the first source, and its arguments. */
  readonly argv: readonly string[];
  /** Whether a `--` has said where the sources end. */
  readonly isExplicit: boolean;
}

function checkSource(source: string): void {
  if (!existsSync(source)) throw new UsageError(`${source}: no such file`);
  // Clang passes the file's last name on to its own compiler, which reads @FILE as a list of arguments.
  const [, shadowed] = /^@(.*)/s.exec(basename(source)) ?? [];
  if (shadowed && existsSync(shadowed))
    throw new UsageError(
      `clang would take ${source} for a list of arguments in ${shadowed}; rename one of them`,
    );
}

/** Takes the source files at the front of `words`. */
export function splitSources(words: readonly string[]): Split {
  const [first] = words;
  if (first === undefined) throw new UsageError("no file to run; see gpu run --help");
  if (!languageOfFile(first))
    throw new UsageError(
      `${first} is not a C or C++ file, nor one of HIP, CUDA or OpenCL; an executable is for gpu load or gpu exec`,
    );
  const lengthOfRun = (belongs: (word: string) => unknown) => {
    const end = words.findIndex((word, index) => index > 0 && !belongs(word));
    return end === -1 ? words.length : end;
  };
  const named = lengthOfRun(languageOfFile);
  const isExplicit = named > 1 && words[named] === "--";
  const count = isExplicit ? named : lengthOfRun((word) => languageOfFile(word) && existsSync(word));
  const sources = words.slice(0, count);
  sources.forEach(checkSource);
  return { sources, argv: [first, ...words.slice(isExplicit ? count + 1 : count)], isExplicit };
}

/** Clang would take @FILE for a list of arguments, and -FILE for a flag. */
export function asClangInput(source: string): string {
  return source.replace(/^[@-]/, "./$&");
}
