import { encode } from "@msgpack/msgpack";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { messagePackDecoder } from "../src/amdgpu/msgpack.ts";
import { CodeObjectError, ET, escapeText, PT, readImage, SHF, STB, STT } from "../src/index.ts";
import { Reader } from "../src/reader.ts";
import { fixture, patched, thrownBy, withoutSections } from "./support.ts";
import { amdgpuWithMetadata, coff, elf, join, u32, u64, zeros } from "./writers.ts";

const kernelOf = (file, name) =>
  readImage(fixture(file)).kernels.find((kernel) => kernel.name.includes(name));

describe("an AMDGPU code object", () => {
  test.each([
    ["gfx906-v3.hsaco", "gfx906:sramecc+:xnack+", 3, 0],
    ["gfx90a.hsaco", "gfx90a:xnack-", 5, 0],
    ["gfx1100.hsaco", "gfx1100", 5, 0],
    ["gfx11-generic.hsaco", "gfx11-generic", 6, 1],
  ])("%s is for %s", (file, target, codeObjectVersion, genericVersion) => {
    expect(readImage(fixture(file))).toMatchObject({
      vendor: "amd",
      target,
      codeObjectVersion,
      genericVersion,
    });
  });

  test("a clear feature bit in version 3 means off, where the processor has the feature", () => {
    const withFlags = (flags) => readImage(patched(fixture("gfx906-v3.hsaco"), 48, u32(flags))).target;
    expect(withFlags(0x2f)).toBe("gfx906:sramecc-:xnack-");
    expect(withFlags(0x2a)).toBe("gfx803");
  });

  test("a processor that is newer than our table is named from the metadata", () => {
    expect(readImage(patched(fixture("gfx1100.hsaco"), 48, [0xee])).target).toBe("gfx1100");
  });

  test("arguments keep their C layout", () => {
    expect(kernelOf("gfx90a.hsaco", "store")).toMatchObject({
      symbol: "store.kd",
      waveSize: 64,
      explicitArgumentBytes: 24,
      arguments: [
        { offset: 0, size: 4, kind: "by_value" },
        { offset: 4, size: 6, kind: "by_value" },
        { offset: 16, size: 8, kind: "global_buffer", addressSpace: "global" },
      ],
    });
  });

  test("a descriptor leads to its kernel's code", () => {
    const { elf, kernels } = readImage(fixture("gfx1100.hsaco"));
    expect(kernels).toHaveLength(4);
    for (const { name, descriptor, groupSegmentSize } of kernels) {
      expect(elf.symbol(name)).toMatchObject({ type: STT.FUNC, section: { name: ".text" } });
      expect(descriptor.address + descriptor.kernelCodeEntryByteOffset).toBe(elf.symbol(name).value);
      expect(descriptor.groupSegmentFixedSize).toBe(groupSegmentSize);
    }
  });

  test("its ELF gives views of the input", () => {
    const bytes = fixture("gfx90a.hsaco");
    const { elf } = readImage(bytes);
    const text = elf.section(".text");
    const segment = elf.segments.find(({ type, address }) => type === PT.LOAD && address === text.address);
    expect(elf.type).toBe(ET.DYN);
    expect(text.flags).toBe(SHF.ALLOC | SHF.EXECINSTR);
    expect(elf.contents(segment)).toEqual(elf.contents(text));
    expect(elf.contents(text).buffer).toBe(bytes.buffer);
    expect(elf.symbol("store.kd")).toMatchObject({ size: 64, binding: STB.GLOBAL });
    expect(elf.symbol("absent")).toBeUndefined();
  });

  test("without section headers it is read, but it is not fit to load, and not called corrupt", () => {
    const whole = fixture("gfx1100.hsaco");
    const image = readImage(withoutSections(whole));
    expect(image.kernels).toEqual(readImage(whole).kernels);
    for (const load of [() => image.verify(), () => image.elf.relocations]) {
      expect(thrownBy(load)).toMatchObject({
        code: "UNSUPPORTED",
        message: expect.stringMatching(/^the image has no section/),
      });
    }
  });

  test("without its metadata it is corrupt, and not free of kernels", () => {
    const image = readImage(patched(fixture("gfx90a.hsaco"), "AMDGPU\0", "NOBODY"));
    expect(() => image.kernels).toThrow("has kernels but no metadata");
  });

  test("metadata of the wrong type names its key", () => {
    const image = readImage(amdgpuWithMetadata(encode({ "amdhsa.kernels": [{ ".symbol": 7 }] })));
    expect(thrownBy(() => image.kernels)).toMatchObject({ code: "CORRUPT", field: ".symbol", offset: 84 });
  });
});

describe("a cubin", () => {
  test.each([
    ["sm_80-cuda12.cubin", "sm_80"],
    ["sm_90a-cuda13.cubin", "sm_90a"],
  ])("%s is for %s, and its parameters keep their C layout", (file, target) => {
    expect(readImage(fixture(file))).toMatchObject({ vendor: "nvidia", target });
    expect(kernelOf(file, "store")).toMatchObject({
      explicitArgumentBytes: 24,
      arguments: [
        { offset: 0, size: 4 },
        { offset: 4, size: 6 },
        { offset: 16, size: 8 },
      ],
    });
  });

  test("device functions are not kernels", () => {
    const { elf, kernels } = readImage(fixture("sm_80-cuda12.cubin"));
    expect(elf.symbols.some(({ name }) => name.includes("fibonacci"))).toBe(true);
    expect(kernels).toHaveLength(4);
  });

  test("spills are unknown if a kernel has a frame and its compiler may not have marked them", () => {
    const bytes = fixture("sm_90a-cuda13.cubin");
    const { offset } = readImage(bytes).elf.section(".nv.info._Z8pressurePVf");
    const unmarked = patched(bytes, bytes.indexOf(Buffer.of(4, 0x55), offset), [4, 0x7f]);
    const older = patched(unmarked, bytes.indexOf(Buffer.of(4, 0x37), offset) + 4, [120]);
    const spills = (file) =>
      readImage(file).kernels.find(({ frameBytes }) => frameBytes > 0).spillInstructions;
    expect([bytes, unmarked, older].map(spills)).toEqual([90, 0, undefined]);
  });
});

