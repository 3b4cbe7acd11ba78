/** What hand-written libraries rely on, and compilers do not. */
import { expect, test } from "vitest";
import { kernel, onTarget } from "./instructions/rig.ts";
import { machineRunner } from "./instructions/runner.ts";

const runner = machineRunner();

/** Gives the last thread's v4, which starts as 0xaaaabbbb. */
function resultOf(code, registers, { target = "gfx90a", threads = 64 } = {}) {
  let result;
  onTarget({ ...runner, processors: { gfx90a: target } }, "gfx90a", () => {
    result = kernel(code)(Array(threads).fill({ 4: 0xaaaa_bbbb, ...registers })).at(-1)[4];
  });
  return result;
}

test.for([
  ["gfx90a", 0x1234],
  ["gfx90a:sramecc+", 0x1234],
  ["gfx90a:sramecc-", 0xaaaa_1234],
])("on %s, a load of 16 bits leaves %i", ([target, expected]) => {
  const code = [
    ["ds_write_b32", { vaddr: 5, vdata: 6 }],
    ["ds_read_u16_d16", { vdst: 4, vaddr: 5 }],
  ];
  expect(resultOf(code, { 6: 0x1234 }, { target })).toBe(expected);
});

test.for([1, 64])(
  "%i threads can read zeros and discard values where Tensile does, and only there",
  (threads) => {
    const at = (address, line) => resultOf([line], { 5: address }, { threads });
    const [load, store] = [
      ["ds_load_b32", { vdst: 4, vaddr: 5 }],
      ["ds_store_b128", { vaddr: 5, vdata: 4 }],
    ];
    expect(at(0xf0_0000, load)).toBe(0);
    expect(at(0xf0_0000, store)).toBe(0xaaaa_bbbb);
    for (const address of [0x1_0000, 0xef_fff0, 0xf1_0000])
      for (const line of [load, store]) expect(() => at(address, line)).toThrow("LDS offset");
  },
);
