import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readImage } from "@gpu/codeobject";
import { type CompileOptions, compile, findClang } from "@gpu/toolchain";
import { afterAll } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "kfd-images-"));
afterAll(() => rmSync(folder, { recursive: true }));
let built = 0;

export const outputPath = () => join(folder, `image-${built++}`);

export const source = (name: string) => join(import.meta.dirname, "programs", name);

/** Compiles with clang 19 for gfx1030, unless told otherwise, and returns the output's path. */
export async function build(args: string[], options: Partial<CompileOptions> = {}) {
  const path = outputPath();
  await compile([...args, "-o", path], { arch: "gfx1030", clang: findClang(19), ...options });
  return path;
}

export async function buildKernels(options: Partial<CompileOptions> = {}, ...flags: string[]) {
  return readImage(readFileSync(await build([source("kernels.c"), ...flags], { libc: false, ...options })));
}
