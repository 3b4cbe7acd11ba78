/** The files that the host-call workloads read, and the comparison of those that they write. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** What must agree between two runs: every byte in its place, or only the lines or the characters in any order. */
export type Order = "exact" | "lines" | "characters";

export function writeInputs(folder: string): void {
  const lines = (count: number, line: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
  const short = lines(850_000, (index) => `line ${index} ${"text ".repeat(index % 6)}`);
  const inputs = {
    "short.txt": short,
    "input.txt": short,
    "input.bin": short,
    "long.txt": lines(10_000, (index) => `${index} `.repeat(500).slice(0, 999)),
    "numbers.txt": lines(2000, (index) => `${10_000 + 37 * index}`),
  };
  for (const [name, contents] of Object.entries(inputs)) writeFileSync(join(folder, name), contents);
}

/** Sums up and removes the `.log` files of a run. */
export function takeOutputs(folder: string, order: Order): string {
  const hash = createHash("sha1");
  for (const name of readdirSync(folder).sort()) {
    if (!name.endsWith(".log")) continue;
    hash.update(name).update(normalised(readFileSync(join(folder, name)), order));
    rmSync(join(folder, name));
  }
  return hash.digest("hex");
}

function normalised(contents: Buffer, order: Order): Buffer {
  if (order === "exact") return contents;
  if (order === "characters") return contents.sort();
  return Buffer.from(contents.toString("latin1").split("\n").sort().join("\n"), "latin1");
}
