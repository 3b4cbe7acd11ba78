/** Finds out which AMD GPUs the code in a host program or library is for. */

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { CodeObjectError, parseTargetId, type Source } from "@gpu/codeobject";
import { findImages } from "@gpu/codeobject/containers";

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

async function targetsIn(path: string): Promise<string[]> {
  const targets: string[] = [];
  let fd: number | undefined;
  try {
    fd = openSync(path, "r");
    for await (const { target } of findImages(fileSource(fd))) {
      if (target === undefined || !parseTargetId(target)) continue;
      // Each source file adds the same targets again, and a library may have gigabytes of them.
      if (targets.includes(target)) break;
      targets.push(target);
    }
  } catch (error) {
    // A process also maps files that are deleted, unreadable or not ELF. Those say nothing about its GPU.
    if (!(error instanceof CodeObjectError || "syscall" in Object(error))) throw error;
  } finally {
    if (fd !== undefined) closeSync(fd);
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
