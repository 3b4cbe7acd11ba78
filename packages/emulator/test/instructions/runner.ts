/** Runs the tests' kernels on the emulator's own `Machine`. `tooling/isa` has a runner for any `Device`. */
import { readImage } from "@gpu/codeobject";
import { Machine } from "../../src/index.ts";
import { finish } from "../kernels.ts";
import { KERNEL } from "./code-object.ts";

export const PROCESSORS = {
  "gfx10.3": "gfx1030",
  gfx11: "gfx1151",
  gfx12: "gfx1201",
  gfx942: "gfx942",
  gfx90a: "gfx90a",
  gfx950: "gfx950",
  gfx908: "gfx908",
  gfx906: "gfx906",
  gfx900: "gfx900",
};

export const RECORD_BYTES = 64;
export const MAX_THREADS = 1024;
/** A kernel may use this much LDS, and as much global memory besides its threads' records. */
export const SPARE_BYTES = 8192;

export function machineRunner(options = {}) {
  const machine = new Machine({ workers: 1, ...options });
  const pointers = [MAX_THREADS * RECORD_BYTES, SPARE_BYTES].map((size) => machine.memory.allocate(size));
  const args = new Uint8Array(BigUint64Array.from(pointers).buffer);
  return {
    processors: PROCESSORS,
    spare: pointers[1],
    /** Runs one block with a thread for each record, and gives the records afterwards. A fault is thrown. */
    run(image, records) {
      const stored = machine.memory.view(pointers[0], records.length);
      stored.set(records);
      const program = machine.load(readImage(image));
      const threads = [records.length / RECORD_BYTES, 1, 1];
      const status = finish(program.kernel(KERNEL).launch({ blocks: [1, 1, 1], threads, args }));
      program[Symbol.dispose]();
      if (status !== "finished") throw new Error(status.message);
      return stored.slice();
    },
  };
}
