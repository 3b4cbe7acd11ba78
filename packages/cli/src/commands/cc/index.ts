import { BUILD_FLAGS_HELP, type BuildFlags, takeBuildFlag } from "../../flags/build.ts";
import { print } from "../../output/streams.ts";
import { UsageError } from "../../report.ts";
import { prepare, runClang } from "./build.ts";
import { refuseToReplaceSource } from "./sources.ts";

const HELP = `Usage: gpu cc [flags] [clang's flags] FILE...

Compiles and links C or C++ for a GPU, with LLVM's libc and -O2. Other flags go to clang.

${BUILD_FLAGS_HELP}

Example:
  gpu cc --arch gfx1030 -g hello.c -o hello && gpu ./hello
`;

export async function main(args: string[]): Promise<number> {
  if (args.includes("--help") || args.includes("-h")) {
    await print(HELP);
    return 0;
  }
  const flags: BuildFlags = {};
  const [words, forClang] = [[...args], [] as string[]];
  while (words.length > 0) if (!takeBuildFlag(words, flags)) forClang.push(words.shift() as string);
  if (forClang.length === 0 && !flags.buildLibc)
    throw new UsageError("no file to compile; see gpu cc --help");

  // What the preprocessor writes is source, so it may replace its own earlier output.
  if (forClang.includes("-o") && !forClang.includes("-E"))
    refuseToReplaceSource(forClang[forClang.lastIndexOf("-o") + 1]);
  if (forClang.includes("--version")) flags.libc = false;
  const options = await prepare(flags);
  return forClang.length > 0 ? runClang(forClang, options) : 0;
}
