import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { demangle } from "../src/demangle/index.ts";
import { ET, readImage } from "../src/index.ts";
import { describeImage, inspect } from "../src/report/index.ts";
import { findAll, fixture, fixturePath } from "./support.ts";
import { BARE, LLVM_RELEASE, ROCRAND, workshop } from "./tools.ts";

const { llvm, read, run, write } = workshop();

/** Before version 5 the metadata is silent on dynamic stacks, but the descriptors of `recursive` kernels are not. */
function expectAgreement(found, recursive = []) {
  write("image", found.bytes());
  if (found.image.elf.type !== ET.REL) found.image.verify();
  const { stdout } = llvm("llvm-readobj", ["--notes", "image"]);
  const theirs = parse(/---\n.*?\n\.\.\.\n/s.exec(stdout)[0], { logLevel: "error" });
  expect(found.image.metadata).toEqual([theirs]);
  if (theirs["amdhsa.target"]) expect(`amdgcn-amd-amdhsa--${found.target}`).toBe(theirs["amdhsa.target"]);

  expect(describeImage(found).kernels).toMatchObject(
    theirs["amdhsa.kernels"].map((kernel) => ({
      name: kernel[".name"],
      waveSize: kernel[".wavefront_size"],
      registers: kernel[".vgpr_count"],
      accumulationRegisters: kernel[".agpr_count"] ?? null,
      scalarRegisters: kernel[".sgpr_count"],
      spills: kernel[".vgpr_spill_count"],
      scalarSpills: kernel[".sgpr_spill_count"],
      sharedBytes: kernel[".group_segment_fixed_size"],
      stackBytes: kernel[".private_segment_fixed_size"],
      dynamicStack: kernel[".uses_dynamic_stack"] ?? (recursive.includes(kernel[".name"]) || null),
      maxThreadsPerBlock: kernel[".max_flat_workgroup_size"],
      arguments: (kernel[".args"] ?? [])
        .filter((argument) => !argument[".value_kind"].startsWith("hidden"))
        .map((argument) => ({ offset: argument[".offset"], size: argument[".size"] })),
    })),
  );
}

describe("against llvm-readobj", () => {
  test.each([
    ["gfx803", 4],
    ["gfx906:sramecc-:xnack+", 4],
    ["gfx90a:sramecc+", 5],
    ["gfx942:xnack-", 6],
    ["gfx1030", 5],
    ["gfx10-3-generic", 6],
    ["gfx1200", 6],
  ])("our build for %s, version %i", async (target, version) => {
    const flags = [`--offload-arch=${target}`, `-mcode-object-version=${version}`, "-DLIVE=80"];
    llvm("clang", [
      "-xhip",
      ...BARE,
      ...flags,
      "--cuda-device-only",
      fixturePath("kernels.cu"),
      "-o",
      "built",
    ]);
    const [found] = await findAll(read("built"));
    expect(found.image).toMatchObject({ target, codeObjectVersion: version });
    expectAgreement(found, ["_Z7recursePi"]);
  });

  test("version 3", async () => expectAgreement((await findAll(fixture("gfx906-v3.hsaco")))[0]));

  test("every image of librocrand1, as clang-offload-bundler extracts it", async () => {
    llvm("llvm-objcopy", ["--dump-section", ".hip_fatbin=fatbin", ROCRAND, "/dev/null"]);
    // Later releases refuse this library's old spelling of the host's id.
    const bundler = (...args) =>
      run("clang-offload-bundler-19", ["--type=o", "--input=fatbin", ...args]).stdout;
    const all = await findAll(readFileSync(ROCRAND));
    expect(all.map(({ path }) => path[1]).sort()).toEqual(
      bundler("--list")
        .match(/^hip.*/gm)
        .sort(),
    );
    for (const found of all) {
      bundler("--unbundle", `--targets=${found.path[1]}`, "--output=theirs");
      expect(read("theirs").equals(found.bytes())).toBe(true);
      expectAgreement(found);
    }
  });

  test.each(["gfx90a.hsaco", "gfx1100.o", "sm_80.o"])("the symbols and relocations of %s", async (file) => {
    const { stdout } = llvm("llvm-readobj", ["--elf-output-style=JSON", "-s", "-r", fixturePath(file)]);
    const [{ Symbols, Relocations }] = JSON.parse(stdout);
    const { elf } = (await findAll(fixture(file)))[0].image;
    expect(elf.symbols).toMatchObject(
      Symbols.map(({ Symbol: theirs }) => ({
        ...(theirs.Type.Name !== "Section" && { name: theirs.Name.Name }),
        value: BigInt(theirs.Value),
        size: theirs.Size,
        type: theirs.Type.Value,
        binding: theirs.Binding.Value,
      })),
    );
    expect(
      elf.relocations.map(({ offset, type, symbol }) => [Number(offset), type, symbol?.index ?? 0]),
    ).toEqual(
      Relocations.flatMap(({ Relocs }) => Relocs).map(({ Relocation: r }) => [
        r.Offset,
        r.Type.Value,
        r.Symbol.Value,
      ]),
    );
  });
});

