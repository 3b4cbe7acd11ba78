import { randomBytes } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { findAll, fixture, fixturePath } from "./support.ts";
import { BARE, workshop } from "./tools.ts";
import { hipId, join } from "./writers.ts";

const { llvm, read, write } = workshop();
const summary = async (file) =>
  (await findAll(read(file))).map(
    ({ target, format, image }) => `${target} ${format} ${image?.kernels.length}`,
  );
const BOTH = ["gfx1100 amdgpu 4", "gfx90a:xnack- amdgpu 4"];

function hip(output, ...flags) {
  const targets = ["--offload-arch=gfx90a:xnack-", "--offload-arch=gfx1100"];
  const launch = ["-include", "launch.h", "-fPIC"];
  llvm("clang", [
    "-xhip",
    ...BARE,
    ...targets,
    ...launch,
    ...flags,
    "-c",
    fixturePath("kernels.cu"),
    "-o",
    output,
  ]);
}

beforeAll(() => {
  // The host's side of each kernel calls this.
  write(
    "launch.h",
    `struct dim3 { unsigned x, y, z; };
    extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, struct Stream *);`,
  );
  hip("plain.o");
  hip("compressed.o", "--offload-compress");
});

test("HIP objects, and the library and archives made of them", async () => {
  const objects = ["compressed.o", "plain.o", "compressed.o"];
  llvm("ld.lld", ["-shared", "--allow-multiple-definition", "--strip-all", ...objects, "-o", "library.so"]);
  llvm("llvm-ar", ["qc", "--format=gnu", "gnu.a", ...objects]);
  llvm("llvm-ar", ["qc", "--format=bsd", "bsd.a", ...objects]);
  expect((await findAll(read("compressed.o")))[0].compressed).toBe(true);
  for (const file of ["library.so", "gnu.a", "bsd.a"])
    expect(await summary(file)).toEqual([...BOTH, ...BOTH, ...BOTH]);
});

test.each(["--no-offload-new-driver", "--offload-new-driver"])(
  "-fgpu-rdc with %s leaves bitcode",
  async (driver) => {
    hip("rdc.o", "-fgpu-rdc", driver);
    expect(await summary("rdc.o")).toEqual(["gfx1100 bitcode undefined", "gfx90a:xnack- bitcode undefined"]);
  },
);

test("a Windows object, and a static library of it, say that they are not searched", async () => {
  hip("windows.obj", "--target=x86_64-pc-windows-msvc", "-fno-PIC");
  llvm("llvm-lib", ["/out:windows.lib", "windows.obj"]);
  for (const file of ["windows.obj", "windows.lib"]) {
    expect(await findAll(read(file))).toMatchObject([{ reason: expect.stringContaining("Windows program") }]);
  }
});

test("an offload binary of both vendors' images, alone and in a host object", async () => {
  llvm("clang-offload-packager", [
    `--image=file=${fixturePath("gfx1100.hsaco")},triple=amdgcn-amd-amdhsa,arch=gfx1100`,
    `--image=file=${fixturePath("sm_80-cuda12.cubin")},triple=nvptx64-nvidia-cuda,arch=sm_80`,
    ...["-o", "both.bin"],
  ]);
  llvm("clang", ["-xc", "-c", "/dev/null", "-Xclang", "-fembed-offload-object=both.bin", "-o", "host.o"]);
  for (const file of ["both.bin", "host.o"])
    expect(await summary(file)).toEqual(["gfx1100 amdgpu 4", "sm_80 cubin 4"]);
});

test("a compressed bundle too large to expand at once", async () => {
  const noise = randomBytes(3 << 20);
  const large = join(
    fixture("gfx90a.hsaco"),
    Array.from({ length: 30 }, () => noise),
  );
  write("large", large);
  llvm("clang-offload-bundler", [
    ...[
      "--type=o",
      "--compress",
      "--output=large.hipfb",
      "--input=/dev/null",
      "--input=large",
      "--input=large",
    ],
    `--targets=host-x86_64-unknown-linux-gnu,${hipId("gfx90a")},${hipId("gfx908")}`,
  ]);
  expect((await findAll(read("large.hipfb"))).map((found) => large.equals(found.bytes()))).toEqual([
    true,
    true,
  ]);
});
