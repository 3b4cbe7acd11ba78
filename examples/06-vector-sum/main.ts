// TypeScript launches a kernel by name, on the best device that there is.
//
//   npx tsx 06-vector-sum/main.ts

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadKernels, openDevice } from "@gpu/loader";
import { compile } from "@gpu/toolchain";

const LENGTH = 1000;
const THREADS = 256;

using device = await openDevice();
const build = await mkdtemp(join(tmpdir(), "add-"));
const image = join(build, "add");
await compile([join(import.meta.dirname, "add.c"), "-o", image], { arch: device.info.target, libc: false });
await using kernels = await loadKernels(device, image);
await rm(build, { recursive: true });

function upload(element: (index: number) => number) {
  const values = Float32Array.from({ length: LENGTH }, (_, index) => element(index));
  const allocation = device.allocate(values.byteLength, "device");
  device.write(allocation.address, values);
  return allocation;
}

using left = upload((index) => index);
using right = upload((index) => index / 2);
using sum = device.allocate(left.size, "device");

const args = [left, right, sum, { u32: LENGTH }];
const { status, message } = await kernels.launch("add", {
  blocks: Math.ceil(LENGTH / THREADS),
  threads: THREADS,
  args,
});
if (status !== 0) throw new Error(message);
console.log(new Float32Array(device.read(sum.address, sum.size).buffer).slice(-3).join(" "));
