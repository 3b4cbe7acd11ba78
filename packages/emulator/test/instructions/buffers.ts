import { LITERAL } from "./assembler.ts";
import { isGfx9, SPARE } from "./rig.ts";
import { SPARE_BYTES } from "./runner.ts";

/** The first of the four scalar registers that hold the descriptor. */
export const DESCRIPTOR = 16;
/** The values of OOB_SELECT. */
export const Check = { indexAndOffset: 0, index: 1, unlessEmpty: 2, bytes: 3 };

/** Code that describes the spare memory as a buffer. `word1` and `word3` add bits to those dwords. */
export function describeBuffer({
  records = SPARE_BYTES,
  stride = 0,
  check = Check.bytes,
  word1 = 0,
  word3 = 0,
} = {}) {
  const format = isGfx9() ? (word3 ? 0 : 0x2_0000) : 0x0100_4000 | (check << 28);
  return [
    ["s_mov_b32", { sdst: DESCRIPTOR, ssrc0: SPARE }],
    ["s_or_b32", { sdst: DESCRIPTOR + 1, ssrc0: SPARE + 1, ssrc1: LITERAL, trailer: (stride << 16) | word1 }],
    ["s_mov_b32", { sdst: DESCRIPTOR + 2, ssrc0: LITERAL, trailer: records }],
    ["s_mov_b32", { sdst: DESCRIPTOR + 3, ssrc0: LITERAL, trailer: format | word3 }],
  ];
}
