import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  bestMatch,
  CodeObjectError,
  EM,
  ET,
  escapeText,
  matchTarget,
  PF,
  PT,
  readImage,
  SHF,
  SHT,
  type Source,
  STB,
  STT,
} from "@gpu/codeobject";
import { findImages, loadableImages } from "@gpu/codeobject/containers";
import { demangle } from "@gpu/codeobject/demangle";
import {
  comparable,
  describeImage,
  diffImages,
  figureOf,
  inspect,
  looksLikeReport,
  parseReport,
  SCHEMA_VERSION,
} from "@gpu/codeobject/report";

const image = readImage(readFileSync("gfx90a.hsaco"));
assert(image.vendor === "amd");
image.verify();
assert.deepEqual(image.targetId, { processor: "gfx90a", sramecc: "any", xnack: "off" });
const [store] = image.kernels;
assert.deepEqual(
  [store.name, store.vgprCount, store.descriptor.kernargSize],
  ["store", 2, store.kernargSize],
);

const { elf } = image;
const symbol = elf.symbol("store");
assert.deepEqual([elf.type, elf.machine], [ET.DYN, EM.AMDGPU]);
assert.deepEqual(
  [symbol?.type, symbol?.binding, symbol?.section?.type],
  [STT.FUNC, STB.GLOBAL, SHT.PROGBITS],
);
assert.equal(elf.section(".text")?.flags, SHF.ALLOC | SHF.EXECINSTR);
assert(elf.segments.some(({ type, flags }) => type === PT.LOAD && flags & PF.X));

assert.throws(
  () => readImage(new Uint8Array(0)),
  (error) => error instanceof CodeObjectError && error.code === "EMPTY_FILE" && error.offset === 0,
);
assert.equal(matchTarget("gfx11-generic", "gfx1100").runs, true);
assert.equal(escapeText("\x1b"), "\\x1b");
assert.equal(demangle("_Z7recursePi", { signature: false }), "recurse");

const fatbin = readFileSync("lz4.fatbin");
const source: Source = { size: fatbin.length, read: (at, length) => fatbin.subarray(at, at + length) };
const targets: (string | null)[] = [];
for await (const found of findImages(source)) targets.push(describeImage(found).target);
assert.deepEqual(targets, ["sm_90a", "sm_75"]);
assert.equal(bestMatch(await loadableImages(fatbin), "sm_90")?.target, "sm_90a");

const saved = readFileSync("report.json");
assert(looksLikeReport(saved));
const report = await inspect(readFileSync("gfx90a-spilling.hsaco"));
assert.equal(report.schemaVersion, SCHEMA_VERSION);
const { changes, unchanged } = diffImages(parseReport(saved).slice(0, 1), report.images.map(comparable));
assert.deepEqual([unchanged, changes.map(({ after }) => after && figureOf(after, "spills"))], [3, [18]]);
