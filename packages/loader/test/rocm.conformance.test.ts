// HIP's and OpenCL's printf, assert and malloc, as AMD's own device libraries ask for them.
import { buildProgram, DEVICE_LIBRARIES } from "@gpu-tooling/host-programs";
import { beforeAll, describe, expect, test } from "vitest";
import { loadKernels, openDevice, run } from "../src/index.ts";

const KERNELS_ONLY = ["-c", "--cuda-device-only", "-Wno-unused-command-line-argument"];

async function launch(image, name, args = [], options = {}) {
  const notices = [];
  const onNotice = (notice) => notices.push(notice);
  const result = await run(image, { device: "emulator", kernels: [{ name, args }], onNotice, ...options });
  return { ...result, stdout: `${result.stdout}`, stderr: `${result.stderr}`, notices };
}

async function expectEveryThreadOnce(image) {
  const { stdout } = await launch(image, "everyone", [], { blocks: 24, threads: 100 });
  const numbers = stdout.trimEnd().split("\n").map(Number);
  expect(numbers.sort((a, b) => a - b)).toEqual(Array.from({ length: 2400 }, (_, index) => index));
}

const formatArgument = { buffer: Buffer.from("%d %.1f\n\0") };
const HIP_FORMATS = `-1     2|ff   |-1099511627776 z %
1.50 1.234568e+04 0.0001    2.000
[exactly8] [      ab] [abc] []
a string of more than fifty-six bytes, which takes several packets to send
7 2.5
`;

describe.each([
  ["hip-5", "gfx90a"],
  ["hip-6", "gfx1201"],
])("%s on %s", (client, arch) => {
  let image;
  beforeAll(async () => {
    image = await buildProgram(client, "services.hip", { arch, flags: KERNELS_ONLY });
  });

  test("printf formats as glibc does", async () => {
    expect(await launch(image, "formats", [formatArgument])).toMatchObject({
      status: 0,
      stdout: HIP_FORMATS,
    });
  });

  test("every thread of many waves prints a whole line", () => expectEveryThreadOnce(image));

  test("printf returns its length, and each launch has its own output", async () => {
    using device = await openDevice({ device: "emulator" });
    await using kernels = await loadKernels(device, image);
    using length = device.allocate(4, "device");
    expect(`${(await kernels.launch("counted", { args: [length] })).stdout}`).toBe("9 bytes\n");
    expect(device.read(length.address, 4)[0]).toBe(8);
    expect(`${(await kernels.launch("everyone", { threads: 2 })).stdout}`).toBe("0\n1\n");
  });

  test("a failed assert is an abort with its message, and a plain trap is not", async () => {
    expect(await launch(image, "below", [{ u32: 3 }], { threads: 3 })).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(await launch(image, "below", [{ u32: 2 }], { threads: 3 })).toMatchObject({
      status: 134,
      stderr: expect.stringMatching(/services\.hip:\d+: .*`threadIdx\.x < limit' failed/),
      fault: { kind: "abort", thread: [2, 0, 0] },
    });
    expect(await launch(image, "traps")).toMatchObject({ status: 132 });
  });

  test("malloc gives each thread a block of its own", async () => {
    const sums = new Int32Array(5);
    expect(await launch(image, "allocates", [{ buffer: sums }], { threads: 5 })).toMatchObject({ status: 0 });
    expect([...sums]).toEqual([2, 4, 6, 200000, 10]);
  });

  test("a service that is not there is refused by name", async () => {
    await expect(launch(image, "calls_host")).rejects.toThrow("__ockl_call_host_function");
  });
});

test("a launch that would have to be cooperative is named as the cause of its fault", async () => {
  const image = await buildProgram("hip-6", "services.hip", { flags: KERNELS_ONLY });
  expect((await launch(image, "synchronises")).message).toContain("asks for a cooperative launch");
});

test("HIP's buffered printf", async () => {
  const image = await buildProgram("hip-6", "services.hip", {
    flags: [...KERNELS_ONLY, "-mprintf-kind=buffered"],
  });
  expect((await launch(image, "formats", [formatArgument])).stdout).toBe(HIP_FORMATS);
});

describe("OpenCL", () => {
  const clang = (libraries) => ({
    defaultArch: "gfx1030",
    recipe: (arch) => ({
      before: [
        "clang-19",
        "-O2",
        "--target=amdgcn-amd-amdhsa",
        `-mcpu=${arch}`,
        `--rocm-device-lib-path=${libraries}`,
      ],
    }),
  });
  let image;
  beforeAll(async () => {
    const flags = ["-Xclang", "-mlink-builtin-bitcode-postopt"];
    image = await buildProgram(clang(DEVICE_LIBRARIES), "services.cl", { flags });
  });

  test("printf formats scalars and vectors", async () => {
    expect((await launch(image, "formats", [{ i32: -3 }])).stdout.split("\n")).toEqual([
      "scalars: -3 -3 -3298534883328 x -3.00 -3.0 100%",
      "plain|    ab|\t|",
      "1,2,3,-3 0x1,0x2,0xfd -3,1 -3,5",
      "-3.0,2.0 1.0,2.0,-3.0 0.25,-3.00",
      "",
    ]);
  });

  test("every thread of many waves prints a whole line", () => expectEveryThreadOnce(image));

  test("a full buffer keeps what it has, and says that more was lost", async () => {
    const { stdout, notices } = await launch(image, "floods", [{ i32: 40000 }]);
    expect(stdout.split("\n").length - 1).toBe(Math.floor((4 * 2 ** 20 - 8) / 132));
    expect(notices).toEqual([expect.stringContaining("printf may be missing")]);
  });

  test("a printf that the compiler never lowered is not blamed on the kernel", async () => {
    const unlowered = await buildProgram(clang("/usr/lib/x86_64-linux-gnu/amdgcn/bitcode"), "services.cl");
    expect((await launch(unlowered, "everyone")).message).toContain("-mlink-builtin-bitcode-postopt");
  });
});
