import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UsageError, writeNow } from "../report.ts";
import { prepare, runClang } from "./cc/build.ts";
import { BUILD_FLAGS_HELP, type BuildFlags, takeBuildFlag } from "./cc/flags.ts";
import { parseLoadFlags } from "./load/flags.ts";
import { loadProgram } from "./load/index.ts";

const HELP = `Usage: gpu run [flags] FILE.c [arguments]

Compiles a C or C++ file and runs it. All that follows FILE goes to the program.
It takes the flags of gpu load, clang's -D, -U, -I, -O, -g, -W, -f, -m, -l and -std, and these:

${BUILD_FLAGS_HELP}

Example:
  gpu run -g --blocks 2 --threads 4 hello.c GPU
`;

const SOURCE = /^[^-].*\.(c|cc|cpp|cxx|c\+\+|C)$/s;
/** None of `gpu load`'s flags starts like these, in its one-dash spelling. */
const FOR_CLANG = /^-([DUIOWLgfmw]|l(?!eak-check)|std=|pedantic)/;

function parseArguments(args: readonly string[]) {
  const words = [...args];
  const build: BuildFlags = {};
  const [forClang, forLoad]: [string[], string[]] = [[], []];
  while (words.length > 0 && !SOURCE.test(words[0] ?? "")) {
    if (takeBuildFlag(words, build)) continue;
    const word = words.shift() as string;
    if (/^-[DUIL]$/.test(word)) forClang.push(word, ...words.splice(0, 1));
    else (FOR_CLANG.test(word) ? forClang : forLoad).push(word);
  }
  const { flags, rest } = parseLoadFlags(forLoad);
  return { build, forClang, load: flags, stray: rest[0], argv: words };
}

export async function main(args: string[]): Promise<number> {
  const { build, forClang, load, stray, argv } = parseArguments(args);
  if (load.help) {
    writeNow(1, HELP);
    return 0;
  }
  const [source] = argv;
  if (stray !== undefined)
    throw new UsageError(`${stray} is not a C or C++ file; an executable is for gpu load`);
  if (source === undefined) throw new UsageError("no file to run; see gpu run --help");
  if (!existsSync(source)) throw new UsageError(`${source}: no such file`);

  const options = await prepare(build, load.device);
  const scratch = await mkdtemp(join(tmpdir(), "gpu-run-"));
  let image: Uint8Array;
  try {
    const output = join(scratch, "program");
    const status = await runClang([source, ...forClang, "-o", output], options);
    if (status !== 0) return status;
    image = await readFile(output);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return loadProgram(image, argv, load);
}
