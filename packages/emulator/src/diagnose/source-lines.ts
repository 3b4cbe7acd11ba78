import type { Elf } from "@gpu/codeobject";
import { hex } from "../numbers.ts";

const TIMEOUT_MS = 10_000;

/** `llvm-symbolizer` from the PATH, or else the newest that has its release in its name, as Debian's do. */
function findSymbolizer(): string | undefined {
  const { readdirSync } = process.getBuiltinModule("node:fs");
  const { delimiter } = process.getBuiltinModule("node:path");
  const namesIn = (folder: string) => {
    try {
      return readdirSync(folder).filter((name) => /^llvm-symbolizer(-\d+)?$/.test(name));
    } catch {
      return [];
    }
  };
  const release = (name: string) => Number(/\d+$/.exec(name)?.[0] ?? Number.MAX_SAFE_INTEGER);
  const names = (process.env.PATH ?? "").split(delimiter).flatMap(namesIn);
  return names.sort((a, b) => release(b) - release(a))[0];
}

/** For each address of an image, its source lines, innermost first. Without debug information or LLVM, none. */
export function sourceLines(elf: Elf, bytes: Uint8Array, addresses: readonly number[]): string[][] {
  const symbolizer = elf.section(".debug_line") && findSymbolizer();
  if (!symbolizer) return [];
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { mkdtempSync, rmSync, writeFileSync } = process.getBuiltinModule("node:fs");
  const { join } = process.getBuiltinModule("node:path");
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(process.getBuiltinModule("node:os").tmpdir(), "gpu-"));
    const file = join(folder, "image");
    writeFileSync(file, bytes);
    const args = [`--obj=${file}`, "--output-style=JSON", ...addresses.map(hex)];
    // The image has all that is needed, so no server is to be asked.
    const env = { ...process.env, DEBUGINFOD_URLS: "" };
    const answers: Answer[] = JSON.parse(
      spawnSync(symbolizer, args, { encoding: "utf8", timeout: TIMEOUT_MS, env }).stdout,
    );
    return answers.map(({ Symbol: frames = [] }) =>
      frames.filter((frame) => frame.FileName).map(describeFrame),
    );
  } catch {
    // The report is worth having without them.
    return [];
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

interface Frame {
  readonly FunctionName: string;
  readonly FileName: string;
  readonly Line: number;
}

interface Answer {
  readonly Symbol?: readonly Frame[];
}

function describeFrame({ FunctionName, FileName, Line }: Frame): string {
  return `${Line > 0 ? `${FileName}:${Line}` : FileName} in ${FunctionName}`;
}
