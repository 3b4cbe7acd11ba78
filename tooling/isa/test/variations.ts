import { decodeAsWritten, ENCODINGS, findOpcode } from "@gpu/emulator/internal";
import { blankInstruction, LITERAL_MARKER, opcodesOf, setField, widthOf } from "../src/probes.ts";

const SDWA = 0xf9;
const LITERAL = 0xff;
const TRAILERS = [SDWA, 0xfa, 0xe9, 0xea, LITERAL];
const SPECIALS = [102, 106, 107, 108, 124, 125, 126, 127];
const CONSTANTS = [128, 129, 192, 193, 208, 235, 238, 240, 241, 242, 245, 247, 248, 251, 252, 253];

/** LLVM crashes when these are given constants, or reads their source fields as something else. */
const REGISTERS_ONLY = /accvgpr_(mov|read)|mfma|mma|interp/;

/** LLVM crashes on SDWA's reserved values, which have all their bits set. */
function withValidSelectors(word) {
  const fields = [7 << 8, 3 << 11, 7 << 16, 7 << 24];
  return fields.reduce((bits, mask) => ((bits & mask) === mask ? bits ^ (mask & -mask) : bits), word) >>> 0;
}

/** Seeded random encodings of every opcode number, whether the tables have it or not. */
export function variations(target, perOpcode) {
  let state = 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.imul(state ^ (state >>> 16), 0x45d9f3b) >>> 0;
  };
  const below = (limit) => Math.floor((random() / 2 ** 32) * limit);
  const oneOf = (choices) => choices[below(choices.length)];

  // It also crashes on a tuple that runs past the last register, so none starts near the end.
  const vgpr = () => below(224);
  const sgpr = () => (below(3) ? below(64) : oneOf(SPECIALS));
  const scalarSource = () => (below(2) ? sgpr() : oneOf(CONSTANTS));
  const source = () => (below(2) ? 256 + vgpr() : scalarSource());
  const mayHaveTrailer = ({ dwords }) => dwords === 1 || !target.generation.startsWith("gfx9");
  const values = {
    ...Object.fromEntries(["vsrc1", "vaddr", "vdata", "vdata1"].map((name) => [name, vgpr])),
    ...Object.fromEntries(["sdst", "sdata", "saddr", "soffset", "vdst"].map((name) => [name, sgpr])),
    ssrc0: scalarSource,
    ssrc1: () => (below(4) ? scalarSource() : LITERAL),
    src0: (encoding) => (below(2) && mayHaveTrailer(encoding) ? oneOf(TRAILERS) : source()),
    src1: source,
    src2: source,
    sbase: () => below(32),
    srsrc: () => below(16),
  };

  // Most encodings are invalid unless their unused fields are zero, so each field is often left alone.
  function vary(encoding, opcode) {
    const words = blankInstruction(encoding, opcode);
    const wantsRegisters = REGISTERS_ONLY.test(
      findOpcode(target.generation, encoding.name, opcode)?.mnemonic,
    );
    if (wantsRegisters) setField(words, encoding.fields.src0, 256 + vgpr());
    const density = 1 + below(8);
    for (const [name, field] of Object.entries(encoding.fields)) {
      const overlapsSource = name === "imm" && "ssrc0" in encoding.fields;
      if (name === "op" || name === "opHigh" || overlapsSource || below(8) >= density) continue;
      if (!(wantsRegisters && name.startsWith("src")))
        setField(words, field, values[name]?.(encoding) ?? below(2 ** widthOf(field)));
    }
    if (encoding.name === "VOPD") words[0] = (words[0] | (random() & 0x03c1ff3f)) >>> 0;
    const trailer = (random() & (below(2) ? random() : -1) & ~0x40) >>> 0;
    const all = [...words, (words[0] & 0x1ff) === SDWA ? withValidSelectors(trailer) : trailer, 0, 0];
    const { size } = decodeAsWritten(target, (dword) => all[dword]);
    // The spare dword lets LLVM show that it takes the instruction to be longer.
    return [...all.slice(0, Math.max(size / 4, words.length)), LITERAL_MARKER];
  }

  return ENCODINGS[target.generation].flatMap((encoding) =>
    opcodesOf(target.generation, encoding).flatMap((opcode) =>
      Array.from({ length: perOpcode }, () => vary(encoding, opcode)),
    ),
  );
}
