import fc from "fast-check";
import { expect, test } from "vitest";
import { findImages } from "../src/containers/index.ts";
import { demangle } from "../src/demangle/index.ts";
import { readDebugInfo } from "../src/dwarf/index.ts";
import { CodeObjectError, ET, readImage } from "../src/index.ts";
import { describeImage, inspect, parseReport } from "../src/report/index.ts";
import { fixture, patched, sourceOf, withoutSections } from "./support.ts";
import {
  archive,
  bundle,
  compressedBundle,
  elf,
  fatbin,
  hipId,
  join,
  offloadBinary,
  u32,
  u64,
} from "./writers.ts";

const seed = Number(process.env.MUTATION_SEED ?? 1);
const numRuns = Number(process.env.MUTATION_RUNS ?? 600);

const amd = fixture("gfx90a.hsaco");
const plain = bundle({ [hipId("gfx90a")]: amd });
const files = [
  ...["gfx90a.hsaco", "gfx906-v3.hsaco", "gfx1100.o", "sm_80-cuda12.cubin", "sm_90a-cuda13.cubin", "sm_80.o"],
  ...["sm_75.ptx", "lz4.fatbin", "zstd.fatbin", "zstd-v3.hipfb"],
];
const samples = {
  ...Object.fromEntries(files.map((name) => [name, fixture(name)])),
  "an image without section headers": withoutSections(amd),
  "version 1 bundles": join(
    ["zlib", "zstd"].map((method) => compressedBundle(plain, { version: 1, method, level: 6 })),
  ),
  "offload binary": offloadBinary(
    [{ arch: "sm_80", image: fatbin([{ sm: 80, data: fixture("sm_80.o") }]) }],
    2,
  ),
  archive: archive([
    ["//", join("long.o/\n")],
    ["/0", elf({ ".hip_fatbin": plain })],
  ]),
};

const extremes = [0, 1, 0x7f, 0xff, 0xffff, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1];

/** Overwrites a few places and sometimes cuts the end off. Headers, being at either end, get extra attention. */
function mutants(original) {
  const last = original.length - 1;
  const near = fc.noBias(fc.nat(Math.min(last, 255)));
  const anywhere = fc.noBias(fc.nat(last));
  const offset = fc.oneof(
    anywhere,
    anywhere,
    near,
    near.map((back) => Math.max(0, last - 4 * back)),
  );
  const value = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 2 }),
    fc.constantFrom(...extremes.map(u32), ...[2 ** 40, 2n ** 64n - 1n].map(u64)),
  );
  const edits = fc.array(fc.tuple(offset, value), { minLength: 1, maxLength: 4 });
  return fc
    .tuple(edits, fc.option(anywhere, { freq: 2, nil: undefined }), fc.nat(4))
    .map(([changes, end, odds]) => {
      const bytes = Buffer.from(original);
      for (const [at, replacement] of changes) Buffer.from(replacement).copy(bytes, at);
      return odds === 0 ? bytes.subarray(0, end) : bytes;
    });
}

async function readEverything(bytes) {
  for await (const found of findImages(sourceOf(bytes))) {
    describeImage(found);
    found.bytes();
    if (!("image" in found)) continue;
    const { elf, kernels } = found.image;
    for (const { descriptor } of kernels) void descriptor;
    if (elf.sections.length === 0) continue;
    for (const { table } of elf.relocations) elf.contents(table);
    for (const part of [...elf.segments, ...elf.sections]) elf.contents(part);
    if (elf.type !== ET.REL) found.image.verify();
  }
}

/** Returns how each mutant fared. A hang fails the test by its time limit. */
async function outcomes(original, read) {
  const seen = new Set();
  const property = fc.asyncProperty(mutants(original), async (bytes) => {
    try {
      await read(bytes);
      seen.add("read");
    } catch (error) {
      if (!(error instanceof CodeObjectError && error.offset >= 0 && error.field)) throw error;
      seen.add("refused");
    }
  });
  await fc.assert(property, { seed, numRuns });
  return seen;
}

test.each(Object.keys(samples))(
  "mutants of %s are read, or refused with an offset and a field",
  async (name) => {
    expect(await outcomes(samples[name], readEverything)).toEqual(new Set(["read", "refused"]));
  },
);

test.each(["inlining-dwarf5.hsaco", "inlining-dwarf4-zlib.hsaco"])(
  "mutants of the debug information of %s are read, or refused",
  async (name) => {
    const image = fixture(name);
    const { sections } = readImage(image).elf;
    const debug = sections.filter((section) => section.name.startsWith(".debug_"));
    const start = Math.min(...debug.map(({ offset }) => offset));
    const end = Math.max(...debug.map(({ offset, size }) => offset + size));
    const code = sections.find((section) => section.name === ".text");
    async function symbolize(mutant) {
      const info = await readDebugInfo(readImage(patched(image, start, mutant)).elf);
      for (let at = 0; at < code.size; at += 16) info.framesAt(code.address + BigInt(at));
    }
    expect(await outcomes(image.subarray(start, end), symbolize)).toEqual(new Set(["read", "refused"]));
  },
);

test("mutants of a saved report are read, or refused", async () => {
  const saved = Buffer.from(JSON.stringify(await inspect(fixture("lz4.fatbin"))));
  expect(await outcomes(saved, parseReport)).toEqual(new Set(["read", "refused"]));
});

test("jumbles of the mangling grammar give a name", () => {
  const pieces =
    "N E I J X L Z S_ S0_ St T_ T0_ Dp P R K F A3_ M 1a 2bc i v Ul _ C1 sr pl cl sp sZ DT Li1E cv".split(" ");
  const name = fc
    .array(fc.constantFrom(...pieces), { maxLength: 24 })
    .map((parts) => `_Z1fI${parts.join("")}`);
  fc.assert(
    fc.property(name, (text) => demangle(text).length > 0),
    { seed, numRuns: 20 * numRuns },
  );
});
