// This runs with no compiler installed, so the clang that it hands over is a folder with nothing in it.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import {
  buildLibc,
  type Clang,
  checkLibcTools,
  clangFor,
  compile,
  findClang,
  findCuda,
  findLibc,
  listClangs,
  llvmTool,
  ToolchainError,
  tripleOf,
} from "@gpu/toolchain";

const code = (expected: ToolchainError["code"]) => (error: unknown) =>
  error instanceof ToolchainError && error.code === expected;

mkdirSync("empty/bin", { recursive: true });
const clang: Clang = { release: 19, version: "19.0.99", bin: resolve("empty/bin") };
const triple = tripleOf("gfx1030");
assert.deepEqual([triple, tripleOf("sm_90")], ["amdgcn-amd-amdhsa", "nvptx64-nvidia-cuda"]);
assert(listClangs().every(({ release, version }) => version.startsWith(String(release))));
assert.notEqual(findCuda(), "");
assert.equal(findLibc(clang, triple), undefined);

assert.throws(() => findClang(3), code("NO_CLANG"));
assert.throws(() => clangFor("z80"), code("BAD_TARGET"));
assert.throws(() => llvmTool(clang, "llvm-ar"), code("NO_TOOL"));
assert.throws(() => checkLibcTools(clang), code("NO_TOOL"));
await assert.rejects(
  buildLibc(clang, triple, { source: "empty", onProgress: ({ step }) => step }),
  ToolchainError,
);
await assert.rejects(compile(["a.c"], { arch: "z80", clang, libc: false, waveSize: 64 }), code("BAD_TARGET"));
