import { encode } from "@msgpack/msgpack";
import { describe, expect, test } from "vitest";
import { loadableImages } from "../src/containers/index.ts";
import { bestMatch } from "../src/index.ts";
import { inspect } from "../src/report/index.ts";
import { findAll, fixture, patched, sourceOf } from "./support.ts";
import {
  archive,
  bundle,
  coff,
  compressedBundle,
  elf,
  fatbin,
  hipId,
  join,
  offloadBinary,
  padded,
  storedZstd,
  u32,
  u64,
  zeros,
} from "./writers.ts";

const gfx90a = fixture("gfx90a.hsaco");
const gfx1100 = fixture("gfx1100.hsaco");
const sm80 = fixture("sm_80-cuda12.cubin");
const pair = bundle({ [hipId("gfx90a:xnack-")]: gfx90a, [hipId("gfx1100")]: gfx1100 });

async function expectImages(file, expected) {
  for (const input of [file, sourceOf(file)]) {
    const images = (await findAll(input)).map((found) => Buffer.from(found.bytes()));
    expect(images.map(({ length }) => length)).toEqual(expected.map(({ length }) => length));
    expect(join(images).equals(join(expected))).toBe(true);
  }
}

describe("GCC's host files", () => {
  const data = {
    ".rodata": join("\x7fEL", gfx90a, zeros(3)),
    ".data": join(zeros(32), gfx1100, gfx90a, "\x7f"),
  };

  test.for([".gnu.offload_funcs", ".gnu.offload_vars"])(
    "with %s have code objects among their data",
    (table) => expectImages(elf({ ...data, [table]: zeros(8) }), [gfx90a, gfx1100, gfx90a]),
  );

  test("are the only ones whose data is searched", () => expectImages(elf(data), []));
});

describe("bundles", () => {
  test("joined and padded", () =>
    expectImages(join(padded(pair, 4096), pair, zeros(1)), [gfx90a, gfx1100, gfx90a, gfx1100]));

  const forms = [1, 2, 3].flatMap((version) => ["zlib", "zstd"].map((method) => ({ version, method })));
  test.each(forms)("version $version with $method, whose payload holds the magic", async (form) => {
    const decoy = join(gfx90a, compressedBundle(pair, form));
    const first = compressedBundle(bundle({ [hipId("gfx90a")]: decoy }), form);
    expect(first.indexOf("CCOB", 1)).toBeGreaterThan(0);
    const second = compressedBundle(pair, { ...form, level: 9 });
    await expectImages(join(first, second, zeros(5000), second), [decoy, gfx90a, gfx1100, gfx90a, gfx1100]);
  });

  test("clang's own version 3", () =>
    expectImages(fixture("zstd-v3.hipfb"), [fixture("gfx11-generic.hsaco"), gfx1100]));

  test.each(["zlib", "zstd"])("a large %s bundle is expanded as it is read", async (method) => {
    const large = join(gfx90a, zeros(70 << 20), "end");
    const file = compressedBundle(bundle({ a: large, b: gfx1100 }), { method, level: 1 });
    const [first, second] = await findAll(file);
    expect(large.equals(first.bytes()) && gfx1100.equals(second.bytes())).toBe(true);
  });

  test.each([
    [1, 0],
    [3, 0],
    [3, 70 << 20],
  ])("version %i of several zstd frames, some skippable, with %i more bytes", async (version, more) => {
    const first = join(gfx90a, zeros(more));
    const plain = bundle({ a: first, b: gfx1100 });
    const skippable = (kind, notes) => join(u32(0x184d2a50 + kind), u32(notes.length), notes);
    const stream = join(
      [
        skippable(0, "CCOB"),
        storedZstd(plain.subarray(0, 1000)),
        skippable(7, zeros(5 << 20)),
        skippable(1, "a"),
        skippable(2, "b"),
      ],
      [storedZstd(plain.subarray(1000)), skippable(15, "")],
    );
    const file = compressedBundle(plain, { version, method: "zstd", stream });
    const found = await findAll(join(file, compressedBundle(pair)));
    const expected = [first, gfx1100, gfx90a, gfx1100];
    expect(found.map((each, index) => expected[index].equals(each.bytes()))).toEqual(
      expected.map(() => true),
    );
  });

  test("damage to a large zstd bundle is an error", async () => {
    const file = compressedBundle(bundle({ a: join(gfx90a, zeros(70 << 20)) }), { method: "zstd" });
    const secondBlock = 24 + 6 + 3 + 2 ** 17;
    const asCompressedBlock = u32(0xff000000 + (1 << 3) + 4);
    await expect(findAll(patched(file, secondBlock, asCompressedBlock))).rejects.toMatchObject({
      code: "CORRUPT",
      field: "zstd frame",
    });
  });
});

