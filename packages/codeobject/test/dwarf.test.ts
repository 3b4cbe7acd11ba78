import { describe, expect, test } from "vitest";
import { findImages } from "../src/containers/index.ts";
import { readDebugInfo } from "../src/dwarf/index.ts";
import { readImage } from "../src/index.ts";
import { fixture, patched, thrownBy } from "./support.ts";
import { elf as elfOf, u16, u32, u64 } from "./writers.ts";

const open = (bytes) => readDebugInfo(readImage(bytes).elf);

describe.each(["inlining-dwarf5.hsaco", "inlining-dwarf4-zlib.hsaco"])("%s", (name) => {
  const { elf } = readImage(fixture(name));
  const [sum, measure] = [elf.symbol("sum").value, elf.symbol("measure").value];

  test("gives each inlined call its frame, innermost first", async () => {
    const firstLoad = sum + 0x1cn;
    expect((await readDebugInfo(elf)).framesAt(firstLoad)).toEqual([
      { name: "_Z4loadIiET_PVKS0_", file: "/src/include/shapes.h", line: 3, column: 65, inlined: true },
      { name: "_ZNK6Square4areaEv", file: "/src/include/shapes.h", line: 7, column: 36, inlined: true },
      { name: "sum", file: "/src/shapes.cpp", line: 14, column: 63, inlined: false },
    ]);
  });

  test("is not misled by a function that the linker discarded", async () => {
    const info = await readDebugInfo(elf);
    expect(info.framesAt(measure)).toMatchObject([{ name: "measure", file: "/src/kernel.cpp", line: 4 }]);
    for (const address of [0n, 8n, measure - 4n, 2n ** 64n - 1n]) expect(info.framesAt(address)).toEqual([]);
  });
});

const image = fixture("inlining-dwarf5.hsaco");
const { elf } = readImage(image);

test("reads only the unit that an address leads to", async () => {
  const firstLineTable = elf.section(".debug_line").offset;
  const info = await open(patched(image, firstLineTable, u32(2 ** 30)));
  expect(info.framesAt(elf.symbol("sum").value)).toMatchObject([{ name: "sum", line: 12 }]);
  expect(thrownBy(() => info.framesAt(elf.symbol("measure").value))).toMatchObject({
    code: "TRUNCATED",
    field: ".debug_line",
    offset: firstLineTable + 4,
  });
});

test("an image that was built without -g has none", async () => {
  expect(await open(fixture("gfx1100.hsaco"))).toBeUndefined();
});

test("refuses a version that it does not know", async () => {
  const future = patched(image, elf.section(".debug_info").offset + 4, u16(6));
  await expect(open(future)).rejects.toThrow("DWARF version 6 is not supported");
});

test("refuses an unlinked object, whose addresses are not yet known", async () => {
  const { value } = await findImages(patched(image, 16, u16(1))).next();
  await expect(readDebugInfo(value.image.elf)).rejects.toThrow("of an unlinked object is not supported");
});

test("refuses a compressed section that claims to be huge", async () => {
  const compressed = fixture("inlining-dwarf4-zlib.hsaco");
  const { offset } = readImage(compressed).elf.section(".debug_info");
  await expect(open(patched(compressed, offset + 8, u64(2 ** 40)))).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
  });
});

test("refuses many units that each point to one long range list", async () => {
  const [compileUnit, ranges, sectionOffset] = [0x11, 0x55, 0x17];
  const unit = Buffer.concat([u32(12), u16(4), u32(0), Buffer.of(8, 1), u32(0)]);
  const sections = {
    ".debug_abbrev": Buffer.of(1, compileUnit, 0, ranges, sectionOffset, 0, 0, 0),
    ".debug_info": Buffer.concat(Array(10_000).fill(unit)),
    ".debug_ranges": Buffer.concat([Buffer.alloc(160_000, 1), Buffer.alloc(16)]),
  };
  await expect(
    open(elfOf(sections, { machine: 224, osAbi: 64, abiVersion: 3, flags: 0x41 })),
  ).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
  });
});
