import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { ET } from "../src/index.ts";
import { describeImage, inspect } from "../src/report/index.ts";
import { findAll, fixturePath } from "./support.ts";
import { BARE, CUDA_RELEASES, cudaFile, workshop } from "./tools.ts";

const { cuda, llvm, read, run, write } = workshop();

/** cuobjdump's figures for each function, such as `{ REG: "24", "CONSTANT[0]": "360" }`. */
function resourceUsage(release, file) {
  const functions = cuda(release, "cuobjdump", ["-res-usage", file]).stdout.matchAll(
    /Function (\S+):\n +(.*)/g,
  );
  const figures = (line) => Object.fromEntries(line.split(" ").map((figure) => figure.split(":")));
  return new Map([...functions].map(([, name, line]) => [name, figures(line)]));
}

function expectAgreement(release, found) {
  write("image.cubin", found.bytes());
  const theirs = resourceUsage(release, "image.cubin");
  const symbols = cuda(release, "cuobjdump", ["-symbols", "image.cubin"]).stdout;
  const entries = [...symbols.matchAll(/STO_ENTRY +(\S+)$/gm)].map(([, name]) => name);
  const { elf, kernels } = found.image;
  if (elf.type !== ET.REL) found.image.verify();
  expect(entries.length).toBeGreaterThan(0);
  expect(kernels.map(({ name }) => name).sort()).toEqual(entries.sort());

  for (const { name, registers, stackBytes, sharedBytes, localBytes, constantBytes } of kernels) {
    const { TEXTURE, SURFACE, SAMPLER, ...figures } = theirs.get(name);
    // An unlinked cubin has no stack size yet. cuobjdump prints 0 for that.
    const stack = stackBytes ?? (elf.type === ET.REL ? 0 : "UNKNOWN");
    const banks = Object.entries(constantBytes).map(([bank, size]) => [`CONSTANT[${bank}]`, `${size}`]);
    const ours = { REG: `${registers}`, STACK: `${stack}`, SHARED: `${sharedBytes}`, LOCAL: `${localBytes}` };
    expect({ ...ours, ...Object.fromEntries(banks) }, name).toEqual(figures);
  }
}

beforeAll(() => {
  const flags = ["-xcuda", ...BARE, "--offload-arch=sm_75", "--cuda-device-only", "-S", "-DLIVE=80"];
  llvm("clang", [...flags, fixturePath("kernels.cu"), "-o", "kernels.ptx"]);
});

describe.each(CUDA_RELEASES)("CUDA %s", (release) => {
  test.each(["sm_75", "sm_86", "sm_90", "sm_90a", "sm_100a", "sm_120"])(
    "our builds for %s",
    async (target) => {
      const { stderr } = cuda(release, "ptxas", ["-v", "-arch", target, "kernels.ptx", "-o", "whole.cubin"]);
      cuda(release, "ptxas", ["-c", "-arch", target, "kernels.ptx", "-o", "unlinked.cubin"]);
      cuda(release, "nvlink", ["-arch", target, "unlinked.cubin", "-o", "linked.cubin"]);
      for (const file of ["whole.cubin", "unlinked.cubin", "linked.cubin"]) {
        const [found] = await findAll(read(file));
        expect(found.target).toBe(target);
        expectAgreement(release, found);
      }

      // These kernels spill single registers, so each instruction moves 4 bytes.
      for (const { name, spills } of (await inspect(read("whole.cubin"))).images[0].kernels) {
        const [, stores, loads] = new RegExp(`for ${name}\n.* (\\d+) bytes spill stores, (\\d+)`).exec(
          stderr,
        );
        expect(4 * spills, name).toBe(Number(stores) + Number(loads));
      }
    },
  );

  test("every image of libcudadevrt.a", async () => {
    const library = cudaFile(release, "lib/libcudadevrt.a");
    const listing = cuda(release, "cuobjdump", ["-lelf", "-lptx", library]).stdout;
    const all = await findAll(readFileSync(library));
    const names = all.map(({ target, format }) => `${target}.${format}`);
    expect(names).toEqual(listing.match(/sm_\w+\.(cubin|ptx)/g));
    for (const found of all.filter(({ format }) => format === "cubin")) expectAgreement(release, found);

    const [ptx, cubin] = ["ptx", "cubin"].map((kind) =>
      describeImage(all.findLast(({ format }) => format === kind)),
    );
    expect(ptx.kernels.map(({ name }) => name).sort()).toEqual(cubin.kernels.map(({ name }) => name).sort());
  });

  test.each(["none", "speed", "size"])("a fatbin compressed for %s", async (mode) => {
    cuda(release, "ptxas", ["-arch", "sm_80", "kernels.ptx", "-o", "a.cubin"]);
    const images = ["--image3", "kind=elf,sm=80,file=a.cubin", "--image3", "kind=ptx,sm=75,file=kernels.ptx"];
    cuda(release, "fatbinary", [
      "--create",
      "a.fatbin",
      "--compress-all",
      "--compress-mode",
      mode,
      ...images,
    ]);
    const [cubin, ptx] = await findAll(read("a.fatbin"));
    expect(read("a.cubin").equals(cubin.bytes())).toBe(true);
    expect([cubin.compressed, ptx.ptx.entries.length]).toEqual([mode !== "none", 4]);
  });
});