test.each(["lz4.fatbin", "zstd.fatbin"])("%s holds a cubin and PTX", async (file) => {
  const [cubin, { ptx }] = await findAll(fixture(file));
  expect(fixture("sm_90a-cuda13.cubin").equals(cubin.bytes())).toBe(true);
  expect(ptx.target).toBe("sm_75");
  expect(ptx.entries.toSorted()).toEqual(cubin.image.kernels.map(({ name }) => name).toSorted());
});

test("a cubin for a family takes its f from its fatbin", async () => {
  const entries = [80, 90].map((sm) => ({ sm, data: sm80, flags: 0x200000 }));
  expect((await findAll(fatbin(entries))).map(({ target }) => target)).toEqual(["sm_80f", "sm_80"]);
});

test("PTX's comments, strings and declarations add no kernels", async () => {
  const text = `/* .target sm_50 */ .version 8.0 .target sm_90a, debug\n.file 1 "a/*.entry no.cu"\n// .entry no
    .extern .entry elsewhere(); .entry twice(); .visible .entry\n$k_1 () {} .entry twice() {}`;
  const [{ ptx }] = await findAll(Buffer.from(text));
  expect(ptx).toEqual({ version: "8.0", target: "sm_90a", entries: ["twice", "$k_1"] });
});

test("offload binaries of both versions", () => {
  const [a, b] = [
    { arch: "gfx90a", image: gfx90a },
    { arch: "sm_80", image: sm80 },
  ];
  return expectImages(join(padded(offloadBinary([a]), 8), offloadBinary([b, a], 2)), [gfx90a, sm80, gfx90a]);
});

test("containers nest, and a path leads through them", async () => {
  const inner = offloadBinary([{ arch: "sm_80", image: fatbin([{ sm: 80, data: sm80 }]) }]);
  const file = archive([
    ["/", zeros(4)],
    ["//", join("a-rather-long-member-name.o/\n")],
    ["/0", elf({ ".text": zeros(3), ".llvm.offloading": inner })],
    ["notes.txt/", join("odd")],
    [
      "#1/8",
      join("bsd.o\0\0\0", elf({ ".hip_fatbin": compressedBundle(bundle({ [hipId("gfx1100")]: gfx1100 })) })),
    ],
    [
      "rdc.o/",
      elf({
        [`__CLANG_OFFLOAD_BUNDLE__${hipId("gfx90a")}`]: gfx90a,
        "__CLANG_OFFLOAD_BUNDLE__host-x86_64": zeros(1),
      }),
    ],
  ]);
  expect((await findAll(file)).map(({ path }) => path.join(" "))).toEqual([
    "a-rather-long-member-name.o .llvm.offloading sm_80 sm_80",
    `bsd.o .hip_fatbin ${hipId("gfx1100")}`,
    `rdc.o ${hipId("gfx90a")}`,
  ]);
});

test("a library of 6 GiB is read only where its metadata is", async () => {
  const far = 5 * 2 ** 30;
  const head = join("__CLANG_OFFLOAD_BUNDLE__", u64(1), u64(far), u64(2 ** 30), u64(1), "x");
  let fetched = 0;
  const read = (offset, length) => {
    fetched += length;
    const piece = offset < far ? head.subarray(offset) : gfx90a.subarray(offset - far);
    return Buffer.concat([piece], length);
  };
  const { images } = await inspect({ size: far + 2 ** 30, read });
  expect(images[0].kernels).toHaveLength(4);
  expect(fetched).toBeLessThan(gfx90a.length);
});

