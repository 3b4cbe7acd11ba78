import { readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { type Destination, mayHaveAmdGpu } from "@gpu/loader";
import { HOST_FLAGS, type HostFlags, takeFlag } from "@gpu/testing/flags";
import { isHostLanguage, tripleOf } from "@gpu/toolchain";
import { BUILD_FLAGS_HELP, type BuildFlags, takeBuildFlag } from "../../flags/build.ts";
import { type ExecFlags, refuseHostFlags, refuseImageFlags } from "../../flags/exec.ts";
import { type LoadFlags, parseLoadFlags } from "../../flags/load.ts";
import { print } from "../../output/streams.ts";
import { refuseUndecodable } from "../../process-text.ts";
import { UsageError } from "../../report.ts";
import { ScratchFolder } from "../../scratch.ts";
import { runClang } from "../cc/build.ts";
import { refuseToReplaceSource } from "../cc/sources.ts";
import { planBuild } from "../cc/target.ts";
import { inheritedDescriptors } from "../exec/pass-through.ts";
import { loadProgram } from "../load/index.ts";
import { linksAlone, mayLinkAlone } from "./first-source.ts";
import { asClangInput, splitSources } from "./sources.ts";

const HELP = `Usage: gpu run [flags] FILE [arguments]
       gpu run [flags] FILE FILE... -- [arguments]

Compiles source files and runs them. All that follows the files goes to the program.

  .c, .cpp       every thread runs main, as under gpu load
  .hip, .cu      main runs on the host, as under gpu exec; so does C or C++ with -fopenmp
  --kernel NAME  launches that kernel of the file, which may be OpenCL (.cl) too, and needs no main

It takes the flags of gpu load or gpu exec, clang's -D, -U, -I, -L, -O, -g, -W, -f, -m, -l and -std, and these:

${BUILD_FLAGS_HELP}

Example:
  gpu run -g --blocks 2 --threads 4 hello.c GPU
  gpu run --check reduce.cu
`;

const CLANG_FLAG = /^-([DUIOWLgfmwl]|std=|pedantic|pthread$|arch=|-offload-arch=|-?use_fast_math$|rdc=)/;
const CLANG_FLAG_BEFORE_VALUE = /^-([DUIL]|gencode)$/;

function takeClangFlag(words: string[], forClang: string[]): boolean {
  const [word = ""] = words;
  if (!CLANG_FLAG.test(word)) return false;
  forClang.push(...words.splice(0, CLANG_FLAG_BEFORE_VALUE.test(word) ? 2 : 1));
  return true;
}

/** Findings, coverage and profiles name source lines only in a program that has debug information. */
function needsSourceLines({ check, coverage, profile }: LoadFlags): boolean {
  return Boolean(check?.length || coverage || profile);
}

function destinationOf(flags: LoadFlags): Destination {
  const needsEmulator = flags.seed !== undefined || needsSourceLines(flags);
  return {
    device: flags.device ?? (needsEmulator ? "emulator" : undefined),
    isChecked: Boolean(flags.check?.length),
  };
}

async function runHostProgram(
  argv: readonly string[],
  flags: ExecFlags,
  descriptors: number[],
): Promise<number> {
  const [{ runIfHostProgram }, { execProgram }] = await Promise.all([
    import("../exec/routing.ts"),
    import("../exec/index.ts"),
  ]);
  // A program that has no kernel of its own may still ask about the GPU.
  return (await runIfHostProgram(argv, flags, descriptors)) ?? execProgram(argv, flags, descriptors);
}

export async function main(args: string[]): Promise<number> {
  const descriptors = inheritedDescriptors();
  const build: BuildFlags = {};
  const host: HostFlags = {};
  const forClang: string[] = [];
  const takeOther = (words: string[]) =>
    takeBuildFlag(words, build) || takeClangFlag(words, forClang) || takeFlag(words, HOST_FLAGS, host);
  const { flags: loadFlags, rest } = parseLoadFlags(args, "run", takeOther);
  const flags = { ...loadFlags, ...host };
  if (flags.help) {
    await print(HELP);
    return 0;
  }
  for (const output of [flags.trace, flags.json, flags.sarif, flags.coverage, flags.profile])
    refuseToReplaceSource(output);
  const { sources, argv, isExplicit } = splitSources(rest);
  refuseUndecodable([...sources, ...forClang]);
  const inputs = sources.map(asClangInput);

  const kernels = build.kernels || flags.kernels.length > 0;
  const wanted = { ...build, kernels, checkBounds: flags.check?.includes("bounds") ?? false };
  const destination = destinationOf(flags);
  const [alone, together] = [
    [...inputs.slice(0, 1), ...forClang],
    [...inputs, ...forClang],
  ];
  const mayBeArguments = sources.length > 1 && !isExplicit && !kernels;
  const triesAlone = mayBeArguments && (await mayLinkAlone(alone, together, wanted, destination));
  const firstPlan = await planBuild(triesAlone ? alone : together, wanted, destination);

  using scratch = new ScratchFolder("gpu-run-");
  const { env, signal } = scratch;
  const output = join(scratch.path, parse(rest[0] ?? "").name);
  const commandFor = (words: string[]) => [
    ...(needsSourceLines(flags) ? ["-g"] : []),
    ...words,
    "-o",
    output,
  ];
  const isWhole = triesAlone && (await linksAlone(commandFor(alone), { ...firstPlan, env, signal }));
  const plan = triesAlone && !isWhole ? await planBuild(together, wanted, destination) : firstPlan;

  const { language } = plan;
  if (language === "opencl" && !kernels)
    throw new UsageError(`${argv[0]} is OpenCL, which has no main; name a kernel with --kernel`);
  const isHostProgram = isHostLanguage(language) && !kernels;
  (isHostProgram ? refuseImageFlags : refuseHostFlags)(flags);
  // Where the GPU was chosen to suit the emulator, it is no news that the program runs there.
  const isForEmulator =
    build.arch === undefined && tripleOf(plan.arch) === "amdgcn-amd-amdhsa" && !mayHaveAmdGpu();
  if (isForEmulator) flags.device ??= process.env.GPU_DEVICE || "emulator";

  const status = isWhole ? 0 : await runClang(commandFor(together), { ...plan, env, signal });
  if (status !== 0) return status;

  if (isHostProgram) return await runHostProgram([output, ...argv.slice(1)], flags, descriptors);
  const image = readFileSync(output);
  scratch[Symbol.dispose]();
  return loadProgram(image, isWhole ? rest : argv, flags);
}
