/** Just enough of an assembler to keep hexadecimal out of the tests. */
import { ENCODINGS } from "../../src/isa/encodings.ts";
import { findOpcode, opcodeNumbers } from "../../src/isa/opcodes.ts";
import { TRAITS } from "../../src/isa/traits.ts";
import { memo } from "../../src/memo.ts";

export const v = (register) => 256 + register;
export const number = (value) => (value < 0 ? 192 - value : 128 + value);
export const VCC = 106;
export const EXEC = 126;
export const LITERAL = 255;

/** Each opcode of a generation, with its encoding and the name of its operation. */
export const catalog = memo((generation) =>
  ENCODINGS[generation].flatMap((encoding) =>
    opcodeNumbers(generation, encoding.name).map((op) => {
      const opcode = findOpcode(generation, encoding.name, op);
      return { ...opcode, encoding, op, name: opcode.operation.name };
    }),
  ),
);

const isPlain = ({ mnemonic }) =>
  !/cmpx|_d16|dual|k_|(mac|dot\dc|dot2acc)_|legacy_.16|accvgpr|64_b/.test(mnemonic);

/** The opcodes that each name can stand for, best first: by their mnemonic, then plain forms of an operation, then others. */
const candidates = memo((generation) => {
  const all = catalog(generation);
  const named = [
    ...all.map((entry) => [entry.mnemonic, entry]),
    ...[...all.filter(isPlain), ...all].map((entry) => [entry.name, entry]),
  ];
  const byName = new Map();
  for (const [name, entry] of named) byName.set(name, [...(byName.get(name) ?? []), entry]);
  return byName;
});

/** `name` is LLVM's mnemonic, or the name of an operation. */
export function lookUp(generation, name, fields = []) {
  return candidates(generation)
    .get(name)
    ?.find(({ encoding }) => fields.every((field) => field in encoding.fields));
}

/** The operand code of `null`, which also switches a scalar address off. gfx9 has a code only for that. */
export const off = (generation) => (TRAITS[generation].hasWave32 ? TRAITS[generation].m0Code ^ 1 : 0x7f);

/** The fields that are not to be zero when they are left out. */
function defaults(generation, { name, fields }) {
  if (name === "SMEM") return "hasOffset" in fields ? { hasOffset: 1 } : { soffset: off(generation) };
  if (name === "MUBUF") return { soffset: generation === "gfx12" ? off(generation) : number(0) };
  return name === "FLAT" && TRAITS[generation].hasWave32 ? { saddr: off(generation) } : {};
}

/** Uses the first encoding that has all the given fields. `trailer` is a literal, or an SDWA or DPP dword. */
export function assemble(generation, name, { trailer, ...values } = {}) {
  const entry = lookUp(generation, name, Object.keys(values));
  if (!entry) throw new Error(`${generation} has no ${name} with ${Object.keys(values)}`);
  const { match, dwords, fields } = entry.encoding;
  let bits = BigInt(match >>> 0);
  const usual = entry.operands.length > 0 && defaults(generation, entry.encoding);
  for (const [field, value] of Object.entries({ ...usual, ...values, op: entry.op })) {
    const [high, low] = fields[field];
    bits |= BigInt.asUintN(high - low + 1, BigInt(value)) << BigInt(low);
  }
  const words = Array.from({ length: dwords }, (_, dword) =>
    Number(BigInt.asUintN(32, bits >> BigInt(32 * dword))),
  );
  return trailer === undefined ? words : [...words, trailer];
}

/**
 * Assembles lines that are `[name, fields]`, a dword, or the name of a label. A branch's `imm` may be a label. The
 * dwords of `spacing` follow each instruction.
 */
export function assembleAll(generation, lines, spacing = []) {
  const labels = {};
  const pass = () => {
    const words = [];
    for (const line of lines) {
      if (typeof line === "string") labels[line] = words.length;
      else if (typeof line === "number") words.push(line);
      else {
        const [name, fields] = line;
        const distance = typeof fields?.imm === "string" && {
          imm: (labels[fields.imm] ?? 0) - words.length - 1,
        };
        words.push(...assemble(generation, name, { ...fields, ...distance }), ...spacing);
      }
    }
    return words;
  };
  if (lines.some((line) => typeof line === "string")) pass();
  return pass();
}
