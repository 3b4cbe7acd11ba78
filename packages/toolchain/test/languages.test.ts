import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { compile, compileImage, findSupport, recognize } from "../src/index.ts";
import { readAsHip } from "../src/languages/inputs.ts";
import { fromNvcc } from "../src/languages/nvcc-flags.ts";
import { scratch } from "./scratch.ts";

const words = (line) => line.split(" ");

test.each([
  ["a.c b.cpp -o c.cu", "c"],
  ["a.c -include b.hip -MF c.cl", "c"],
  ["a.cl b.cl", "opencl"],
  ["main.c a.cl", "c"],
  ["main.cpp a.hip", "hip"],
  ["-x hip a.cpp", "hip"],
  ["-xcu a.cpp -fopenmp", "cuda"],
  ["-x c a.cu", "c"],
  ["-fopenmp a.c", "openmp"],
  ["-fopenmp-simd a.c", "c"],
])("%s builds %s", (line, language) => {
  expect(recognize(words(line)).language).toBe(language);
});

test("only the sources of the given languages are read as HIP, and -x is left as it was", () => {
  expect(readAsHip(words("a.cu b.c c.o -x cuda d.cpp -x c e.cu"), ["cuda"]).join(" ")).toBe(
    "-xhip a.cu -xnone b.c c.o -x cuda -xhip d.cpp -x c e.cu",
  );
});

test.each([
  ["-O3 -DN=1 -lm a.cu", "-O3 -DN=1 -lm a.cu", 75],
  ["-arch=sm_86 -lineinfo --std c++20 -lcudart", "-g -std=c++20", 86],
  ["-x cu a.cpp", "-x cuda a.cpp", 75],
  ["-arch native -Xcompiler -Wall,-fPIC -Xptxas -v", "-Wall -fPIC", 75],
  ["-gencode arch=compute_52,code=sm_52 --generate-code=arch=compute_60,code=sm_60 -dc", "-fgpu-rdc -c", 60],
  ["--expt-relaxed-constexpr -rdc=true --fmad=false", "-fgpu-rdc -ffp-contract=off", 75],
])("nvcc's %s is clang's %s", (line, translated, capability) => {
  expect(fromNvcc(words(line))).toEqual({ args: words(translated), capability });
});

describe("on a machine with made-up packages", () => {
  const clangIn = (folder) => ({ release: 19, version: "19.1.7", bin: join(folder, "llvm/bin") });

  /** Each prefix is an object with its parts. The search sees these alone, in their order. */
  function machine(prefixes) {
    const files = { "llvm/bin/clang-offload-bundler": "" };
    for (const [name, { runtime, headers, libraries = [] }] of Object.entries(prefixes)) {
      if (runtime) files[`${name}/lib/libamdhip64.so.${runtime.version}.0`] = `${runtime.knows.join("\0")}\0`;
      if (headers)
        files[`${name}/include/hip/hip_version.h`] =
          "#define HIP_VERSION_MAJOR 5\n#define HIP_VERSION_MINOR 2\n";
      for (const arch of libraries) files[`${name}/lib/amdgcn/bitcode/oclc_isa_version_${arch}.bc`] = "";
    }
    const folder = scratch(files);
    for (const [name, { runtime }] of Object.entries(prefixes)) {
      const library = (version) => join(folder, name, `lib/libamdhip64.so.${version}`);
      if (runtime) symlinkSync(library(`${runtime.version}.0`), library(runtime.version[0]));
    }
    const paths = ["none", ...Object.keys(prefixes)].map((name) => join(folder, name));
    vi.stubEnv("GPU_ROCM_PATH", paths.join(delimiter));
    return (language, ...archs) => {
      const { arch, uses } = findSupport(language, archs, { clang: clangIn(folder) });
      return [arch, ...uses].join(", ").replaceAll(`${folder}/`, "");
    };
  }

  const debian = {
    runtime: { version: "5.2", knows: ["gfx90a", "gfx1030"] },
    headers: true,
    libraries: ["90a", "1030"],
  };
  const conda = { runtime: { version: "6.3", knows: ["gfx1030", "gfx1201"] }, libraries: ["1030", "1201"] };

  test("the runtime that has its own headers is preferred, where it knows the GPU", () => {
    const find = machine({ conda, debian });
    expect(find("hip", "gfx1030")).toBe(
      "gfx1030, HIP 5.2 in debian, debian/lib/amdgcn/bitcode, HIP 5.2's headers",
    );
    expect(find("hip", "gfx1201")).toBe(
      "gfx1201, HIP 6.3 in conda, conda/lib/amdgcn/bitcode, HIP 5.2's headers",
    );
    expect(find("hip", "gfx90a:xnack-")).toMatch(/^gfx90a:xnack-, HIP 5.2 in debian/);
  });

  test("the next GPU is taken where the first is unknown", () => {
    expect(machine({ debian })("cuda", "gfx1201", "gfx1030")).toMatch(/^gfx1030, HIP 5.2/);
  });

  test("CUDA needs no header of HIP's", () => {
    const find = machine({ conda });
    expect(find("cuda", "gfx1201")).toBe("gfx1201, HIP 6.3 in conda, conda/lib/amdgcn/bitcode");
    expect(() => find("hip", "gfx1201")).toThrow(
      /HIP's headers were not found.*apt-get install libamdhip64-dev/s,
    );
  });

  test.each([
    [{}, "cuda", "gfx1030", /HIP's runtime was not found.*apt-get install libamdhip64-dev rocm-device-libs/s],
    [
      { debian },
      "hip",
      "gfx1100",
      /gfx1100 is unknown to HIP 5.2.*micromamba install -c conda-forge hip-runtime-amd/s,
    ],
    [{ debian }, "opencl", "gfx942", /device libraries for gfx942 were not found.*rocm-device-libs/s],
    [{ debian }, "openmp", "gfx1030", /no OpenMP offload runtime for gfx1030.*libomp-19-dev/s],
    [{ debian }, "cuda", "gfx90a", /waves of 32 lanes.*gfx90a would have 64/],
    [{ debian }, "cuda", "sm_90", /To build it for sm_90, use nvcc/],
    [{ debian }, "hip", "sm_90", /HIP is compiled only for AMD GPUs/],
  ])("what is wrong is named, with its remedy: %#", (prefixes, language, arch, message) => {
    expect(() => machine(prefixes)(language, arch)).toThrow(message);
  });
});

test("a library of CUDA's is refused by its flag", async () => {
  await expect(compile(["a.cu", "-lcublas"], { arch: "gfx1030" })).rejects.toThrow(
    /-lcublas is one of CUDA's libraries/,
  );
});

const clang = { release: 19, version: "19.1.7", bin: "/nowhere" };

test.each([
  [[{ source: "int x;" }, { arch: "gfx1030" }], /takes the path of a source file, or source code/],
  [[[], { arch: "gfx1030" }], /takes the path of a source file, or source code/],
  [["a.c"], /needs the GPU/],
  [["a.c", { arch: "gfx1030", flags: "-O3" }], /flags is a list of strings/],
  [["void k(void) {}", { arch: "gfx1030", clang }], /Pass source code as \{ code: source \}/],
  [["a.txt", { arch: "gfx1030", clang }], /a\.txt is not a source file/],
  [
    [
      { code: "", language: "rust" },
      { arch: "gfx1030", clang },
    ],
    /"rust" is not a language of kernels/,
  ],
])("compileImage(...%j) says what it needs", async (args, message) => {
  await expect(compileImage(...args)).rejects.toMatchObject({
    code: "BAD_ARGUMENT",
    message: expect.stringMatching(message),
  });
});
