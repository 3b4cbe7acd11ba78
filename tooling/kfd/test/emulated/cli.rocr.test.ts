import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expectedTour, imagePath, runTour } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import { currentRelease, emulatedEnvironment } from "../../dist/index.js";

delete process.env.LD_PRELOAD;

const gpu = fileURLToPath(import.meta.resolve("@gpu/cli/dist/gpu.js"));
const machine = (targets = ["gfx1030"], options = {}) =>
  emulatedEnvironment(currentRelease(), targets, options);

function load(env: object, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [gpu, "load", ...args], {
    env: { ...process.env, ...env },
    encoding: "utf8",
    timeout: 120_000,
  });
  return { status, stdout, stderr };
}

test.each([
  ["tour-18", 18],
  ["tour-19", 19],
  ["tour-23", 23],
  ["tour-wave64", 22],
])("gpu load --device hsa runs %s", (name, dialect) => {
  const variables = Object.entries(machine()).map((entry) => entry.join("="));
  const command = ["env", ...variables, process.execPath, gpu, "load", "--device", "hsa"];
  expect(runTour(command, imagePath(name))).toEqual(expectedTour(dialect));
});

test("with no --device, an AMD GPU is preferred to the emulator, and a fault is explained", () => {
  expect(load(machine(), imagePath("endings"), "bad-address")).toEqual({
    status: 139,
    stdout: "run 1: bad-address\n",
    stderr: expect.stringContaining("gpu: memory fault in _start: the page at 0xdead0000 is not mapped\n"),
  });
});

test("a fault after which the driver stops the process's queues still ends the run", () => {
  const result = load(machine(["gfx1030"], { evictsOnFault: true }), imagePath("endings"), "bad-address");
  expect(result).toMatchObject({ status: 139, stdout: "run 1: bad-address\n" });
});

test.each([
  [
    "no runtime",
    { GPU_HSA_LIBRARY: "/nonexistent/libhsa.so" },
    /cannot load the HSA runtime.*libhsa\.so.*Install ROCm/,
  ],
  [
    "no driver",
    machine([], { openError: "ENOENT" }),
    /driver is not available.*Load the amdgpu kernel module/,
  ],
  [
    "no permission",
    machine([], { openError: "EACCES" }),
    /no permission.*\/dev\/kfd.*Join the groups render and video/,
  ],
  ["a GPU that the runtime does not know", machine(["gfx9999"]), /finds no GPU.*new enough/],
  ["the wrong GPU", machine(["gfx90a"]), /built for gfx1030, but hsa:0 is gfx90a/],
])("with %s, it says so and what to do", (_name, env, message) => {
  const { status, stdout, stderr } = load(env, "--device", "hsa", imagePath("hello"));
  expect({ status, stdout, stderr }).toEqual({
    status: 125,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
