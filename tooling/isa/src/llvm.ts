import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Generation } from "@gpu/emulator/internal/isa";

/** The tables are committed, so one release has to be the reference. */
export const LLVM_RELEASE = 22;

/** For each generation, the processor that has all of its instructions. */
export const REFERENCE_PROCESSORS: Readonly<Record<Generation, string>> = {
  gfx90a: "gfx90a",
  gfx942: "gfx942",
  "gfx10.3": "gfx1030",
  gfx11: "gfx1151",
  gfx12: "gfx1201",
};

export interface Disassembled {
  readonly address: number;
  readonly words: readonly number[];
  /** The mnemonic, operands and modifiers, as printed. */
  readonly text: string;
}

function run(tool: string, args: readonly string[], input = ""): string {
  return execFileSync(`${tool}-${LLVM_RELEASE}`, args, { input, encoding: "latin1", maxBuffer: 2 ** 29 });
}

/** Every instruction in an object file or executable. What LLVM cannot decode is left out. */
export function disassembleFile(path: string, processor: string, waveSize?: 32 | 64): Disassembled[] {
  const features = [
    ...(/^gfx1[12]/.test(processor) ? ["+real-true16"] : []),
    ...(waveSize ? [`+wavefrontsize${waveSize}`] : []),
  ];
  const listing = run("llvm-objdump", ["-dz", `--mcpu=${processor}`, `--mattr=${features.join()}`, path]);
  return Array.from(listing.matchAll(/^\t([a-z].*?) *\/\/ ([0-9A-F]+):((?: [0-9A-F]{8})+)/gm), (match) => {
    const [, text = "", address = "", words = ""] = match;
    return {
      address: Number.parseInt(address, 16),
      words: words
        .trim()
        .split(" ")
        .map((word) => Number.parseInt(word, 16)),
      text,
    };
  });
}

const S_NOP = 0xbf800000;
const LONGEST_INSTRUCTION = 5;

/** What LLVM makes of each run of dwords, which must all be equally long. */
export function disassembleEach(
  candidates: readonly (readonly number[])[],
  processor: string,
  waveSize?: 32 | 64,
): (Disassembled | undefined)[] {
  // Padding brings the disassembler back into step, whatever it made of a candidate's tail.
  const padding = Array<number>(LONGEST_INSTRUCTION - 1).fill(S_NOP);
  const stride = 4 * ((candidates[0]?.length ?? 0) + padding.length);
  const source = candidates.map((words) => `.long ${[...words, ...padding].join()}\n`).join("");
  const folder = mkdtempSync(join(tmpdir(), "gpu-isa-"));
  try {
    const object = join(folder, "candidates.o");
    run(
      "llvm-mc",
      ["-triple=amdgcn-amd-amdhsa", `-mcpu=${processor}`, "-filetype=obj", "-o", object],
      source,
    );
    const results = Array<Disassembled | undefined>(candidates.length).fill(undefined);
    for (const found of disassembleFile(object, processor, waveSize)) {
      if (found.address % stride === 0) results[found.address / stride] = found;
    }
    return results;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export interface Syntax {
  /** Without an encoding suffix. */
  readonly mnemonic: string;
  readonly operands: readonly string[];
  readonly modifiers: readonly string[];
}

/** Splits one instruction's text. Commas and spaces inside brackets separate nothing. */
export function splitSyntax(text: string): Syntax {
  const plain = text.replace(/\/\*.*?\*\//g, "");
  const [head = "", ...tokens] = plain.match(/(?:[^\s,([]|\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])+,?/g) ?? [];
  const count = tokens.findLastIndex((token) => token.endsWith(",")) + 2;
  return {
    mnemonic: head.replace(/(_e32|_e64|_sdwa|_dpp)+$/, ""),
    operands: tokens.slice(0, count).map((token) => token.replace(/,$/, "")),
    modifiers: tokens.slice(count),
  };
}

export interface Register {
  readonly file: "s" | "v" | "a" | "ttmp";
  readonly index: number;
  readonly dwords: number;
  readonly half: "l" | "h" | undefined;
}

/** Reads `v3`, `s[4:7]` or `v1.h`. */
export function parseRegister(operand: string): Register | undefined {
  const match = /^([sva]|ttmp)(?:(\d+)|\[(\d+):(\d+)\])(?:\.([lh]))?$/.exec(operand);
  if (!match) return undefined;
  const [, file, single, first = single, last = single, half] = match;
  return {
    file: file as Register["file"],
    index: Number(first),
    dwords: Number(last) - Number(first) + 1,
    half: half as Register["half"],
  };
}
