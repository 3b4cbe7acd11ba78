import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createDecoder, generationOf } from "../../src/isa/index.ts";
import { assemble, catalog, v } from "./assembler.ts";
import { onTarget, runOne } from "./rig.ts";
import { machineRunner, PROCESSORS } from "./runner.ts";

const runner = machineRunner();

const decode = (generation, words, waveSize = 32) =>
  createDecoder(generation, waveSize)((dword) => words[dword] ?? 0);

describe.for(Object.keys(PROCESSORS))("%s", (generation) => {
  test("any bits decode, and nothing is read beyond the instruction", () => {
    const dword = fc.integer({ min: 0, max: 2 ** 32 - 1 });
    const opcodes = catalog(generation).map(({ encoding }) => encoding);
    const first = fc
      .tuple(fc.constantFrom(...new Set(opcodes)), dword)
      .map(([{ mask, match }, bits]) => (bits & ~mask) | match);
    fc.assert(
      fc.property(fc.oneof(first, dword), dword, dword, dword, (...words) => {
        let read = 0;
        const { kind, size } = createDecoder(
          generation,
          32,
        )((index) => {
          read = Math.max(read, 4 * (index + 1));
          return words[index];
        });
        expect(kind === "illegal" || read <= size).toBe(true);
      }),
      { numRuns: 3000 },
    );
  });
});

test.for([
  ["gfx90a", "v_addc_co_u32", "gfx12", "v_add_co_ci_u32"],
  ["gfx942", "v_add_u32", "gfx10.3", "v_add_nc_u32"],
  ["gfx10.3", "s_orn2_saveexec_b64", "gfx11", "s_or_not1_saveexec_b64"],
  ["gfx10.3", "s_addc_u32", "gfx12", "s_add_co_ci_u32"],
  ["gfx10.3", "v_ffbh_i32", "gfx11", "v_cls_i32"],
  ["gfx90a", "global_atomic_smax_x2", "gfx12", "global_atomic_max_i64"],
  ["gfx10.3", "ds_read2st64_b64", "gfx11", "ds_load_2addr_stride64_b64"],
])("%s's %s is %s's %s", ([older, oldName, newer, newName]) => {
  const [before, after] = [decode(older, assemble(older, oldName)), decode(newer, assemble(newer, newName))];
  expect([before.mnemonic, after.mnemonic]).toEqual([oldName, newName]);
  expect(before.operation).toBe(after.operation);
});

test("a lane mask is as wide as the wave", () => {
  const words = assemble("gfx11", "v_cmp_eq_u32", { src0: v(1), vsrc1: 2 });
  expect([32, 64].map((waveSize) => decode("gfx11", words, waveSize).dst)).toEqual(
    [1, 2].map((dwords) => [{ kind: "special", name: "vcc_lo", type: "mask", dwords }]),
  );
});

test("a tuple that runs past the last register is illegal", () => {
  const kinds = [254, 255].map((vdst) => decode("gfx10.3", assemble("gfx10.3", "v_add_f64", { vdst })).kind);
  expect(kinds).toEqual(["alu", "illegal"]);
});

test.for([
  ["gfx10.3", "image_sample", "an image instruction"],
  ["gfx942", "v_smfmac_f32_32x32x16_f16", "a sparse matrix instruction"],
  ["gfx12", "v_swmmac_f32_16x16x32_f16", "a sparse matrix instruction"],
  ["gfx12", "image_bvh64_intersect_ray", "a ray-tracing instruction"],
  ["gfx90a", "s_scratch_store_dword", "a scalar access to the stack"],
  ["gfx11", "v_interp_p2_f32", "a graphics instruction"],
])("on %s, %s stops the run and is named", ([generation, mnemonic, reason]) => {
  expect(() => onTarget(runner, generation, () => runOne([[mnemonic]]))).toThrow(`${mnemonic} is ${reason}`);
});

test("zeros are an illegal instruction on RDNA", () => {
  expect(() => onTarget(runner, "gfx10.3", () => runOne([0]))).toThrow(/illegal instruction/);
});

test("processors map to generations, and others to none", () => {
  const processors = [
    "gfx90c",
    "gfx9-generic",
    "gfx950",
    "gfx1036",
    "gfx1154",
    "gfx9-4-generic",
    "gfx12-generic",
    "gfx1010",
    "gfx803",
    "gfx1250",
  ];
  expect(processors.map(generationOf)).toEqual([
    "gfx900",
    "gfx900",
    "gfx950",
    "gfx10.3",
    "gfx11",
    "gfx942",
    "gfx12",
    undefined,
    undefined,
    undefined,
  ]);
});
