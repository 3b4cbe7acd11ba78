import { readImage } from "@gpu/codeobject";
import { expect, test } from "vitest";
import { refusalsIn } from "../src/index.ts";
import { assembleAll } from "./instructions/assembler.ts";
import { codeObject } from "./instructions/code-object.ts";

function refusalsOf(code, { processor = "gfx942", rsrc2 = 0 } = {}) {
  const words = assembleAll("gfx942", [...code, ["s_endpgm"]]);
  const image = readImage(codeObject(words, { processor, waveSize: 64, ldsBytes: 0, stackBytes: 0, rsrc2 }));
  return refusalsIn(image)(image.kernels[0]);
}

test("a kernel that holds only what is emulated has no refusals, even if it traps", () => {
  const product = ["v_mfma_f32_4x4x4_16b_f16", { src0: 256, src1: 256, src2: 256 }];
  expect(refusalsOf([product, ["s_sendmsg", { imm: 1 }], ["s_trap", { imm: 2 }]])).toEqual([]);
});

test("each refusal is named once, whether it is for an instruction or for its operands", () => {
  const cube = (vdst) => ["v_cubeid_f32", { vdst }];
  expect(
    refusalsOf([cube(1), ["s_sendmsg", { imm: 1 }], ["s_sendmsg", { imm: 9 }], cube(2), 0xffff_ffff]),
  ).toEqual([
    {
      instruction: "v_cubeid_f32",
      message: "the instruction v_cubeid_f32 is a graphics instruction, and those are not emulated",
    },
    { instruction: "s_sendmsg", message: "the instruction s_sendmsg is not emulated for message 9" },
    { instruction: "0xffffffff", message: "illegal instruction: 0xffffffff, on gfx942" },
  ]);
});

test.for([
  [{ processor: "gfx803" }, /but not gfx803/],
  [{ rsrc2: 1 << 24 }, /arithmetic exceptions/],
])("a kernel is refused as a whole with %j", ([settings, message]) => {
  expect(refusalsOf([], settings)).toEqual([{ instruction: null, message: expect.stringMatching(message) }]);
});
