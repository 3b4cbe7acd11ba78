import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type CompileOptions, isSourceFile } from "@gpu/toolchain";
import { BUILD_FLAGS_HELP, type BuildFlags, takeBuildFlag } from "../flags/build.ts";
import { parseLoadFlags } from "../flags/load.ts";
import { print } from "../output/streams.ts";
import { refuseUndecodable } from "../process-text.ts";
import { UsageError } from "../report.ts";
import { ScratchFolder } from "../scratch.ts";
import { prepare, runClang } from "./cc/build.ts";
import { refuseToReplaceSource } from "./cc/sources.ts";
import { loadProgram } from "./load/index.ts";

const HELP = `Usage: gpu run [flags] FILE.c [arguments]

Compiles a C or C++ file and runs it. All that follows FILE goes to the program.
It takes the flags of gpu load, clang's -D, -U, -I, -O, -g, -W, -f, -m, -l and -std, and these:

${BUILD_FLAGS_HELP}

Example:
  gpu run -g --blocks 2 --threads 4 hello.c GPU
`;

const CLANG_FLAG = /^-([DUIOWLgfmwl]|std=|pedantic)/;
const CLANG_FLAG_BEFORE_VALUE = /^-[DUIL]$/;

function takeClangFlag(words: string[], forClang: string[]): boolean {
  const [word = ""] = words;
  if (!CLANG_FLAG.test(word)) return false;
  forClang.push(...words.splice(0, CLANG_FLAG_BEFORE_VALUE.test(word) ? 2 : 1));
  return true;
}

export async function main(args: string[]): Promise<number> {
  const build: BuildFlags = {};
  const forClang: string[] = [];
  const takeOther = (words: string[]) => takeBuildFlag(words, build) || takeClangFlag(words, forClang);
  const { flags, rest: argv } = parseLoadFlags(args, "run", takeOther);
  if (flags.help) {
    await print(HELP);
    return 0;
  }
  refuseToReplaceSource(flags.trace);
  const [source] = argv;
  if (source === undefined) throw new UsageError("no file to run; see gpu run --help");
  refuseUndecodable([source, ...forClang]);
  if (!isSourceFile(source))
    throw new UsageError(`${source} is not a C or C++ file; an executable is for gpu load`);
  if (!existsSync(source)) throw new UsageError(`${source}: no such file`);

  // Clang passes the file's last name on to its own compiler, which reads @FILE as a list of arguments.
  const [, shadowed] = /^@(.*)/s.exec(basename(source)) ?? [];
  if (shadowed && existsSync(shadowed))
    throw new UsageError(
      `clang would take ${source} for a list of arguments in ${shadowed}; rename one of them`,
    );

  const image = await compileToMemory(source, forClang, await prepare(build, flags.device));
  return typeof image === "number" ? image : loadProgram(image, argv, flags);
}

/** Returns the executable, or clang's exit status if there is none. */
async function compileToMemory(
  source: string,
  forClang: readonly string[],
  options: CompileOptions,
): Promise<Uint8Array | number> {
  using scratch = new ScratchFolder("gpu-run-");
  const output = join(scratch.path, "program");
  // Clang would take @FILE for a list of arguments, and -FILE for a flag.
  const args = [source.replace(/^[@-]/, "./$&"), ...forClang, "-o", output];
  return (await runClang(args, { ...options, env: scratch.env })) || readFileSync(output);
}
