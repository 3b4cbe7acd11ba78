import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compileOnClient, expectedTour, imagePath, runTour } from "@gpu-tooling/device-client";
import { expect, onTestFinished, test } from "vitest";
import { currentRelease } from "../../dist/index.js";
import { GPU, isOurs, machine, spawn } from "../children.ts";
import { build, outputPath, source } from "../images.ts";

const release = currentRelease();

const load = (env: object, ...args: string[]) => spawn([process.execPath, GPU, "load", ...args], env);

test.each([
  ["tour-18", 18],
  ["tour-19", 19],
  ["tour-23", 23],
  ["tour-wave64", 22],
])("gpu load --device hsa runs %s", (name, dialect) => {
  const variables = Object.entries(machine()).map((entry) => entry.join("="));
  const command = ["env", ...variables, process.execPath, GPU, "load", "--device", "hsa"];
  const tour = runTour(command, imagePath(name));
  expect({ ...tour, stderr: tour.stderr.filter(isOurs) }).toEqual(expectedTour(dialect));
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

test("a memory fault in a kernel with no stack is reported", async () => {
  const image = await build([source("peek.c")], { libc: false });
  expect(load(machine(), "--kernel", "peek", "--arg", "null", "--arg", "null", image)).toMatchObject({
    status: 139,
    stderr: expect.stringContaining("gpu: memory fault in peek: the page at 0x0 is not mapped"),
  });
});

test("malloc gives NULL when the GPU is full", async () => {
  const arch = release.reclaimsScratch ? "gfx942" : "gfx90a";
  const image = outputPath();
  await compileOnClient([source("fill-memory.c"), "-o", image], { arch, dialect: 19 });
  const { status, stdout } = load(machine([arch], { vramSize: 2 ** 30 }), "--device", "hsa", image);
  expect({ status, stdout }).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^NULL after 1[2-5] blocks\n$/),
  });
});

test.each([
  ["by default", {}, release.dumpsCore === "always"],
  ["when the user asks for one", { HSA_DISABLE_COREDUMP_ON_EXCEPTION: "0" }, release.dumpsCore !== "never"],
])("where core files are allowed, a trap leaves one %s only if the release must", (_name, env, dumps) => {
  const cwd = mkdtempSync(join(tmpdir(), "kfd-cores-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const command = [
    "prlimit",
    "--core=unlimited",
    process.execPath,
    GPU,
    "load",
    imagePath("endings"),
    "trap",
  ];
  const { status, stdout } = spawn(
    command,
    { ...machine(), ...env, HSA_COREDUMP_PATTERN: "gpucore.%p" },
    cwd,
  );
  expect({ status, stdout, files: readdirSync(cwd) }).toEqual({
    status: 132,
    // Some releases announce the file on stdout.
    stdout: dumps ? expect.stringContaining("run 1: trap\n") : "run 1: trap\n",
    files: dumps ? [expect.stringMatching(/^gpucore\.\d+$/)] : [],
  });
});

test("gpu doctor tells which release it found", () => {
  const { stdout } = spawn([process.execPath, GPU, "doctor"], machine());
  expect(stdout).toContain(
    `HSA runtime library ${release.libraryVersion}, from ${realpathSync(release.library)}`,
  );
});

test.each([
  [
    "no runtime",
    { GPU_HSA_LIBRARY: "/nonexistent/libhsa.so" },
    /cannot load the HSA runtime.*libhsa\.so.*Install ROCm.*amdrocm-runtime/,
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
  ["a runtime that ignores WSL's GPU", machine([], { wsl: true }), /WSL.*HSA_ENABLE_DXG_DETECTION=1/],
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
