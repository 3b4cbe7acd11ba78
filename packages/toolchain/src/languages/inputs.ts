// Which of clang's arguments are input files, and in which language each of them is.
import { languageOfFile, type SourceLanguage } from "./language.ts";

const TAKES_A_VALUE =
  /^(-[oxDUILlz]|-(include|imacros|isystem|iquote|idirafter|mllvm|target|arch|gencode|ccbin|M[FTQ]|X[\w-]+))$/;

/** The values of clang's `-x`, and nvcc's `cu`. */
const NAMED: Readonly<Record<string, SourceLanguage>> = {
  c: "c",
  "c++": "c++",
  cl: "opencl",
  hip: "hip",
  cuda: "cuda",
  cu: "cuda",
};

export interface Input {
  /** Its place among the arguments. */
  readonly index: number;
  readonly path: string;
  /** An object or a library has none. */
  readonly language: SourceLanguage | undefined;
  /** The value of the `-x` that is in force for it, or else `none`. */
  readonly forced: string;
}

export function inputsOf(args: readonly string[]): Input[] {
  const inputs: Input[] = [];
  let forced = "none";
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? "";
    if (word.startsWith("-x")) forced = word.slice(2) || (args[index + 1] ?? forced);
    if (TAKES_A_VALUE.test(word)) index++;
    else if (word === "-" || !word.startsWith("-")) {
      const language = forced === "none" ? languageOfFile(word) : NAMED[forced];
      inputs.push({ index, path: word, language, forced });
    }
  }
  return inputs;
}

/** The arguments, changed so that clang reads the sources in any of `languages` as HIP. */
export function readAsHip(args: readonly string[], languages: readonly SourceLanguage[]): string[] {
  const words = args.map((word) => [word]);
  const inputs = inputsOf(args);
  for (const input of inputs) {
    const { index, path, language, forced } = input;
    // Clang warns of an -x that no file follows.
    const restore = forced === "none" && input !== inputs.at(-1) ? ["-xnone"] : [];
    if (language && languages.includes(language)) words[index] = ["-xhip", path, ...restore];
  }
  return words.flat();
}