test("descriptors agree with llvm-objdump", () => {
  const { kernels } = readImage(fixture("gfx90a.hsaco"));
  expect(kernels).toHaveLength(4);
  for (const { symbol, descriptor } of kernels) {
    const { stdout } = llvm("llvm-objdump", [
      "-D",
      `--disassemble-symbols=${symbol}`,
      fixturePath("gfx90a.hsaco"),
    ]);
    expect(
      Object.fromEntries(
        [...stdout.matchAll(/\.amdhsa_(\w+) (\d+)/g)].map(([, key, value]) => [key, +value]),
      ),
    ).toMatchObject({
      group_segment_fixed_size: descriptor.groupSegmentFixedSize,
      private_segment_fixed_size: descriptor.privateSegmentFixedSize,
      kernarg_size: descriptor.kernargSize,
      next_free_vgpr: 8 * ((descriptor.computePgmRsrc1 & 63) + 1),
      accum_offset: 4 * ((descriptor.computePgmRsrc3 & 63) + 1),
      system_sgpr_private_segment_wavefront_offset: descriptor.computePgmRsrc2 & 1,
      uses_dynamic_stack: (descriptor.kernelCodeProperties >> 11) & 1,
    });
  }
});

// Each line is a processor, its descriptor's directives, and the figures that those give.
test.each([
  [
    "gfx90a",
    "next_free_vgpr 200, accum_offset 104",
    { registers: 200, accumulationRegisters: 96, occupancy: { waves: 2 } },
  ],
  ["gfx942", "next_free_vgpr 464, accum_offset 256", { registers: 464, occupancy: { waves: 1 } }],
  ["gfx906", "next_free_vgpr 128, group_segment_fixed_size 512", { registers: 128, sharedBytes: 512 }],
  [
    "gfx1100",
    "next_free_vgpr 120, wavefront_size32 0",
    { registers: 120, waveSize: 64, occupancy: { waves: 6 } },
  ],
  [
    "gfx1200",
    "next_free_vgpr 120, private_segment_fixed_size 64",
    { registers: 120, waveSize: 32, stackBytes: 64 },
  ],
])(
  "hand-written code for %s with %s is described by its descriptor",
  async (processor, directives, figures) => {
    const descriptor = `next_free_sgpr 8, ${directives}`.split(", ").map((each) => `.amdhsa_${each}`);
    const metadata = `name: k, symbol: k.kd, kernarg_segment_size: 0, kernarg_segment_align: 8, group_segment_fixed_size: 0,
    private_segment_fixed_size: 0, wavefront_size: 32, sgpr_count: 14, vgpr_count: 98, max_flat_workgroup_size: 256`;
    const source = [
      ...[".text", ".globl k", "k: s_endpgm", ".rodata", ".p2align 6"],
      ...[".amdhsa_kernel k", ...descriptor, ".end_amdhsa_kernel"],
      ...[
        ".amdgpu_metadata",
        "amdhsa.version: [1, 2]",
        `amdhsa.kernels: [{${metadata.replace(/\s*(\w+:)/g, " .$1")}}]`,
      ],
      ".end_amdgpu_metadata\n",
    ];
    write("k.s", source.join("\n"));
    llvm("clang", ["--target=amdgcn-amd-amdhsa", `-mcpu=${processor}`, "k.s", "-o", "k"]);
    expect((await inspect(read("k"))).images[0].kernels).toMatchObject([figures]);
  },
);

