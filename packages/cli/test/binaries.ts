import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { fixture, fixturePath, patched } from "../../codeobject/test/support.ts";

export * from "../../codeobject/test/support.ts";
export * as write from "../../codeobject/test/writers.ts";

export const BIN = fileURLToPath(new URL("../dist/gpu.js", import.meta.url));

export const program = (name) =>
  readFileSync(new URL(`../../../tooling/device-client/images/${name}.hsaco`, import.meta.url));

/** Runs the command in @gpu/codeobject's folder of fixtures. */
export function gpu(args, input) {
  return spawnSync(process.execPath, [BIN, ...args], { cwd: fixturePath(""), input, encoding: "utf8" });
}

/** A path in a folder that goes when the test ends, with `contents` if they are given. */
export function scratchFile(name, contents) {
  const folder = mkdtempSync(join(tmpdir(), "gpu-binaries-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  if (contents) writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/** A code object in which the kernel `store` has another name of five bytes. */
export const withStoreRenamed = (name) =>
  patched(fixture("gfx90a.hsaco"), Buffer.from("\xa5store", "latin1"), [0xa5, ...Buffer.from(name)]);
