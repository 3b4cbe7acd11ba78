// What real clients can do on the runtime.
import { buildProgram } from "@gpu-tooling/host-programs";
import { expect, test } from "vitest";
import { buildHip, runToEnd, sourcePath } from "./support.ts";

const FEATURES =
  `host_memory managed_memory registered_memory registered_atomics handshake copies pitched_copies fills symbols
  streams event_times callbacks graphs device_malloc recursion dynamic_lds host_threads two_gpus large_block
  cooperative_launch`.split(/\s+/);

const passing = (features) => ({ status: 0, stdout: `${features.join("\n")}\n`, stderr: "" });

test.each([
  ["hip-5", "gfx90a"],
  ["hip-5", "gfx1030"],
  ["hip-6", "gfx942"],
  ["hip-6", "gfx1201"],
])("%s has every feature on %s", async (client, arch) => {
  const program = await buildHip("features.hip", client, arch);
  expect(await runToEnd(program, FEATURES, { gpus: 2, workers: 2 })).toEqual(passing(FEATURES));
});

test.each([
  ["hip-5", "gfx1030"],
  ["hip-6", "gfx1201"],
])("%s makes code at run time, and has unified memory, on %s", async (client, arch) => {
  const features = ["runtime_compilation", "unified_memory", "managed_memory"];
  const env = { ...process.env, HSA_XNACK: "1" };
  expect(await runToEnd(await buildHip("features.hip", client, arch), features, { env })).toEqual(
    passing(features),
  );
});

test("with slack, where the host reaches all memory and HIP takes other paths, the results are the same", async () => {
  const features = ["copies", "pitched_copies", "fills", "symbols", "graphs", "registered_memory"];
  const program = await buildHip("features.hip", "hip-6", "gfx942");
  expect(await runToEnd(program, features, { slack: true })).toEqual(passing(features));
});

test("OpenMP's unified shared memory reaches the host's heap and stack", async () => {
  const program = await buildProgram("llvm-19", sourcePath("unified.c"), { arch: "gfx90a" });
  const env = { ...process.env, HSA_XNACK: "1" };
  expect(await runToEnd(program, [], { env })).toEqual({ status: 0, stdout: "9801 4950\n", stderr: "" });
});