describe("what cannot be loaded", () => {
  const amd = fixture("gfx90a.hsaco");
  test.each([
    ["HOST_EXECUTABLE", "host executable", elf({})],
    ["HOST_EXECUTABLE", "host object file", elf({}, { type: ET.REL })],
    ["HOST_EXECUTABLE", "host object file", coff],
    ["UNSUPPORTED", "no section headers", withoutSections(fixture("sm_80-cuda12.cubin"))],
    ["UNLINKED_OBJECT", "object file for gfx1100", fixture("gfx1100.o")],
    ["UNLINKED_OBJECT", "object file for sm_80", fixture("sm_80.o")],
    ["BITCODE", "LLVM bitcode", fixture("gfx1100.bc")],
    ["PTX", "PTX text", fixture("sm_75.ptx")],
    ["CONTAINER", "fatbin", fixture("lz4.fatbin")],
    ["EMPTY_FILE", "empty", zeros(0)],
    ["UNKNOWN_FORMAT", "not a GPU binary", fixture("kernels.cu")],
    ["UNSUPPORTED", "code object version 2", patched(amd, 8, [0])],
    ["UNSUPPORTED", "code object version 7", patched(amd, 8, [5])],
    ["UNSUPPORTED", "other than HSA", patched(amd, 7, [65])],
    ["UNSUPPORTED", "cubin ABI version 9", patched(fixture("sm_80-cuda12.cubin"), 8, [9])],
    ["CORRUPT", "e_shoff at offset 0x28", patched(amd, 40, u64(2n ** 63n))],
  ])("%s: %s", (code, message, bytes) => {
    const error = thrownBy(() => readImage(bytes));
    expect(error).toBeInstanceOf(CodeObjectError);
    expect(error).toMatchObject({ code, message: expect.stringContaining(message) });
  });

  test.each(["gfx90a.hsaco", "sm_80-cuda12.cubin", "sm_90a-cuda13.cubin"])(
    "%s cut anywhere is truncated",
    (file) => {
      const bytes = fixture(file);
      const codes = new Set();
      for (let size = 1; size < bytes.length; size++)
        codes.add(thrownBy(() => readImage(bytes.subarray(0, size))).code);
      expect([...codes]).toEqual(["TRUNCATED"]);
    },
  );

  test("symbols that all share one long name are refused", () => {
    const symbols = join(Array.from({ length: 2000 }, (_, i) => [u32(1 + i), zeros(20)]));
    const image = readImage(
      elf(
        {
          ".symtab": { data: symbols, type: 2, link: 2 },
          ".strtab": { data: join("\0", "x".repeat(1e5), "\0"), type: 3 },
        },
        { machine: 190 },
      ),
    );
    expect(thrownBy(() => image.kernels)).toMatchObject({ code: "LIMIT_EXCEEDED", field: "symbol name" });
  });
});

describe("MessagePack", () => {
  const decode = (bytes) => messagePackDecoder()(Reader.of(bytes));

  test("reads what the reference library writes", () => {
    const leaf = fc.oneof(
      fc.maxSafeInteger(),
      fc.integer({ min: -70_000, max: 70_000 }),
      fc.integer({ min: -200, max: 300 }),
      fc.double().filter((value) => !Object.is(value, -0)),
      fc.string({ unit: "grapheme", maxLength: 300, size: "max" }),
      fc.string(),
      fc.constantFrom(null, true, false),
    );
    const key = fc.string().map((text) => `.${text}`);
    const map = fc.dictionary(key, fc.oneof(leaf, fc.array(leaf, { maxLength: 20 })), {
      maxKeys: 20,
      size: "max",
    });
    fc.assert(fc.property(map, (value) => void expect(decode(encode(value))).toEqual(value)));
  });

  test("a key may be a number, as in Tensile's hand-written kernels", () => {
    expect(decode(Buffer.of(0x81, 3, 32))).toEqual({ 3: 32 });
  });

  test.each([
    ["TRUNCATED", "a count beyond the data", Buffer.of(0xdd, 0xff, 0xff, 0xff, 0xff)],
    ["LIMIT_EXCEEDED", "deep nesting", Buffer.alloc(100_000, 0x91)],
    ["LIMIT_EXCEEDED", "too many values", join(Buffer.of(0xdd, 2, 0, 0, 0), zeros(2 ** 25))],
    [
      "CORRUPT",
      "a key that would set the prototype",
      join(Buffer.of(0x81, 0xa9), "__proto__", Buffer.of(0x80)),
    ],
  ])("%s: %s", (code, _, bytes) => {
    expect(thrownBy(() => decode(bytes)).code).toBe(code);
  });
});

test("escapeText disarms control characters and leaves other text alone", () => {
  expect(escapeText("a\x1b[2J\n\x7f\x9b\u202e")).toBe("a\\x1b[2J\\x0a\\x7f\\x9b\\u202e");
  expect(escapeText("größe<核, 🚀>")).toBe("größe<核, 🚀>");
});
