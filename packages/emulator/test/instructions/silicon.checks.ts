/**
 * Where hardware departs from its manuals, or they are silent. The results were recorded on a gfx1100, a gfx1200 and a
 * gfx1201 by the authors of amdgpu-sim (yoshou/amdgpu-sim) and of rocjitsu (ROCm/rocm-systems). That of `v_div_fmas` is
 * from tinygrad's hardware tests. All three have the MIT licence.
 */
import { expect } from "vitest";
import { testOf } from "./checks.ts";
import { evaluate } from "./rig.ts";

const FLUSH = { mode: { flush: true } };
const SATURATE = { mode: { saturateHalves: true } };
const [TIMES_2, TIMES_4, HALVED] = [1, 2, 3].map((omod) => ({ fields: { omod } }));
const DOT = "40003c00 4200c000 b8003800";

/** For each rule: the operation, its sources, its results, and any modifiers or modes. */
const RECORDED = {
  gfx12: {
    "scales its result in any mode": [
      ["v_fma_f32", "3fc00000 40000000 3f000000", "41600000", TIMES_4],
      ["v_ceil_f32", "c0200000", "bf800000", HALVED],
      ["v_trig_preop_f64", "400921fb54442d18 0", "3ff45f306dc9c882", TIMES_2],
    ],
    "rounds, saturates and flushes before it scales": [
      ["v_fma_f16", "3c00 7bff 7bff", "7c00", HALVED],
      ["v_fma_f16", "3c00 7bff 7bff", "77ff", { ...HALVED, ...SATURATE }],
      ["v_fma_f16", "400 3800 0", "0", TIMES_4],
      ["v_exp_f16", "cb80", "0", TIMES_4],
      ["v_max_num_f64", "8000000000000000 8000000000000000", "0", TIMES_2],
    ],
    "keeps the sign of what scaling flushes": [["v_fma_f32", "80800000 3f800000 0", "80000000", HALVED]],
    "flushes what would round up to the smallest normal number": [
      ["v_mul_f32", "800000 3f7fffff", "0", FLUSH],
      ["v_mul_f32", "80800000 3f7fffff", "80000000", { mode: { flush: true, rounding: "down" } }],
      ["v_fma_dx9_zero_f32", "80800000 33800000 800000", "0"],
    ],
    "keeps denormals": [["v_sin_f32", "80000001", "80000006"]],
    "saturates at zero": [["v_log_f16", "0", "fbff", SATURATE]],
    "goes by exponents alone": [
      ["v_div_scale_f32", "3f800000 0 3f800000", "ffc00000 1"],
      ["v_div_scale_f32", "3f800000 7fc00000 3f800000", "3f800000 1"],
      ["v_div_scale_f64", "3ff0000000000000 8000000000000000 3ff0000000000000", "fff8000000000000 1"],
    ],
    "ignores clamp": [["v_dot2_f32_f16", DOT, "407fff7f", { fields: { clamp: 1 } }]],
    "obeys op_sel, and ignores signs": [
      ["v_dot4_u32_u8", DOT, "b80057f8", { fields: { opSel: 2 } }],
      ["v_dot4_u32_u8", DOT, "b8007580", { fields: { neg: 2 } }],
      ["v_dot4_i32_iu8", DOT, "b8007580", { fields: { negHi: 4 } }],
      ["v_dot8_i32_iu4", DOT, "b8003820", { fields: { opSel: 7 } }],
    ],
    "applies a sign modifier to an integer's top bit": [
      ["v_bfrev_b32", "deadbeef", "f77db57a", { fields: { neg: 1 } }],
      ["v_clz_i32_u32", "deadbeef", "1", { fields: { abs: 1 } }],
    ],
  },
  gfx11: {
    "is a unit off where signs differ": [
      ["v_dot2_f32_f16", "c800c200 44004800 3f800000", "c25c0001"],
      ["v_dot2_f32_f16", "3c003c00 3c003c00 c0000000", "34000000"],
      ["v_dot2_f32_f16", "3c00bc00 3c000000 0", "3f7fffff"],
      ["v_dot2_f32_f16", "f82e782e 6a286a28 0", "c0800000"],
      ["v_dot2_f32_f16", "84950495 3d283d28 80000000", "2c800000"],
      ["v_dot2_f32_f16", "1 3c008001 0", "a7880000"],
    ],
    "scales up only from 2": [["v_div_fmas_f32", "40000000 40400000 3f800000 1", "20e00000"]],
  },
};

const numbers = (text) => text.split(" ").map((digits) => BigInt(`0x${digits}`));

for (const [generation, rules] of Object.entries(RECORDED)) {
  for (const [rule, cases] of Object.entries(rules)) {
    for (const [name, sources, results, options] of cases) {
      const check = () =>
        expect(evaluate(name, [numbers(sources)], options).flat()).toEqual(numbers(results));
      testOf(name, `${rule}, given ${sources}`, check, { on: [generation] });
    }
  }
}