describe("what is recognised but cannot be read has no kernel list", () => {
  const marker = encode({ kernel_name: "lib/a.so", kpack_search_paths: ["../.kpack/a.kpack"] });
  const emptied = { data: zeros(0), type: 8, size: 1e9 };
  test.each([
    ["unsupported", null, "Windows program", archive([["a.obj/", coff]])],
    ["unsupported", "gfx90a", "code object version 2", patched(gfx90a, 8, [0])],
    ["bitcode", "gfx1100", "LLVM bitcode", bundle({ [hipId("gfx1100")]: fixture("gfx1100.bc") })],
    [
      "spirv",
      null,
      "SPIR-V",
      bundle({ "hip-spirv64-amd-amdhsa--amdgcnspirv": join(u32(0x07230203), zeros(16)) }),
    ],
    ["lto-ir", "sm_90", "NVVM IR", fatbin([{ kind: 8, sm: 90, data: zeros(8) }])],
    ["external", null, "../.kpack/a.kpack", elf({ ".hip_fatbin": emptied, ".rocm_kpack_ref": marker })],
    ["external", null, "were removed", elf({ ".nv_fatbin": emptied })],
    ["external", null, "thin archive", join("!<thin>\n")],
    [
      "unsupported",
      "gfx90a",
      "code object version 7",
      bundle({ [hipId("gfx90a")]: patched(gfx90a, 8, [5]) }),
    ],
    ["unsupported", null, "compressed bundle version 4", compressedBundle(pair, { version: 4 })],
    ["unsupported", null, "offload binary version 3", offloadBinary([], 3)],
    ["unsupported", "gfx90a", "format is unknown", bundle({ [hipId("gfx90a")]: join("mystery") })],
    ["unsupported", null, "format is unknown", elf({ ".hip_fatbin": zeros(4096) })],
  ])("%s for %s: %s", async (format, target, reason, file) => {
    expect((await inspect(file)).images).toMatchObject([
      { format, target, kernels: null, unreadable: expect.stringContaining(reason) },
    ]);
  });
});

describe("damaged containers", () => {
  const nested = Array.from({ length: 17 }).reduce((inner) => bundle({ again: inner }), gfx90a);
  const overlapping = patched(pair, pair.indexOf(hipId("gfx1100")) - 24, u64(pair.indexOf("\x7fELF")));
  const zlib = compressedBundle(pair);
  const lz4 = (bytes) => fatbin([{ sm: 80, flags: 0x2000, size: 100, data: Buffer.from(bytes) }]);
  test.each([
    ["TRUNCATED", `bundle entry ${hipId("gfx1100")}`, pair.subarray(0, -1)],
    ["TRUNCATED", "bundle entries", patched(pair, 24, u64(2 ** 40))],
    ["CORRUPT", hipId("gfx1100"), overlapping],
    ["CORRUPT", "data after a container", join(pair, "\0\0junk")],
    ["CORRUPT", "zlib stream", patched(zlib, 9000, [~zlib[9000]])],
    ["TRUNCATED", "zlib stream", compressedBundle(pair, { version: 1 }).subarray(0, -2)],
    ["CORRUPT", "compressed data", compressedBundle(pair, { size: pair.length + 1 })],
    [
      "CORRUPT",
      "compressed data",
      compressedBundle(join(pair, "more"), { method: "zstd", size: pair.length }),
    ],
    ["CORRUPT", "LZ4 block", lz4([0x10, 1, 9, 0])],
    ["CORRUPT", "LZ4 block", lz4([0x1f, 1, 1, 0, 255, 0])],
    ["CORRUPT", "ar_size", patched(archive([["a.o/", gfx90a]]), 56, "-")],
    ["LIMIT_EXCEEDED", "compressed data", compressedBundle(pair, { version: 3, size: 2 ** 40 })],
    ["LIMIT_EXCEEDED", "again", nested],
    [
      "LIMIT_EXCEEDED",
      "PTX",
      join(".version 8.0", Array.from({ length: 2 ** 17 + 1 }, (_, i) => ` .entry k${i}`).join("")),
    ],
  ])("%s at %s", async (code, field, file) => {
    await expect(findAll(file)).rejects.toMatchObject({ code, field });
  });

  test("an error says which part it is in, and counts from the start of the file", async () => {
    const file = archive([["a\x1b.o/", patched(gfx90a, 58, [1])]]);
    await expect(findAll(sourceOf(file))).rejects.toMatchObject({
      offset: 8 + 60 + 58,
      message: "in a\\x1b.o: corrupt: e_shentsize at offset 0x7e is not 64",
    });
  });
});

describe("loadableImages", () => {
  test("lets a device pick exact before generic", async () => {
    const images = await loadableImages(fixture("zstd-v3.hipfb"));
    expect(gfx1100.equals(bestMatch(images, "gfx1100").bytes)).toBe(true);
    expect(bestMatch(images, "gfx1102").target).toBe("gfx11-generic");
  });

  test.each([
    [
      "only bitcode for gfx1100, an unlinked object for sm_80",
      bundle({ [hipId("gfx1100")]: fixture("gfx1100.bc"), b: fixture("sm_80.o") }),
    ],
    ["host executable", elf({})],
    ["unlinked object file", fixture("gfx1100.o")],
    ["PTX text", fixture("sm_75.ptx")],
  ])("says: %s", async (message, file) => {
    await expect(loadableImages(file)).rejects.toThrow(message);
  });
});