describe("occupancy agrees with CUDA's calculator", () => {
  const REGISTERS = [24, 40, 64, 96];
  const SHARED_BYTES = [0, 6000, 45000];
  const THREADS = [32, 96, 640];
  const cases = REGISTERS.flatMap((registers) =>
    SHARED_BYTES.flatMap((shared) => THREADS.map((threads) => ({ registers, shared, threads }))),
  );

  /** Keeps about `registers` values alive, in blocks of exactly or at most `threads`. */
  function kernel({ registers, shared, threads }, index) {
    const each = (line) => Array.from({ length: registers - 8 }, (_, i) => line(i)).join("\n");
    return `.visible .entry k${index}(.param .u64 p) .${index % 2 ? "reqntid" : "maxntid"} ${threads} {
      .reg .u64 %p; .reg .u32 %r<${registers}>; ld.param.u64 %p, [p];
      ${each((i) => `ld.volatile.global.u32 %r${i}, [%p+${4 * i}];`)}
      ${shared ? `.shared .align 4 .b8 tile[${shared}]; st.volatile.shared.u32 [tile], %r0;` : ""}
      ${each((i) => `st.volatile.global.u32 [%p+${4 * i}], %r${registers - 9 - i};`)} ret; }`;
  }

  beforeAll(() => {
    write("cases.ptx", `.version 8.0\n.target sm_50\n.address_size 64\n${cases.map(kernel).join("\n")}`);
    run("g++", [`-I${cudaFile("13.0", "include")}`, fixturePath("occupancy.cpp"), "-o", "calculator"]);
  });

  // Threads and KiB of shared memory for each SM, from the table of compute capabilities in CUDA's guide.
  test.each([
    [61, 2048, 96],
    [70, 2048, 96],
    [75, 1024, 64],
    [80, 2048, 164],
    [86, 1536, 100],
    [89, 1536, 100],
    [90, 2048, 228],
    [100, 2048, 228],
    [120, 1536, 100],
  ])("sm_%i", async (sm, threadsPerSm, sharedKiB) => {
    cuda("12.9", "ptxas", ["-arch", `sm_${sm}`, "cases.ptx", "-o", "cases.cubin"]);
    const [{ kernels }] = (await inspect(read("cases.cubin"))).images;
    const questions = kernels.map(({ name, registers }) => {
      const index = Number(name.slice(1));
      const { shared, threads } = cases[index];
      return `${registers} ${shared} ${index % 2 ? threads : 32} ${threads}\n`;
    });
    const answers = run("./calculator", [sm, threadsPerSm, sharedKiB], questions.join("")).stdout;
    expect(kernels).toHaveLength(cases.length);
    expect(kernels.map(({ occupancy }) => occupancy.waves)).toEqual(answers.match(/\d+/g).map(Number));
  });
});
