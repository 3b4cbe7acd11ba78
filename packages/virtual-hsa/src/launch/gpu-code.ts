/** Finds out which AMD GPUs the code in a host program or library is for. */

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { CodeObjectError, parseTargetId, type Source } from "@gpu/codeobject";
import { type Found, findImages } from "@gpu/codeobject/containers";

/** A host file that holds code for AMD GPUs. */
export interface GpuCode {
  readonly path: string;
  /** The target IDs, such as `gfx90a:xnack-`. There is at least one. */
  readonly targets: readonly string[];
}

function fileSource(fd: number): Source {
  return {
    size: fstatSync(fd).size,
    read(offset, length) {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, readSync(fd, bytes, 0, length, offset));
    },
  };
}

/** The code for AMD GPUs in a file. A file that is deleted, unreadable or damaged says nothing about its GPU. */
export async function* amdCodeIn(path: string): AsyncGenerator<Found & { readonly target: string }> {
  let fd: number | undefined;
  try {
    fd = openSync(path, "r");
    for await (const found of findImages(fileSource(fd))) {
      const { target = "" } = found;
      if (parseTargetId(target)) yield { ...found, target };
    }
  } catch (error) {
    if (!(error instanceof CodeObjectError || "syscall" in Object(error))) throw error;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

async function targetsIn(path: string): Promise<string[]> {
  const targets: string[] = [];
  for await (const { target } of amdCodeIn(path)) {
    // Each source file adds the same targets again, and a library may have gigabytes of them.
    if (targets.includes(target)) break;
    targets.push(target);
  }
  return targets;
}

/** Those of the files that hold code for AMD GPUs, in the same order. */
export async function gpuCodeIn(paths: Iterable<string>): Promise<GpuCode[]> {
  const found: GpuCode[] = [];
  for (const path of paths) {
    const targets = await targetsIn(path);
    if (targets.length > 0) found.push({ path, targets });
  }
  return found;
}
