/** Tells a host program that uses an AMD GPU from any other file, without running it. */

import { execFile } from "node:child_process";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { EM, matchTarget, PT, parseTargetId } from "@gpu/codeobject";
import { amdCodeIn, type GpuCode, gpuCodeIn } from "./gpu-code.ts";

/** A host executable that holds code for AMD GPUs, links a library that does, or links one of AMD's runtimes. */
export interface HostProgram {
  /** The program itself or else its libraries. It is empty where all code is made or loaded at run time. */
  readonly code: readonly GpuCode[];
  /** Whether a GPU with this target ID has code to run. */
  runsOn(target: string): boolean;
}

const AMD_RUNTIME = /^lib(amdhip64|hsa-runtime64)\.so/;
/** The program headers follow the file's own, and are a few dozen at most. */
const HEAD_BYTES = 4096;
const ElfHeader = { machine: 18, segments: 32, segmentSize: 54, segmentCount: 56 } as const;

/** Zeros stand for what the file lacks, and for all of one that cannot be read. */
function headOf(path: string): Buffer {
  const head = Buffer.alloc(HEAD_BYTES);
  let fd: number | undefined;
  try {
    // Opening a pipe could block, and reading one would use it up.
    if (statSync(path, { bigint: true }).isFile()) fd = openSync(path, "r");
    if (fd !== undefined) readSync(fd, head);
  } catch {
    // Whoever goes on to use the file will say what is wrong with it.
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
  return head;
}

/** A position-independent executable has the type of a shared library, but names its dynamic linker. */
function isHostExecutable(head: Buffer): boolean {
  const machine = head.readUInt16LE(ElfHeader.machine);
  if (head.toString("latin1", 0, 5) !== "\x7fELF\x02" || machine === EM.AMDGPU || machine === EM.CUDA)
    return false;
  const [first, size] = [head.readUInt32LE(ElfHeader.segments), head.readUInt16LE(ElfHeader.segmentSize)];
  return Array.from(
    { length: head.readUInt16LE(ElfHeader.segmentCount) },
    (_, index) => first + index * size,
  ).some((at) => at + 4 <= HEAD_BYTES && head.readUInt32LE(at) === PT.INTERP);
}

/** The libraries that the dynamic linker would load: a path for each that it finds, and otherwise the name. */
function librariesOf(path: string): Promise<string[]> {
  return new Promise((done) => {
    // ldd fails for a program of another machine, which then has no libraries here.
    execFile("ldd", [resolve(path)], (_error, stdout) => {
      const rows = stdout.matchAll(/^\t(\S+) => (?:(\/.*) \(0x|not found)/gm);
      done(Array.from(rows, ([, name, found]) => found ?? (name as string)));
    });
  });
}

/** A host file can also be a mere container for a program whose `main` runs on the GPU. */
async function wrapsGpuProgram(path: string): Promise<boolean> {
  for await (const found of amdCodeIn(path))
    return "image" in found && found.image.elf.symbol("_start.kd") !== undefined;
  return false;
}

/** Returns nothing for any other file: a GPU image, a library, or a program that has no use for a GPU. */
export async function readHostProgram(path: string): Promise<HostProgram | undefined> {
  if (!isHostExecutable(headOf(path)) || (await wrapsGpuProgram(path))) return undefined;
  let code = await gpuCodeIn([path]);
  if (code.length === 0) {
    const libraries = await librariesOf(path);
    code = await gpuCodeIn(libraries.filter((library) => library.startsWith("/")));
    if (code.length === 0 && !libraries.some((library) => AMD_RUNTIME.test(basename(library))))
      return undefined;
  }
  const targets = code.flatMap((file) => file.targets);
  return {
    code,
    runsOn: (gpu) =>
      targets.length === 0
        ? parseTargetId(gpu) !== undefined
        : targets.some((target) => matchTarget(target, gpu).runs),
  };
}
