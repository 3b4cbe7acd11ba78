// Where a kernel's descriptor and its metadata disagree, the descriptor is right.
import { expect, test } from "vitest";
import { readImage } from "../src/index.ts";
import { CodeProperties, DescriptorLayout, Rsrc1 } from "../src/launch/index.ts";
import { diffImages, inspect } from "../src/report/index.ts";
import { fixture, patched } from "./support.ts";

const WORD = { shift: 0, width: 31 };
const FIELDS = {
  vgprGranules: [DescriptorLayout.COMPUTE_PGM_RSRC1, Rsrc1.GRANULATED_WORKITEM_VGPR_COUNT],
  sgprGranules: [DescriptorLayout.COMPUTE_PGM_RSRC1, Rsrc1.GRANULATED_WAVEFRONT_SGPR_COUNT],
  wave32: [DescriptorLayout.KERNEL_CODE_PROPERTIES, CodeProperties.ENABLE_WAVEFRONT_SIZE32],
  dynamicStack: [DescriptorLayout.KERNEL_CODE_PROPERTIES, CodeProperties.USES_DYNAMIC_STACK],
  lds: [DescriptorLayout.GROUP_SEGMENT_FIXED_SIZE, WORD],
  stack: [DescriptorLayout.PRIVATE_SEGMENT_FIXED_SIZE, WORD],
};

function withDescriptor(file, kernel, field, value) {
  const bytes = Buffer.from(fixture(file));
  const symbol = readImage(bytes).elf.symbols.find(
    ({ name }) => name.includes(kernel) && name.endsWith(".kd"),
  );
  const [word, { shift, width }] = FIELDS[field];
  const at = symbol.section.offset + Number(symbol.value - symbol.section.address) + word;
  bytes.writeInt32LE((bytes.readInt32LE(at) & ~((2 ** width - 1) << shift)) | (value << shift), at);
  return bytes;
}

const imagesOf = async (bytes) => (await inspect(bytes)).images;
const figuresOf = async (bytes, kernel) =>
  (await imagesOf(bytes))[0].kernels.find(({ name }) => name.includes(kernel));

test.each([
  [
    "gfx90a.hsaco",
    "store",
    "vgprGranules",
    31,
    { registers: 256, accumulationRegisters: 252, occupancy: { waves: 2 } },
  ],
  ["gfx90a.hsaco", "recurse", "vgprGranules", 0, { registers: 8 }],
  ["gfx90a.hsaco", "store", "sgprGranules", 12, { scalarRegisters: 104, occupancy: { waves: 7 } }],
  ["gfx90a.hsaco", "store", "lds", 65536, { sharedBytes: 65536, occupancy: { waves: 4 } }],
  ["gfx90a.hsaco", "store", "stack", 128, { stackBytes: 128 }],
  ["gfx90a.hsaco", "store", "dynamicStack", 1, { dynamicStack: true }],
  ["gfx90a.hsaco", "store", "wave32", 1, { waveSize: 64 }],
  ["gfx906-v3.hsaco", "store", "vgprGranules", 31, { registers: 128, occupancy: { waves: 2 } }],
  ["gfx1100.hsaco", "store", "vgprGranules", 31, { registers: 256, occupancy: { waves: 5 } }],
  ["gfx1100.hsaco", "store", "wave32", 0, { waveSize: 64 }],
  ["gfx90a-padded.hsaco", "tile", "vgprGranules", 13, { registers: 112 }],
])("in %s, %s with %s set to %i", async (file, kernel, field, value, figures) => {
  expect(await figuresOf(withDescriptor(file, kernel, field, value), kernel)).toMatchObject(figures);
});

test("a comparison sees a change that only the descriptor shows", async () => {
  const [before, after] = [
    fixture("gfx90a.hsaco"),
    withDescriptor("gfx90a.hsaco", "store", "vgprGranules", 31),
  ];
  const { changes } = diffImages(await imagesOf(before), await imagesOf(after));
  expect(changes).toMatchObject([{ name: "store", figures: ["registers", "occupancy"] }]);
});

test("the registers with which LLVM pads a kernel that LDS limits are not counted", async () => {
  const padded = fixture("gfx90a-padded.hsaco");
  const limitedBy = ["shared-memory"];
  expect(await figuresOf(padded, "tile")).toMatchObject({ registers: 3, occupancy: { waves: 4, limitedBy } });

  const handWritten = Buffer.from(
    padded.toString("latin1").replaceAll(".agpr_count", ".other_name"),
    "latin1",
  );
  expect(await figuresOf(handWritten, "tile")).toMatchObject({ registers: 104, occupancy: { waves: 4 } });
});

test("a kernel that has no descriptor keeps its metadata's figures", async () => {
  const bytes = fixture("gfx90a.hsaco");
  const { offset } = readImage(bytes).elf.section(".strtab");
  const renamed = patched(bytes, bytes.indexOf("store.kd", offset), "other.kd");
  expect(await figuresOf(renamed, "store")).toEqual(await figuresOf(bytes, "store"));
  expect(() => readImage(renamed).kernels[0].descriptor).toThrow("lacks the kernel descriptor store.kd");
});
