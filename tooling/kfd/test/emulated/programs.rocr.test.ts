import { readFileSync } from "node:fs";
import { readImage } from "@gpu/codeobject";
import { constants, hostAddressOf, Runtime } from "@gpu/hsa-ffi";
import { openDevice, run } from "@gpu/loader";
import { compileOnClient, imagePath } from "@gpu-tooling/device-client";
import { describe, expect, test } from "vitest";
import { currentRelease } from "../../dist/index.js";
import { build, outputPath, source } from "../images.ts";
import { spinUntil, useEmulatedGpus } from "../support.ts";

// Each generation sets up stacks in its own way.
const targets = currentRelease().processors;
useEmulatedGpus(targets);

const endings = imagePath("endings");

async function ending(image: string, options: object) {
  const { status, stdout } = await run(image, { device: "hsa", timeoutMs: 120_000, ...options });
  return { status, stdout: stdout.toString() };
}

test.each(targets)("a program with a deep stack runs on the %s among the GPUs", async (arch) => {
  const image = outputPath();
  await compileOnClient(["tooling/device-client/programs/endings.c", "-o", image], { arch, dialect: 22 });
  const result = await ending(image, { args: ["recurse", "40"], blocks: 3, threads: 100 });
  expect(result).toEqual({ status: 0, stdout: "run 1: recurse\n" });
});

test("a program for a generic target runs, if the release knows such targets", async () => {
  const image = outputPath();
  const options = { arch: "gfx10-3-generic", codeObjectVersion: 6, dialect: 22 };
  await compileOnClient(["tooling/device-client/programs/endings.c", "-o", image], options);
  const result = await ending(image, { args: ["return", "3"] }).catch(({ code }) => code);
  expect(result).toEqual(
    currentRelease().knowsGenericTargets ? { status: 3, stdout: "run 1: return\n" } : "BAD_IMAGE",
  );
});

test("kernels of one image that differ in wave size are each served with their own", async () => {
  const image = readImage(readFileSync(await build([source("mixed-waves.c")], { libc: false })));
  expect(Object.fromEntries(image.kernels.map(({ name, waveSize }) => [name, waveSize]))).toEqual({
    narrow: 32,
    wide: 64,
  });

  const calls = [];
  function double(port) {
    calls.push(port.lanes.length);
    for (const lane of port.lanes) port.setInteger(lane, 0, 2 * port.int32(lane, 0));
  }
  const kernels = ["narrow", "wide", "narrow"];
  const handlers = new Map([[0x7001, double]]);
  const { status } = await run(image, {
    device: "hsa",
    kernels,
    handlers,
    blocks: 8,
    threads: 128,
    timeoutMs: 120_000,
  });
  expect(status).toBe(0);
  expect(calls).toEqual([...Array(32).fill(32), ...Array(16).fill(64), ...Array(32).fill(32)]);
});

describe("each ending gives its status with the output written, and the device runs the next program", () => {
  test.each([
    ["exit from one wave while others run", ["exit", "7"], 7],
    ["abort", ["abort"], 134],
    ["a trap", ["trap"], 132],
    ["a bad address", ["bad-address"], 139],
    ["a stack overflow", ["recurse", "100000"], 139],
  ])("%s", async (_name, args, status) => {
    using device = await openDevice({ device: "hsa" });
    for (let round = 0; round < 2; round++) {
      const result = await ending(endings, { device, args, blocks: 2, threads: 40 });
      expect(result).toEqual({ status, stdout: `run 1: ${args[0]}\n` });
      expect(await ending(endings, { device, args: ["return", "3"] })).toEqual({
        status: 3,
        stdout: "run 1: return\n",
      });
    }
  });

  test("a timeout", async () => {
    using device = await openDevice({ device: "hsa" });
    // On a slow machine a short limit can pass before the program has printed.
    let result = { stdout: "" };
    for (let timeoutMs = 250; result.stdout === ""; timeoutMs *= 2) {
      result = await ending(endings, { device, args: ["loop"], timeoutMs });
    }
    expect(result).toEqual({ status: 124, stdout: "run 1: loop\n" });
    expect(await ending(endings, { device, args: ["return", "3"] })).toEqual({
      status: 3,
      stdout: "run 1: return\n",
    });
  });
});

describe("a kernel reaches only what its GPU was given", async () => {
  const image = readImage(readFileSync(await build([source("peek.c")], { libc: false })));

  async function peek(place: (device) => { address: bigint } | Promise<{ address: bigint }>) {
    using device = await openDevice({ device: "hsa:0" });
    const { address } = await place(device);
    const result = device.allocate(4, "host");
    const args = new Uint8Array(BigUint64Array.of(address, result.address).buffer);
    const launch = device
      .load(image)
      .kernel("peek")
      .launch({ blocks: [1, 1, 1], threads: [1, 1, 1] }, args);
    const status = spinUntil(() => launch.poll() !== "running" && launch.poll());
    return status === "finished" ? device.view(result)[0] : status.kind;
  }

  const bytes = Uint8Array.of(42, 0, 0, 0);

  test("pinned memory, at the pin's address and while it is pinned", async () => {
    expect(await peek((device) => device.pin(bytes))).toBe(42);
    expect(await peek((device) => device.pin(bytes) && { address: hostAddressOf(bytes) })).toBe("memory");
    expect(await peek(() => ({ address: hostAddressOf(bytes) }))).toBe("memory");
  });

  test("not another GPU's memory", async () => {
    using other = await openDevice({ device: "hsa:1" });
    expect(await peek(() => other.allocate(4, "device"))).toBe("memory");
  });

  test("not the host's pool memory, until access is allowed", async () => {
    using runtime = new Runtime();
    const [cpu, gpu] = runtime.agents;
    const pool = cpu.pools.find(
      ({ flags }) => flags === constants.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED,
    );
    using allowed = pool.allocate(4, [gpu]);
    using hidden = pool.allocate(4);
    expect([await peek(() => allowed), await peek(() => hidden)]).toEqual([0, "memory"]);
  });
});
