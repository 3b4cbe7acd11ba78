// The CUDA back end on a pretend driver, for the failures that a real GPU does not give on demand.

import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { buildImage } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import { buildFakeDriver } from "../../cuda-ffi/test/fake-driver.ts";
import { start } from "./start.ts";

const library = buildFakeDriver();
const [image, otherImage] = ["sm_90", "sm_80"].map((arch) => join(dirname(library), arch));
await buildImage("empty", image, "sm_90");
await buildImage("empty", otherImage, "sm_80");

const NEVER_ENDS = "600";
const fake = { GPU_CUDA_LIBRARY: library, FAKE_CUDA_BUS: `${process.pid}` };
const load = (args, env = {}) => start(args, { env: { ...fake, ...env } });

test("a run leaves nothing behind", async () => {
  expect(await load([image]).ended).toEqual({ status: 0, stdout: "", stderr: "" });
});

test.each([
  [[], { GPU_CUDA_LIBRARY: "/no/libcuda.so" }, 125, /cannot open the NVIDIA driver.*build for the emulator/],
  [[], { FAKE_CUDA_INIT: "100" }, 125, /CUDA_ERROR_NO_DEVICE.*nvidia-smi/],
  [["--device", "cuda:1"], {}, 125, /there is no device cuda:1/],
  [["--threads", "1000"], {}, 125, /the kernel _start allows at most 512/],
  [["--stack-size", "2G"], {}, 125, /cannot set a stack of 2147483648 bytes/],
  [[], { FAKE_CUDA_KERNEL: "700" }, 139, /memory fault in the kernel _start.*CUDA_ERROR_ILLEGAL_ADDRESS/],
  [[], { FAKE_CUDA_KERNEL: "719" }, 132, /trap in the kernel _start/],
  [[], { FAKE_CUDA_KERNEL: "214" }, 125, /CUDA_ERROR_ECC_UNCORRECTABLE/],
  [["--timeout", "1"], { FAKE_CUDA_KERNEL: NEVER_ENDS, CUDA_LAUNCH_BLOCKING: "1" }, 124, /timed out/],
])("%j with %j gives status %i and one line", async (flags, env, status, message) => {
  const ended = await load([...flags, image], env).ended;
  expect(ended).toMatchObject({ status, stderr: expect.stringMatching(message) });
  expect(ended.stderr.trimEnd().split("\n")).toHaveLength(1);
});

test("an image for another GPU names both, and the flag that mends it", async () => {
  expect((await load([otherImage]).ended).stderr).toBe(
    "gpu: the image is for sm_80, but Fake GPU is sm_90; rebuild it with -march=sm_90\n",
  );
});

test("after an abandoned kernel, the next run says at once that the device is lost", () => {
  const script = `const { run } = await import("@gpu/loader");
    console.log((await run(process.argv[1], { timeoutMs: 500 })).kind);
    await run(process.argv[1]).catch((error) => console.log(error.code));`;
  const env = { ...process.env, ...fake, FAKE_CUDA_KERNEL: NEVER_ENDS };
  const ended = spawnSync(process.execPath, ["--input-type=module", "-e", script, image], {
    env,
    cwd: import.meta.dirname,
    encoding: "utf8",
  });
  expect(ended).toMatchObject({ status: 0, stdout: "timeout\nDEVICE_LOST\n", stderr: "" });
});

test("a wait for a slot is reported, and does not count against the timeout", async () => {
  const holder = load(["--no-parallelism", "--print-resource-usage", image], {
    FAKE_CUDA_KERNEL: NEVER_ENDS,
  });
  await holder.printed("_end");
  expect((await load(["--slots", "0", image]).ended).status).toBe(0);
  const waiter = load(["--slots", "1", "--timeout", "4", image]);
  waiter.child.stderr.once("data", () => holder.child.kill("SIGKILL"));
  expect(await waiter.ended).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("waiting for Fake GPU"),
  });
});
