import { expect, test } from "vitest";
import { compileKernels, openDevice } from "../src/index.ts";

const SOURCES = {
  c: "#include <gpu.h>\nGPU_KERNEL void scale(float *x, _Float16 by) { x[gpu_thread_id()] *= by; }",
  "c++": "#include <gpu.h>\nGPU_KERNEL void scale(float *x, _Float16 by) { x[gpu_thread_id()] *= by; }",
  opencl:
    "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void scale(global float *x, half by) { x[get_global_id(0)] *= by; }",
  hip: "#include <hip/hip_runtime.h>\n__global__ void scale(float *x, _Float16 by) { x[threadIdx.x] *= by; }",
  cuda: "#include <cuda_fp16.h>\n__global__ void scale(float *x, __half by) { x[threadIdx.x] *= __half2float(by); }",
};

test.for(Object.entries(SOURCES))("a kernel in %s is compiled and launched", async ([language, code]) => {
  const x = Float32Array.of(1, 2, 3);
  const kernels = await compileKernels({ code, language }, { device: "emulator", reject: true });
  await kernels.launch("scale", { threads: 3, args: [x, { f16: 1.5 }] });
  expect([...x]).toEqual([1.5, 3, 4.5]);
  await kernels[Symbol.asyncDispose]();
  expect(kernels.device.lost).toBe(true);
});

test("a device that was open stays open", async () => {
  using device = await openDevice({ device: "emulator" });
  await (await compileKernels({ code: SOURCES.c }, { device, libc: false }))[Symbol.asyncDispose]();
  expect(device.lost).toBe(false);
});

test("a finding throws, with the kernel's source line", async () => {
  const code = "#include <gpu.h>\nGPU_KERNEL void last(unsigned *x) {\n  *x = gpu_block_id();\n}";
  await using kernels = await compileKernels(
    { code, name: "last.c" },
    { check: true, reject: true, libc: false },
  );
  const launch = kernels.launch("last", { blocks: 2, args: [new Uint32Array(1)] });
  await expect(launch).rejects.toThrow(/data.race.*last\.c:3/s);
});

test.for([
  ["c", "#include <gpu.h>\nGPU_KERNEL void at(int i) { volatile int a[4]; a[i] = 1; }"],
  ["opencl", "kernel void at(int i) { volatile int a[4]; a[i] = 1; }"],
  ["hip", "__global__ void at(int i) { volatile int a[4]; a[i] = 1; }"],
])("checking %s compiles in the checks of array indices", async ([language, code]) => {
  await using kernels = await compileKernels({ code, language }, { check: "bounds" });
  const { findings } = await kernels.launch("at", { args: [{ i32: 4 }] });
  expect(findings).toMatchObject([{ kind: "index-out-of-bounds" }]);
});

test("a source that does not compile gives clang's message, and a wrong option is named", async () => {
  await expect(compileKernels({ code: "oops;" }, { device: "emulator" })).rejects.toThrow("kernel.c:1:1");
  await expect(compileKernels({ code: "" }, { flags: "-O1" })).rejects.toMatchObject({
    code: "BAD_ARGUMENT",
  });
  await expect(compileKernels(5, { device: "emulator" })).rejects.toThrow("the path of a source file");
});
