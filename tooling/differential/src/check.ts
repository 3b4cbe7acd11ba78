/** Builds one program for the host and for a GPU, runs both, and compares every result. */
import { execFile, spawnSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { readImage } from "@gpu/codeobject";
import { Machine } from "@gpu/emulator";
import { type Clang, compile, llvmTool, ToolchainError } from "@gpu/toolchain";
import { runTool } from "@gpu/toolchain/build";
import type { Case } from "./cases.ts";
import { csmithProgram } from "./csmith.ts";
import { lanesProgram, type Program } from "./lanes.ts";

export type Verdict =
  | { readonly kind: "agrees" }
  /** There was nothing to compare: the program does not end or is undefined, or clang cannot build it for the GPU. */
  | { readonly kind: "unusable" | "differs"; readonly why: string };

const RUNTIME = fileURLToPath(new URL("../runtime", import.meta.url));
/** Signed arithmetic wraps, and every float operation is rounded by itself. */
const LANGUAGE = ["-w", "-fwrapv", "-ffp-contract=off", "-fno-math-errno", `-I${RUNTIME}`];
const HOST = ["-fexcess-precision=16", "-fuse-ld=lld"];
const HOST_LIMIT_MS = 1000;
const EMULATOR_LIMIT_MS = 120_000;
const STACK_BYTES = 65_536;

async function runOnHost(executable: string): Promise<BigUint64Array | undefined> {
  try {
    const { stdout } = await promisify(execFile)(executable, { encoding: "buffer", timeout: HOST_LIMIT_MS });
    return new BigUint64Array(Uint8Array.from(stdout).buffer);
  } catch (error) {
    if ((error as { killed?: boolean }).killed) return undefined;
    throw error;
  }
}

/** Starts a program's kernel, which leaves `size` bytes of results at `out`. */
export function launchProgram(machine: Machine, bytes: Uint8Array, program: Program, seed: number) {
  const image = readImage(bytes);
  const size = 8 * program.blocks * program.threads * program.results.length;
  const out = machine.memory.allocate(size);
  const kernel = image.vendor === "amd" ? machine.load(image).kernel("run") : undefined;
  if (!kernel || out === undefined) throw new Error("the program has no kernel, or its results no room");
  const dispatch = kernel.launch({
    blocks: [program.blocks, 1, 1],
    threads: [program.threads, 1, 1],
    args: new Uint8Array(BigUint64Array.of(out, BigInt(seed)).buffer, 0, 12),
    stackSize: STACK_BYTES,
  });
  return { dispatch, out, size };
}

/** The results, or what went wrong. */
function runOnEmulator(bytes: Uint8Array, program: Program, seed: number): BigUint64Array | string {
  using machine = new Machine({ seed });
  const { dispatch, out, size } = launchProgram(machine, bytes, program, seed);
  for (const deadline = Date.now() + EMULATOR_LIMIT_MS; Date.now() < deadline; ) {
    const status = dispatch.step();
    if (status === "finished") return new BigUint64Array(machine.memory.view(out, size).slice().buffer);
    if (typeof status === "object") return status.message;
  }
  return `it did not end: ${dispatch.whereabouts().join("; ")}`;
}

function firstDifference(
  actual: BigUint64Array,
  expected: BigUint64Array,
  { results }: Program,
): string | undefined {
  const wrong = [...expected.keys()].filter((index) => expected[index] !== actual[index]);
  const [at] = wrong.sort((a, b) => (a % results.length) - (b % results.length));
  if (at === undefined) return undefined;
  const [name, thread] = [results[at % results.length], Math.floor(at / results.length)];
  return `in thread ${thread}, ${name} is 0x${actual[at]?.toString(16)}, and 0x${expected[at]?.toString(16)} on the host`;
}

/** Leaves program.c in `folder`. */
export async function writeProgram({ seed, generator, waveSize }: Case, folder: string): Promise<Program> {
  const program = generator === "csmith" ? await csmithProgram(seed, folder) : lanesProgram(seed);
  await writeFile(
    join(folder, "program.c"),
    `#define SEED ${seed}\n#define WAVE ${waveSize}\n${program.source}`,
  );
  return program;
}

/** Builds the program.c in `folder`, and returns the image's path. */
export async function buildForGpu(
  { arch, waveSize, flags }: Case,
  clang: Clang,
  folder: string,
  { checkBounds = false } = {},
): Promise<string> {
  const [source, gpu] = [join(folder, "program.c"), join(folder, "gpu")];
  // Only csmith's safe_math.h is wanted from the host's headers.
  const args = [...LANGUAGE, "-ffreestanding", "-idirafter", "/usr/include", ...flags, source, "-o", gpu];
  await compile(args, { arch, waveSize, clang, libc: false, checkBounds });
  return gpu;
}

/** Leaves program.c, host and gpu in `folder`. */
export async function check(testCase: Case, clang: Clang, folder: string): Promise<Verdict> {
  const program = await writeProgram(testCase, folder);
  const [source, host] = [join(folder, "program.c"), join(folder, "host")];

  const buildForHost = (output: string, ...extra: string[]) =>
    runTool(llvmTool(clang, "clang"), [...LANGUAGE, ...HOST, ...extra, source, "-lm", "-o", output]);
  await buildForHost(host);
  const expected = await runOnHost(host);
  if (!expected) return { kind: "unusable", why: "it does not end on the host" };

  let gpu: string;
  try {
    gpu = await buildForGpu(testCase, clang, folder);
  } catch (error) {
    if (!(error instanceof ToolchainError)) throw error;
    const why = /^.*(error|ERROR).*$/m.exec(error.message)?.[0] ?? error.message.slice(0, 200);
    return { kind: "unusable", why };
  }
  const actual = runOnEmulator(await readFile(gpu), program, testCase.seed);
  const why = typeof actual === "string" ? actual : firstDifference(actual, expected, program);
  if (!why) return { kind: "agrees" };

  // csmith takes pointers to members of packed structs. The host forgives that, and a GPU's scalar loads do not.
  const strict = join(folder, "strict");
  await buildForHost(strict, "-fsanitize=alignment", "-fsanitize-trap=alignment");
  const isMisaligned = spawnSync(strict, { stdio: "ignore" }).signal !== null;
  return isMisaligned ? { kind: "unusable", why: "it uses a misaligned pointer" } : { kind: "differs", why };
}
