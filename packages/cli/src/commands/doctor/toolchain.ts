import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type DeviceInfo, run } from "@gpu/loader";
import { withFlagNames } from "@gpu/testing/flags";
import {
  type Clang,
  checkLibcTools,
  clangFor,
  compile,
  findClang,
  findLibc,
  listClangs,
  tripleOf,
} from "@gpu/toolchain";
import { describeError } from "../../report.ts";
import { ScratchFolder } from "../../scratch.ts";
import { attempt, type Finding, note, ok, problem } from "./finding.ts";
import { TIMEOUT_MS } from "./probes.ts";

const PROGRAM = `#include <stdio.h>
int main(int argc, char **argv) { printf("%s %d", argv[1], argc); }
`;

/** With no compiler one can still run programs, so what is missing is only a note. */
export async function checkClangs(): Promise<Finding[]> {
  const clangs = listClangs();
  if (clangs.length === 0) return [await attempt("clang", () => findClang().bin, note)];
  const describe = (clang: Clang) => () => {
    checkLibcTools(clang);
    return `${clang.version} in ${clang.bin}, with the tools that build its libc`;
  };
  return Promise.all(clangs.map((clang) => attempt(`clang ${clang.release}`, describe(clang), note)));
}

async function compileAndRun(clang: Clang, arch: string, device: string): Promise<Finding> {
  using scratch = new ScratchFolder("gpu-doctor-");
  const { path: cwd, env, signal } = scratch;
  writeFileSync(join(cwd, "hello.c"), PROGRAM);
  await compile(["hello.c", "-o", "hello"], { arch, clang, cwd, env, signal });
  const { stdout, message } = await run(join(cwd, "hello"), {
    device,
    args: ["hello"],
    timeoutMs: TIMEOUT_MS,
    signal,
  });
  if (message) return problem(device, withFlagNames(message));
  if (`${stdout}` !== "hello 2") return problem(device, `a program printed ${JSON.stringify(`${stdout}`)}`);
  return ok(device, `ran a program built with LLVM ${clang.version}'s libc`);
}

/** Compiles a C program and runs it on the device, if the libc for that has been built. */
export async function checkLibc({ backend, index, target }: DeviceInfo): Promise<Finding[]> {
  const device = `${backend}:${index}`;
  if (listClangs().length === 0) return [];
  try {
    const clang = clangFor(target);
    const libc = findLibc(clang, tripleOf(target));
    const update = `Run: gpu cc --arch ${target} --update-libc`;
    const notes = libc?.isOutdated ? [note(device, "an earlier release built the libc", update)] : [];
    if (libc) return [await compileAndRun(clang, target, device), ...notes];
    return [
      note(device, `the libc for ${target} is not built yet`, `Run: gpu cc --arch ${target} --build-libc`),
    ];
  } catch (error) {
    return [problem(device, describeError(error))];
  }
}
