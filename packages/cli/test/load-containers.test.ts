import { expect, test } from "vitest";
import { fixture, gpu, patched, program, write } from "./binaries.ts";

const E_FLAGS = 48;
const GFX10_3_GENERIC = 0x53;

/** The same program for the generic target, with a greeting that tells it apart. */
const generic = patched(patched(program("hello"), E_FLAGS, [GFX10_3_GENERIC]), "Hello", "Howdy");

function load(images) {
  const file = write.compressedBundle(write.bundle(images), { level: 6 });
  return gpu(["load", "--device", "emulator", "-"], file);
}

test("gpu load takes a container, and prefers an exact image to a generic one", () => {
  expect(load({ generic, exact: program("hello") }).stdout).toMatch(/^Hello/);
  expect(load({ other: fixture("sm_80-cuda12.cubin"), generic }).stdout).toMatch(/^Howdy/);
});

test("gpu load says what a container holds instead of a program", () => {
  const { status, stderr } = load({ [write.hipId("gfx1100")]: fixture("gfx1100.bc") });
  expect(status).toBe(125);
  expect(stderr).toContain("only bitcode for gfx1100");
});
