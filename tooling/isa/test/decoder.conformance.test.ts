import { readFileSync } from "node:fs";
import { createDecoder, generationOf } from "@gpu/emulator/internal";
import { buildSuite } from "@gpu-tooling/conformance";
import { describe, expect, test } from "vitest";
import { pages, tables } from "../src/index.ts";
import { disassemble, disassembleFile, REFERENCE_PROCESSORS } from "../src/llvm.ts";
import { LITERAL_MARKER } from "../src/probes.ts";
import { disagreement } from "./agreement.ts";
import { variations } from "./variations.ts";

const disagreements = (instructions, target) =>
  instructions.flatMap((found) => disagreement(found, target) ?? []);

test.for([...tables, ...pages])("$path is current", ({ path, generate }) => {
  expect(readFileSync(path, "utf8") === generate(), "run `npm run generate`").toBe(true);
});

/** Where LLVM's text is no account of the bits. No compiler emits these. */
const MISPRINTS = [
  /\/\*|invalid/i,
  // Without operands, its DPP controls are printed in their place.
  /^v_nop /,
  // The class mask is given float modifiers.
  /^v_cmpx?_class_f16.*, (-|\||neg)[^,]*$/,
  // Its float modifiers are dropped.
  /^v_pk_fmac_f16_sdwa|^v_dot2c_i32_i16_e64/,
  // An inline float that is given to a 16-bit integer comes back as a literal, even where none fits.
  /^v_\w*[iub]16(?!_e32)\w* .*0x(3118|[3b][8c]00|[4c][04]00)\b/,
  // An atomic that cascades is printed alike whether it returns a value or not.
  /TH_ATOMIC_(CASCADE|0x)/,
  // op_sel is left out for anything but a VGPR.
  /^v_cndmask_b16.*? v\d+\.[lh], (?!\S*v\d+\.\S+ \S*v\d+\.)/,
];

/** LLVM lets a generation have some of another's encodings: a null register, a third dword, `v_fma_mix`. */
function isForeign({ text, words }, generation) {
  if (generation.startsWith("gfx9")) return words.length > 2 || text.includes("null");
  return text.includes("mix") && words[0] >>> 24 === 0xd3;
}

describe.for(Object.entries(REFERENCE_PROCESSORS))("%s", ([generation, processor]) => {
  test.for(generation.startsWith("gfx9") ? [64] : [32, 64])("random encodings in wave%i", (waveSize) => {
    const target = { generation, waveSize };
    const read = (candidates) =>
      disassemble(candidates, processor, waveSize).filter(
        (found) => !MISPRINTS.some((pattern) => pattern.test(found.text)) && !isForeign(found, generation),
      );
    // The first pass has LLVM clear the bits that it ignores.
    const instructions = read(read(variations(target, 8)).map(({ words }) => [...words, LITERAL_MARKER]));
    expect(instructions.length).toBeGreaterThan(5000);
    expect(disagreements(instructions, target).slice(0, 10)).toEqual([]);
  });

  // gfx12 has an instruction for each counter, and LLVM prints only their bits.
  if (generation !== "gfx12") {
    test("the limits of s_waitcnt", () => {
      const first = generation === "gfx11" ? 0xbf89_0000 : 0xbf8c_0000;
      const waits = disassemble(
        Array.from({ length: 676 }, (_, step) => [first + 97 * step]),
        processor,
      );
      const decode = createDecoder(generation, 64);
      const printed = (text) =>
        Object.fromEntries(
          Array.from(text.matchAll(/(\w+)cnt\((\d+)\)/g), ([, counter, limit]) => [counter, Number(limit)]),
        );
      // Where no counter is waited for, LLVM prints all three.
      const some = waits.filter(({ words }) => Object.keys(decode(() => words[0]).limits).length > 0);
      expect(some.length).toBeGreaterThan(650);
      expect(some.map(({ words }) => decode(() => words[0]).limits)).toEqual(
        some.map(({ text }) => printed(text)),
      );
    });
  }
});

// Other suites can be named, as in GPU_DECODER_SUITE="22 gfx942 all".
const [release, arch, ...selectors] = (
  process.env.GPU_DECODER_SUITE ?? "19 gfx1030 integration every:8"
).split(" ");

test(`every instruction in LLVM ${release}'s libc tests for ${arch}`, async () => {
  const target = { generation: generationOf(arch), waveSize: arch.startsWith("gfx9") ? 64 : 32 };
  const distinct = new Map();
  for (const { image } of await buildSuite({ release: Number(release), arch }, selectors)) {
    for (const found of disassembleFile(image, arch, target.waveSize))
      distinct.set(found.words.join(), found);
  }
  console.info(`${distinct.size} distinct instructions`);
  expect(distinct.size).toBeGreaterThan(10_000);
  expect(disagreements([...distinct.values()], target).slice(0, 10)).toEqual([]);
});