test.each(["sysv", "gnu"])(
  "an image with a %s hash table keeps its figures without section headers",
  async (style) => {
    const flags = ["--offload-arch=gfx1100", "--cuda-device-only", "--no-gpu-bundle-output", "-S"];
    llvm("clang", ["-xhip", ...BARE, ...flags, fixturePath("kernels.cu"), "-o", "whole.s"]);
    llvm("clang", [
      "--target=amdgcn-amd-amdhsa",
      "-mcpu=gfx1100",
      `-Wl,--hash-style=${style}`,
      "whole.s",
      "-o",
      "whole",
    ]);
    llvm("llvm-objcopy", ["--strip-sections", "whole", "bare"]);
    llvm("llvm-strip", ["whole"]);
    const [whole, bare] = ["whole", "bare"].map((name) => readImage(read(name)));
    expect(bare.elf.sections).toEqual([]);
    expect(bare.elf.symbols).toEqual(whole.elf.symbols.map((symbol) => ({ ...symbol, section: undefined })));
    expect((await inspect(read("bare"))).images[0].kernels).toEqual(
      (await inspect(read("whole"))).images[0].kernels,
    );
  },
);

test("names agree with llvm-cxxfilt, for librocrand1's kernels and LLVM's own templates", async () => {
  const { images } = await inspect(readFileSync(ROCRAND));
  const library = `/usr/lib/x86_64-linux-gnu/libLLVM-${LLVM_RELEASE}.so`;
  const templates = llvm("llvm-nm", ["-Dj", library]).stdout.match(/^_ZN4llvm\d+[a-z_]+I\w+/gim);
  const names = [...images[0].kernels.map(({ name }) => name), ...templates];
  const theirs = llvm("llvm-cxxfilt", [], `${names.join("\n")}\n`).stdout.split("\n");
  expect(templates.length).toBeGreaterThan(1000);
  expect(names.filter((name, i) => demangle(name) !== theirs[i])).toEqual([]);
});

describe("registers and occupancy agree with clang's remarks", () => {
  const kernel = (name, attributes, body) =>
    `__attribute__((${attributes})) kernel void ${name}(global int *p) { ${body} }`;
  const upTo = (threads) => `amdgpu_flat_work_group_size(1, ${threads})`;
  const exactly = (threads) => `reqd_work_group_size(${threads}, 1, 1)`;
  const clobber = (register) => `__asm volatile("" ::: "${register}");`;
  const lds = (bytes) => `volatile local char tile[${bytes}]; tile[*p] = 1;`;
  const source = [
    ...[23, 24, 40, 47, 48, 64, 83, 84, 96, 120, 128, 168, 200, 255].map((n) =>
      kernel(`v${n}`, upTo(256), clobber(`v${n}`)),
    ),
    ...[50, 70, 80, 90, 95].map((n) => kernel(`s${n}`, upTo(256), clobber(`s${n}`))),
    ...[4096, 10240, 32768].flatMap((bytes) =>
      [128, 256, 1024].map((n) => kernel(`lds${bytes}_${n}`, exactly(n), lds(bytes))),
    ),
    kernel("bounded", upTo(256), lds(20480)),
  ].join("\n");

  const listing = llvm("clang", ["--target=amdgcn-amd-amdhsa", "-nogpulib", "--print-supported-cpus"]);
  const processors = (listing.stdout + listing.stderr).match(/gfx\S+/g);
  const modes = ["gfx1010", "gfx1030", "gfx1100"].flatMap((name) => [
    [name, "-mwavefrontsize64"],
    [name, "-mcumode"],
  ]);

  test.each([...processors.map((name) => [name, "-O2"]), ...modes])("%s %s", async (processor, flag) => {
    const target = [
      "--target=amdgcn-amd-amdhsa",
      `-mcpu=${processor}`,
      "-mcode-object-version=6",
      "-nogpulib",
      flag,
    ];
    const flags = [
      "-xcl",
      "-cl-no-stdinc",
      "-c",
      "-Rpass-analysis=kernel-resource-usage",
      "-",
      "-o",
      "kernels.o",
    ];
    const { stderr } = llvm("clang", [...target, ...flags], source);
    const remarks = stderr.matchAll(/Name: (\w+).*?SGPRs: (\d+).*?VGPRs: (\d+).*?\[waves\/SIMD\]: (\d+)/gs);
    const theirs = Object.fromEntries(
      [...remarks].map(([, name, ...figures]) => [name, figures.map(Number)]),
    );

    const [image] = (await inspect(read("kernels.o"))).images;
    expect(image.target).toBe(processor);
    expect(theirs).toMatchObject(
      Object.fromEntries(
        image.kernels.map((each) => [
          each.name,
          [each.scalarRegisters, each.registers, each.occupancy?.waves],
        ]),
      ),
    );
  });
});
