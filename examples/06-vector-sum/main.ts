// TypeScript launches a kernel by name, on the best device that there is.
//
//   npx tsx 06-vector-sum/main.ts

import { compileKernels } from "@gpu/loader";

const LENGTH = 1000;
const THREADS = 256;

await using kernels = await compileKernels(new URL("add.c", import.meta.url), { libc: false, reject: true });

const left = Float32Array.from({ length: LENGTH }, (_, index) => index);
const right = left.map((value) => value / 2);
const sum = new Float32Array(LENGTH);
await kernels.launch("add", {
  blocks: Math.ceil(LENGTH / THREADS),
  threads: THREADS,
  args: [{ in: left }, { in: right }, { out: sum }, { u32: LENGTH }],
});
console.log(sum.slice(-3).join(" "));
