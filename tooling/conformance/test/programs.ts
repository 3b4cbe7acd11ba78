import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compile, findClang, llvmTool } from "@gpu/toolchain";
import { runTool } from "@gpu/toolchain/build";
import { expect, onTestFinished } from "vitest";

const gpu = fileURLToPath(import.meta.resolve("@gpu/cli/dist/gpu.js"));

export const programPath = (name) => fileURLToPath(new URL(`../programs/${name}`, import.meta.url));

/** A folder that goes when the test ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "gpu-programs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function run(command, args) {
  const env = { ...process.env, TZ: "UTC", GREETING: "hello", STARTED: `${Math.floor(Date.now() / 1000)}` };
  const { status, stdout, stderr } = spawnSync(command, args, { env, encoding: "utf8" });
  return { status, stdout, stderr };
}

/** Compiles one of `programs/` with today's libc, for gfx1030 unless `options` say otherwise. */
export async function build(name, options, flags = []) {
  const image = join(scratch(), "image");
  await compile([...flags, programPath(name), "-o", image], {
    arch: "gfx1030",
    updateLibc: true,
    ...options,
  });
  return image;
}

export const onEmulator = (...args) =>
  run(process.execPath, [gpu, "--device=emulator", "--timeout=300", ...args]);

/** Compiles for the host, with its own C and C++ libraries, and runs the result. */
export async function onHost(name, flags = []) {
  const program = join(scratch(), "program");
  const driver = llvmTool(findClang(19), name.endsWith(".c") ? "clang" : "clang++");
  await runTool(driver, [programPath(name), ...flags, "-lm", "-o", program]);
  return run(program, []);
}

/** Checks that a program does on the emulator what it does on the host. */
export async function expectLikeHost(name, options, flags = []) {
  const expected = await onHost(name);
  expect(expected).toMatchObject({ status: 0, stdout: expect.stringContaining("\n") });
  expect(onEmulator(await build(name, options, flags))).toEqual(expected);
}
