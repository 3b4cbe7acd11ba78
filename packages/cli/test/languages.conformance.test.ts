// One program or more in each language, built by the command and run on the emulator.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, inFolder } from "./start.ts";

const source = (name) => readFileSync(join(import.meta.dirname, "languages", name), "utf8");
const shell = (files, line) => inFolder(folderWith(files), line);
const printing = (stdout) => ({ status: 0, stdout, stderr: "" });

/** What a machine with only Debian's packages has: HIP 5.2.3, which knows no GPU after gfx1030. */
const ONLY_DEBIAN = "export GPU_ROCM_PATH=/usr";

describe("<gpu.h>", () => {
  const header = source("../../../../tooling/device-client/programs/header.c");
  const grid =
    "--threads-x 16 --threads-y 4 --threads-z 2 --blocks-x 2 --blocks-y 3 --blocks-z 2 --shared-bytes 16";

  test.each([
    "--arch gfx90a -O0 a.c",
    "--arch gfx1030 --wave-size 64 a.c",
    "--arch gfx1100 --wave-size 64 a.c",
    "--arch gfx1201 --wave-size 64 -std=c++11 a.cpp",
    "--arch gfx942 -std=c99 a.c",
    "--check a.c",
  ])("works with %s", async (flags) => {
    const files = { "a.c": header, "a.cpp": header };
    expect(await shell(files, `gpu run --llvm 19 -Wall -Wextra ${grid} ${flags}`)).toEqual(
      printing("1536 threads, 0 wrong\n"),
    );
  });

  test("compiles for NVIDIA, to its barrier, shuffle and vote", async () => {
    const files = { "a.c": header, "stdio.h": "int printf(const char *, ...);" };
    const { stdout, stderr } = await shell(
      files,
      "gpu cc --llvm 19 --arch sm_90 --no-libc -Wall -I. -S a.c -o -",
    );
    expect(stderr).toBe("");
    for (const instruction of ["bar.sync", "shfl.sync.idx", "vote.sync.ballot", "membar.gl", "%nctaid.z"])
      expect(stdout).toContain(instruction);
  });
});

describe("C", () => {
  const files = {
    "main.c":
      '#include <stdio.h>\nint f(void);\nint main(int argc, char **argv) { printf("%d %s\\n", f(), argv[argc - 1]); }',
    "f.c": "int f(void) { return 7; }",
    "whole.c": "#include <stdio.h>\nint main(int argc, char **argv) { puts(argv[argc - 1]); }",
    "early.c": '#include <stdio.h>\n__attribute__((constructor)) static void early(void) { puts("early"); }',
  };

  test.each([
    ["main.c f.c word", "7 word\n"],
    ["main.c f.c -- whole.c", "7 whole.c\n"],
    ["whole.c early.c", "early.c\n"],
    ["whole.c early.c --", "early\nwhole.c\n"],
  ])("gpu run %s", async (words, stdout) => {
    expect(await shell(files, `gpu run --llvm 19 ${words}`)).toEqual(printing(stdout));
  });

  test.each([
    ["whole.c f.cu", "f.cu\n"],
    ["main.c f.cu word", "7 word\n"],
  ])("gpu run %s makes a host program only if the first source needs the second", async (words, stdout) => {
    const all = { ...files, "f.cu": 'extern "C" int f() { return 7; }' };
    expect(await shell(all, `gpu run --llvm 19 ${words}`)).toMatchObject({ status: 0, stdout });
  });

  test.each(["k.c", "-std=c++17 k.cpp"])("a kernel that uses the libc needs no main: %s", async (words) => {
    const code = '#include <gpu.h>\n#include <stdio.h>\nGPU_KERNEL void k(int n) { printf("n=%d\\n", n); }';
    const line = `gpu run --llvm 19 --kernel k --arg i32:4 ${words}`;
    expect(await shell({ "k.c": code, "k.cpp": code }, line)).toEqual(printing("n=4\n"));
  });

  test.each([
    ["#include <hip/hip_runtime.h>", "Give --language hip"],
    ["int main(void) { return threadIdx.x; }", "<gpu.h> has gpu_thread_id()"],
  ])("%s gets advice", async (code, advice) => {
    expect(await shell({ "a.c": code }, "gpu run --llvm 19 a.c")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(advice),
    });
  });

  test("a program that is built for the emulator runs there with no notice", async () => {
    expect(await shell(files, "unset GPU_DEVICE; gpu run --llvm 19 whole.c")).toEqual(printing("whole.c\n"));
  });
});

