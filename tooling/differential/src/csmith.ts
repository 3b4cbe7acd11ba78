import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { runTool } from "@gpu/toolchain/build";
import type { Program } from "./lanes.ts";

/** One thread of integer and pointer code from csmith, which leaves a file of its own in `folder`. */
export async function csmithProgram(seed: number, folder: string): Promise<Program> {
  const flags = ["--seed", `${seed}`, "--no-argc", "--concise", "--max-funcs", "6", "--output", "csmith.c"];
  await runTool("csmith", flags, { cwd: folder });
  return {
    source: await readFile(join(folder, "csmith.c"), "utf8"),
    blocks: 1,
    threads: 1,
    results: ["the checksum"],
  };
}
