// Where a host program goes on a machine that has AMD GPUs.
import { buildProgram } from "@gpu-tooling/host-programs";
import { expect, test } from "vitest";
import { GPU, machine, spawn } from "../children.ts";

const program = await buildProgram("hip-5", "which-gpu.hip", { arch: "gfx1030" });
const gpu = (targets, ...args) => spawn([process.execPath, GPU, ...args, program], machine(targets));

test("to the first GPU that it has code for", () => {
  expect(gpu(["gfx90a", "gfx1030"])).toEqual({ status: 0, stdout: "1\n", stderr: "" });
  expect(gpu(["gfx90a", "gfx1030"], "test").stdout).toContain("1 passed");
});

test("to the emulator if there is none, or if a flag needs that", () => {
  expect(gpu(["gfx90a"])).toMatchObject({
    stdout: "emulator\n",
    stderr: expect.stringContaining("has no code for gfx90a"),
  });
  expect(gpu(["gfx1030"], "--gpus", "2").stdout).toBe("emulator\n");
});

test("nowhere if --device names a GPU that it has no code for", () => {
  expect(gpu(["gfx90a", "gfx1030"], "--device", "hsa:0")).toMatchObject({ status: 125, stdout: "" });
});