test.each(
  [19, 22].flatMap((release) => [
    [release, "true"],
    [release, ONLY_DEBIAN],
  ]),
)("OpenCL has its built-in functions with clang %i, after %s", async (release, setting) => {
  const code =
    'kernel void k(float x) { printf("%d %.3f\\n", (int)get_global_id(0), tgamma(x + get_local_id(0))); }';
  const line = `${setting}; gpu run --llvm ${release} --threads 2 --kernel k --arg f32:4 k.cl`;
  expect(await shell({ "k.cl": code }, line)).toEqual(printing("0 6.000\n1 24.000\n"));
});

test("OpenMP runs its target regions on the GPU, where they have maths and printf", async () => {
  const code = `#include <math.h>
    #include <omp.h>
    #include <stdio.h>
    int main(int argc, char **argv) {
      double sum = 0;
      #pragma omp target teams distribute parallel for reduction(+ : sum)
      for (int i = 0; i < 100; i++) sum += pow(i, argc);
      #pragma omp target
      printf("%d, on the host: %d\\n", (int)round(sum), omp_is_initial_device());
    }`;
  expect(await shell({ "a.c": code }, "gpu run -O0 -fopenmp a.c word")).toEqual(
    printing("328350, on the host: 0\n"),
  );
});

test.each(["--llvm 22", "--llvm 19 --arch gfx1100"])("HIP runs as a host program, with %s", async (flags) => {
  const code = `#include <cstdio>
    #include <hip/hip_runtime.h>
    __global__ void k(int argc) {
      int last = __shfl(threadIdx.x, warpSize - 1);
      __syncthreads();
      if (threadIdx.x == 0) printf("%d %.0f\\n", last, tgammaf(argc + 2));
    }
    int main(int argc, char **) { k<<<1, 64>>>(argc); return hipDeviceSynchronize() + 3; }`;
  expect(await shell({ "a.hip": code }, `gpu run ${flags} a.hip word`)).toEqual({
    ...printing("31 6\n"),
    status: 3,
  });
});

