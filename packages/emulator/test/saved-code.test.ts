// It uses the built package, since only that has the hash under which translations are saved.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readImage } from "@gpu/codeobject";
import { Machine } from "@gpu/emulator";
import { afterAll, expect, test } from "vitest";
import { assemble } from "./instructions/assembler.ts";
import { finish } from "./kernels.ts";

const cacheDirectory = mkdtempSync(join(tmpdir(), "gpu-saved-code-"));
afterAll(() => rmSync(cacheDirectory, { recursive: true }));
const image = readImage(
  readFileSync(new URL("../../../tooling/device-client/images/kernels.hsaco", import.meta.url)),
);

/** Launches the kernel `count` on three threads, and gives its counter. `padding` moves the image. */
function count({ padding = 0, tamper = undefined } = {}) {
  using machine = new Machine({ workers: 1, cacheDirectory });
  machine.memory.allocate(padding);
  const program = machine.load(image);
  const { address } = program.symbol("counter");
  const base = address - image.elf.symbol("counter").value;
  tamper?.(machine.memory.view(base + image.elf.symbol("count").value, 4));
  expect(finish(program.kernel("count").launch({ blocks: [1, 1, 1], threads: [3, 1, 1] }))).toBe("finished");
  return machine.memory.view(address, 1)[0];
}

test("saved code runs at another address, but not in place of code that has been rewritten", () => {
  expect([count(), count({ padding: 123_456 })]).toEqual([103, 103]);
  const end = new Uint8Array(Uint32Array.from(assemble("gfx10.3", "s_endpgm")).buffer);
  expect(count({ tamper: (code) => code.set(end) })).toBe(100);
  expect(count()).toBe(103);
});
