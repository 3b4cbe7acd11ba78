/** Runs code under the checks of this package's sources, for tests. */
import { readFileSync } from "node:fs";
import { readImage } from "@gpu/codeobject";
import { Machine } from "@gpu/emulator";
import { imageNames, imagePath } from "@gpu-tooling/device-client";
import { finish, run } from "../../emulator/test/kernels.ts";
import { run as runOnLoader } from "../../loader/dist/index.js";
import { Checker } from "../src/index.ts";

const pathOf = (image) => (imageNames.includes(image) ? imagePath(image) : image);

/** Calls `use` with a checked machine. Returns the checker's results, and what `use` returned. */
export async function onCheckedMachine(use, { seed, ...options } = {}) {
  const checker = new Checker(options);
  const machine = new Machine({ seed, createProbes: checker.createProbes });
  try {
    return { ...(await use(machine, checker)), ...(await checker.takeResults()) };
  } finally {
    machine[Symbol.dispose]();
  }
}

/** Runs a few instructions, written as in the emulator's `test/kernels.ts`. */
export function checkCode(code, { check, seed, ...shape } = {}) {
  return onCheckedMachine((machine) => run(machine, code, shape), { check, seed });
}

/**
 * Launches one kernel of a committed image, or of a file. Each of `buffers` is a size or a typed array, and becomes a
 * pointer argument. The result's `buffers` are their bytes afterwards.
 */
export function checkKernel(image, name, { blocks = 1, threads = 1, buffers = [], ...options } = {}) {
  return onCheckedMachine((machine) => {
    const blocksOfMemory = buffers.map((buffer) => {
      const bytes = new Uint8Array(buffer.buffer ?? buffer);
      const address = machine.memory.allocate(bytes.length, 256);
      machine.memory.view(address, bytes.length).set(bytes);
      return { address, size: bytes.length };
    });
    const args = new Uint8Array(BigUint64Array.from(blocksOfMemory, ({ address }) => address).buffer);
    const kernel = machine.load(readImage(readFileSync(pathOf(image)))).kernel(name);
    const status = finish(kernel.launch({ blocks: [blocks, 1, 1], threads: [threads, 1, 1], args }));
    return {
      status,
      buffers: blocksOfMemory.map(({ address, size }) => machine.memory.view(address, size).slice()),
    };
  }, options);
}

/** Runs a whole program, with its host calls. This goes through the loader, and so uses this package as it was built. */
export function checkProgram(image, options = {}) {
  return runOnLoader(pathOf(image), { check: true, ...options });
}

/** The line of each site's innermost frame that is in `file`. */
export const linesOf = ({ sites }, file) =>
  sites.map(({ location }) => location.frames.find((frame) => frame.file?.endsWith(file))?.line);
