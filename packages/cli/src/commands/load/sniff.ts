// Cheap looks at a file, which spare most runs from loading the code that the answer would call for.
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { EM } from "@gpu/codeobject";

const MACHINE_OFFSET = 18;

/** A pipe cannot be read twice. After a plain stat of one, Node 20 also stops following links to modules. */
const isRegularFile = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false })?.isFile();

/** What an ELF file is for. What cannot be read is left for the loader to explain. */
export function elfKindOf(path: string): "host" | "gpu" | undefined {
  const header = Buffer.alloc(MACHINE_OFFSET + 2);
  let fd: number | undefined;
  try {
    if (!isRegularFile(path)) return undefined;
    fd = openSync(path, "r");
    readSync(fd, header);
  } catch {
    return undefined;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
  if (header.toString("latin1", 0, 4) !== "\x7fELF") return undefined;
  const machine = header.readUInt16LE(MACHINE_OFFSET);
  return machine === EM.AMDGPU || machine === EM.CUDA ? "gpu" : "host";
}

/** Whether `gpu load` would find a `main` to run in this file. */
export async function isGpuProgram(path: string): Promise<boolean> {
  try {
    if (!isRegularFile(path)) return false;
    const { loadableImages } = await import("@gpu/codeobject/containers");
    const images = await loadableImages(readFileSync(path));
    return images.some(({ kernels }) => kernels.some(({ name }) => name === "_start"));
  } catch {
    return false;
  }
}
