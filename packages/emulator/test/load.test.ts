import { readFileSync } from "node:fs";
import { CodeObjectError, readImage } from "@gpu/codeobject";
import fc from "fast-check";
import { expect, test } from "vitest";
import { EmulatorError, Machine } from "../src/index.ts";

const original = readFileSync(new URL("../../../tooling/device-client/images/empty.hsaco", import.meta.url));
const machine = new Machine({ workers: 1 });
const one = [1, 1, 1];

test("an unloaded program's memory is gone, and its kernels cannot be launched", () => {
  const program = machine.load(readImage(original));
  const { address, size } = program.symbol("__llvm_rpc_client");
  const kernel = program.kernel("_start");
  expect(machine.memory.view(address, size)).toEqual(new Uint8Array(size));
  program[Symbol.dispose]();
  expect(() => machine.memory.view(address, size)).toThrow("not all in one allocation");
  expect(() => kernel.launch({ blocks: one, threads: one })).toThrow("has been unloaded");
});

test("zero-initialized data is zero even where another program has been", () => {
  for (let load = 0; load < 2; load++) {
    using program = machine.load(readImage(original));
    const { address, size } = program.symbol("__llvm_rpc_client");
    const bytes = machine.memory.view(address, size);
    expect(bytes.some((byte) => byte !== 0)).toBe(false);
    bytes.fill(1);
  }
});

test("a damaged image is refused with a reason, or runs as far as it can", () => {
  // The headers, the metadata, the relocations and the descriptors all come before the code.
  const { offset: end } = readImage(original).elf.section(".text");
  const damage = fc.array(fc.tuple(fc.nat(end), fc.nat(255)), { minLength: 1, maxLength: 6 });
  const outcomes = new Set();
  fc.assert(
    fc.property(damage, (changes) => {
      const bytes = Uint8Array.from(original);
      for (const [at, value] of changes) bytes[at] = value;
      try {
        using program = machine.load(readImage(bytes));
        const dispatch = program.kernel("_end")?.launch({ blocks: one, threads: one });
        dispatch?.step();
        dispatch?.stop();
        outcomes.add("ran");
      } catch (error) {
        if (!(error instanceof EmulatorError || error instanceof CodeObjectError)) throw error;
        outcomes.add("refused");
      }
    }),
    { numRuns: 300, seed: 1 },
  );
  expect(outcomes).toEqual(new Set(["ran", "refused"]));
});
