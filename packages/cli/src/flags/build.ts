// The flags of the commands that compile. They are spelt as clang's are, so one dash does not stand for two.
import { invalidValue, parseCount } from "@gpu/testing/flags";
import { LANGUAGES, type Language } from "@gpu/toolchain";
import { UsageError } from "../report.ts";

export interface BuildFlags {
  arch?: string;
  language?: Language;
  kernels?: boolean;
  checkBounds?: boolean;
  release?: number;
  waveSize?: 32 | 64;
  codeObjectVersion?: 4 | 5 | 6;
  source?: string;
  buildLibc?: boolean;
  updateLibc?: boolean;
  libc?: boolean;
}

export const BUILD_FLAGS_HELP = `  --arch GPU                 such as gfx1030 or sm_90; the default is the GPU here, or else the emulator's
  --llvm RELEASE             which clang and libc, 19 to 23; the default is the newest, preferring one whose libc is built
  --wave-size 32|64          lanes in a wave, on AMD's RDNA GPUs
  --code-object-version N    4, 5 or 6, for an older ROCm
  --build-libc               build the libc if it is missing, without asking
  --update-libc              the same, and build it again if an earlier release built it
  --llvm-source PATH         build it from this llvm-project folder or tarball, not from Debian's
  --no-libc                  bare kernels: no libc and no main
  --kernels                  kernels to launch by name: C needs no main, and HIP and CUDA lose their host code
  --language NAME            hip, cuda or openmp, for the .c and .cpp files of such a program`;

function oneOf<const Choice extends number | string>(
  flag: string,
  text: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((each) => `${each}` === text);
  if (choice) return choice;
  throw invalidValue(flag, text, choices.join(" or "));
}

const WITH_VALUE = new Map<string, (value: string, flag: string) => BuildFlags>([
  ["--arch", (arch) => ({ arch })],
  ["--llvm", (value, flag) => ({ release: parseCount(flag, value) })],
  ["--wave-size", (value, flag) => ({ waveSize: oneOf(flag, value, [32, 64]) })],
  ["--code-object-version", (value, flag) => ({ codeObjectVersion: oneOf(flag, value, [4, 5, 6]) })],
  ["--llvm-source", (source) => ({ source })],
  ["--language", (value, flag) => ({ language: oneOf(flag, value, LANGUAGES) })],
]);

const SWITCHES = new Map<string, BuildFlags>([
  ["--build-libc", { buildLibc: true }],
  ["--update-libc", { buildLibc: true, updateLibc: true }],
  ["--no-libc", { libc: false }],
  ["-mwavefrontsize64", { waveSize: 64 }],
  ["--check", { checkBounds: true }],
  ["--kernels", { kernels: true }],
]);

/** Clang's spellings of our flags. On their own they would not reach the libc's code. */
const ALIASES = new Map([
  ["-mcpu", "--arch"],
  ["-march", "--arch"],
  ["-mcode-object-version", "--code-object-version"],
]);

/** Takes one of our flags off the front of `words` and into `flags`. Returns false if the next word is not ours. */
export function takeBuildFlag(words: string[], flags: BuildFlags): boolean {
  const [word = ""] = words;
  const [name = "", attached] = word.split(/=(.*)/s);
  const parse = WITH_VALUE.get(ALIASES.get(name) ?? name);
  if (!parse && !SWITCHES.has(word)) return false;
  words.shift();
  const value = parse && (attached ?? words.shift());
  if (parse && value === undefined) throw new UsageError(`${name} needs a value`);
  Object.assign(flags, parse ? parse(value ?? "", name) : SWITCHES.get(word));
  return true;
}