describe("CUDA", () => {
  const nvidiaHeaders = "/opt/cuda-12.9/targets/x86_64-linux/include";

  /** What a program prints when it is built for the host with NVIDIA's own headers. */
  function withNvidiaHeaders(code) {
    const cwd = folderWith({ "a.cpp": code });
    execFileSync("clang++-19", ["-w", `-I${nvidiaHeaders}`, "a.cpp"], { cwd });
    return execFileSync("./a.out", { cwd, encoding: "utf8" });
  }

  test.each(["--llvm 19", "--llvm 22 --arch gfx1030"])(
    "the intrinsics agree with the host's arithmetic, with %s",
    async (flags) => {
      const result = await shell({ "a.cu": source("intrinsics.cu") }, `gpu run ${flags} a.cu`);
      expect(result).toEqual(printing("129 functions, 0 wrong results\n"));
    },
  );

  test("half and bfloat16 compute on the device what NVIDIA's headers compute on the host", async () => {
    const expected = withNvidiaHeaders(source("narrow.cu"));
    expect(expected).toContain("__hdiv(m, n)");
    expect(await shell({ "a.cu": source("narrow.cu") }, "gpu run a.cu")).toEqual(printing(expected));
  });

  test("constants and vector types are as in NVIDIA's headers", async () => {
    const ours = readFileSync(join(import.meta.dirname, "../share/cuda/driver_types.h"), "utf8");
    const values = ours.replace(/\b(enum|struct) \w+|\w+_t\b/g, "").match(/\bcuda[A-Z]\w+/g);
    // The legacy stream is HIP's null stream, where CUDA has a handle of its own. A comment names the other.
    const constants = [...new Set(values)].filter((name) => !/^cuda(StreamLegacy|DeviceProp)$/.test(name));
    const vectors = "char uchar short ushort int uint long ulong longlong ulonglong float double"
      .split(" ")
      .flatMap((name) =>
        [1, 2, 3, 4].flatMap((count) => [`sizeof(${name}${count})`, `alignof(${name}${count})`]),
      );
    const lines = [...constants, ...vectors].map((value) => `printf("${value} %ld\\n", (long)${value});`);
    const code = `#include <cstdio>\n#include <cuda_runtime.h>\nint main() {\n${lines.join("\n")}\n}`;
    expect(constants.length).toBeGreaterThan(130);
    const result = await shell({ "a.cpp": code }, "gpu cc --language cuda a.cpp && ./a.out");
    expect(result).toEqual(printing(withNvidiaHeaders(code)));
  });

  test.each(["true", ONLY_DEBIAN])("the runtime API works, after %s", async (setting) => {
    expect(await shell({ "a.cu": source("runtime.cu") }, `${setting}; gpu run -arch=sm_86 a.cu`)).toEqual(
      printing(`capability 8.6, 1024 and 1024 threads, 49152 bytes shared
plausible 1
cudaErrorInvalidDevice
7 to 3, total 480, 2 launches, timed 1
hello from block 0 of 1, sm_86, warps of 32
too wide 1
`),
    );
  });

  test("objects are linked as what they are, with device code that spans files and host code in C", async () => {
    const files = {
      "k.cu":
        '__device__ int f(); __global__ void k() { printf("%d\\n", f()); } extern "C" void launch() { k<<<1, 1>>>(); }',
      "f.cu": "__device__ int f() { return 7; }",
      "main.c":
        "#include <cuda_runtime.h>\nvoid launch(void); int main(void) { launch(); return cudaDeviceSynchronize(); }",
    };
    const line =
      "gpu cc --arch gfx1100 -dc k.cu f.cu && gpu cc main.c k.o f.o -lcudart -o app && gpu exec ./app";
    expect(await shell(files, line)).toEqual(printing("7\n"));
  });

  test("a failed assert names its line and its thread", async () => {
    const code =
      "#include <cassert>\n__global__ void k() { assert(threadIdx.x != 5); }\nint main() { k<<<1, 8>>>(); cudaDeviceSynchronize(); }";
    const { status, stderr } = await shell({ "a.cu": code }, "gpu run a.cu");
    expect(stderr).toContain(
      "a.cu:2: void k(): block: [0,0,0], thread: [5,0,0] Assertion `threadIdx.x != 5` failed.",
    );
    expect(status).toBe(134);
  });

  test.each([
    [
      '__global__ void k(int *p) { asm("mov.u32 %0, %%laneid;" : "=r"(*p)); }',
      /inline PTX cannot be compiled/,
    ],
    [
      '__global__ void k(int *p) { asm("prefetch.global.L2 [%0];" :: "l"(p)); }',
      /inline PTX cannot be compiled/,
    ],
    ["#include <cublas_v2.h>", /cublas_v2\.h belongs to one of CUDA's libraries/],
    ["#include <thrust/sort.h>", /thrust\/sort\.h belongs to one of CUDA's libraries/],
    [`#include "${nvidiaHeaders}/cuda/atomic"`, /cuda\/atomic belongs to one of CUDA's libraries/],
    ["cudaTextureObject_t texture;", /cudaTextureObject_t is not among them/],
  ])("%s is refused with the reason", async (code, reason) => {
    expect(await shell({ "a.cu": code }, "gpu cc -c a.cu")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(reason),
    });
  });
});

test("gpu doctor says what each language uses, or how to install it", async () => {
  const { stdout } = await shell({}, "gpu doctor; GPU_ROCM_PATH=/nowhere gpu doctor");
  expect(stdout).toMatch(/^ok +CUDA source builds for gfx1201 with clang \d+, HIP 6\.3/m);
  expect(stdout).toMatch(/^ok +OpenMP +builds for gfx1030 with clang 19/m);
  expect(stdout).toMatch(
    /^note +HIP +HIP's runtime was not found\.\n +On Debian: apt-get install libamdhip64-dev/m,
  );
});
