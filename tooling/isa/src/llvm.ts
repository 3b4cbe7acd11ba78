import { spawnSync } from "node:child_process";
import type { Generation, WaveSize } from "@gpu/emulator/internal";

/** The tables are committed, so one release has to be the reference. */
export const LLVM_RELEASE = 22;

/** For each generation, the processor that has all of its instructions. */
export const REFERENCE_PROCESSORS: Readonly<Record<Generation, string>> = {
  gfx900: "gfx900",
  gfx906: "gfx906",
  gfx908: "gfx908",
  gfx90a: "gfx90a",
  gfx942: "gfx942",
  gfx950: "gfx950",
  "gfx10.3": "gfx1030",
  gfx11: "gfx1151",
  gfx12: "gfx1201",
};

export interface Disassembled {
  readonly words: readonly number[];
  /** The mnemonic, operands and modifiers, as printed. */
  readonly text: string;
}

/** The exit status says nothing here, since llvm-mc fails whenever any of its input is no instruction. */
function run(tool: string, args: readonly string[], input = ""): string {
  const command = `${tool}-${LLVM_RELEASE}`;
  const { stdout, error, signal } = spawnSync(command, args, {
    input,
    stdio: ["pipe", "pipe", "ignore"],
    encoding: "latin1",
    maxBuffer: 2 ** 29,
  });
  if (error)
    throw new Error(`Cannot run ${command}, which Debian has in llvm-${LLVM_RELEASE}: ${error.message}`);
  if (signal) throw new Error(`${command} ended with ${signal}`);
  return stdout;
}

function targetFlags(processor: string, waveSize: WaveSize | undefined): string[] {
  const features = [
    ...(/^gfx1[12]/.test(processor) ? ["+real-true16"] : []),
    ...(waveSize ? [`+wavefrontsize${waveSize}`] : []),
  ];
  return [`--mcpu=${processor}`, `--mattr=${features.join()}`];
}

/** Every instruction in an object file or executable. What LLVM cannot decode is left out. */
export function disassembleFile(path: string, processor: string, waveSize?: WaveSize): Disassembled[] {
  const listing = run("llvm-objdump", ["-dz", ...targetFlags(processor, waveSize), path]);
  return Array.from(listing.matchAll(/^\t([a-z].*?) *\/\/ [0-9A-F]+:((?: [0-9A-F]{8})+)/gm), (match) => {
    const [, text = "", words = ""] = match;
    return {
      words: words
        .trim()
        .split(" ")
        .map((word) => Number.parseInt(word, 16)),
      text,
    };
  });
}

/**
 * The instructions that LLVM finds in each run of dwords, with the dwords that it would itself encode them as:
 * bits that it ignored come back as zero.
 */
export function disassemble(
  candidates: readonly (readonly number[])[],
  processor: string,
  waveSize?: WaveSize,
): Disassembled[] {
  // Brackets make it drop the rest of a candidate that it cannot decode.
  const input = candidates.map((words) => `[${new Uint8Array(Uint32Array.from(words).buffer).join()}]\n`);
  const flags = [
    "--triple=amdgcn-amd-amdhsa",
    ...targetFlags(processor, waveSize),
    "--disassemble",
    "--show-encoding",
  ];
  return Array.from(
    run("llvm-mc", flags, input.join("")).matchAll(/^\t([a-z].*?) *; encoding: \[(.*)\]/gm),
    (match) => {
      const [, text = "", bytes = ""] = match;
      return { text, words: [...new Uint32Array(Uint8Array.from(bytes.split(","), Number).buffer)] };
    },
  );
}
