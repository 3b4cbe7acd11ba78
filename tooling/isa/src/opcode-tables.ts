/** Asks LLVM's disassembler for each generation's opcodes and their operands. */
import { ENCODINGS, type Encoding, encodingOf, type Generation, NO_OPCODE } from "@gpu/emulator/internal";
import { formOf } from "./forms.ts";
import { disassemble, LLVM_RELEASE, REFERENCE_PROCESSORS } from "./llvm.ts";
import { canonicalName } from "./names.ts";
import { aluOperandType } from "./operand-types.ts";
import { LITERAL_MARKER, MARKERS, markedFields, opcodeIn, opcodesOf, probesFor } from "./probes.ts";
import { parseRegister, splitSyntax } from "./syntax.ts";

interface Found {
  readonly field: string;
  /** Set when the register is not in the file that the field's name suggests. */
  readonly file?: string;
  readonly dwords: number;
  readonly isHalf?: boolean;
}

const isAlu = ({ name }: Encoding): boolean => /^[SV]OP/.test(name);
const MEMORY_OPERANDS = /^(vdst|sdata|vdata1?)$/;
const WITHOUT_OPERANDS = /^(MTBUF|MIMG|VSAMPLE|VINTERP|LDSDIR|EXP)$/;

/** Traces one printed operand back to the field that it came from. */
function trace(encoding: Encoding, operand: string): Found[] {
  const register = parseRegister(operand);
  if (register) {
    const field = markedFields(encoding).find((name) => MARKERS[name] === register.index);
    if (!field) return [];
    const isUnusual = register.file === "a" || (register.file === "s" && field === "vdst");
    return [
      { field, dwords: register.dwords, isHalf: !!register.half, ...(isUnusual && { file: register.file }) },
    ];
  }
  if (!isAlu(encoding)) return [];
  if (/^vcc(_lo)?$/.test(operand)) return [{ field: "vcc", dwords: 1 }];
  if ((Number(operand) & 0xffff) === (LITERAL_MARKER & 0xffff)) return [{ field: "literal", dwords: 1 }];
  return encoding.fields.imm ? [{ field: "imm", dwords: 1 }] : [];
}

function isLaneMask(encoding: Encoding, mnemonic: string, { field }: Found): boolean {
  if (field === "vcc" || (field === "sdst" && encoding.name === "VOP3")) return true;
  if (field === "vdst") return mnemonic.startsWith("v_cmp");
  return field === "src2" && /^v_(cndmask|addc|subb|\w+_co_ci)/.test(mnemonic);
}

function signature(encoding: Encoding, mnemonic: string, operands: readonly Found[]): string[] {
  if (WITHOUT_OPERANDS.test(encoding.name)) return [];
  if (!isAlu(encoding)) {
    return operands
      .filter(({ field }) => MEMORY_OPERANDS.test(field) || encoding.name === "DS")
      .map(({ field, dwords }) => `${field}:b${32 * dwords}`);
  }
  let sources = 0;
  return operands.map((operand) => {
    const { field, file, dwords, isHalf } = operand;
    const role = field.endsWith("dst") || field === "vcc" ? "dst" : sources++;
    const named = isLaneMask(encoding, mnemonic, operand)
      ? "mask"
      : aluOperandType({ mnemonic, role, dwords });
    const type = isHalf && named === "b32" ? "b16" : named;
    return `${field}${file ? `.${file}` : ""}:${type}`;
  });
}

interface Row {
  readonly opcode: number;
  readonly mnemonic: string;
  readonly operands: readonly string[];
}

function disassembleOpcodes(generation: Generation): Map<Encoding, Row[]> {
  const encodings = ENCODINGS[generation];
  const probes = encodings.flatMap((encoding) =>
    opcodesOf(generation, encoding).flatMap((opcode) => probesFor(encoding, opcode)),
  );
  const fullest = new Map(
    encodings.map((encoding) => [encoding, [] as { mnemonic: string; operands: Found[] }[]]),
  );
  for (const { text, words } of disassemble(probes, REFERENCE_PROCESSORS[generation])) {
    const encoding = encodingOf(generation, words[0] ?? 0);
    const readings = encoding && fullest.get(encoding);
    if (!readings) throw new Error(`No encoding of ${generation} is known for ${text}`);
    const { mnemonic, operands } = splitSyntax(text.replace(/.* :: /, ""));
    const traced = operands.flatMap((operand) => trace(encoding, operand));
    const opcode = opcodeIn(encoding, words);
    if (traced.length > (readings[opcode]?.operands.length ?? -1))
      readings[opcode] = { mnemonic, operands: traced };
  }
  const rows = (encoding: Encoding) =>
    (fullest.get(encoding) ?? []).flatMap(({ mnemonic, operands }, opcode) => ({
      opcode,
      mnemonic,
      operands: signature(encoding, mnemonic, operands),
    }));
  return new Map(encodings.map((encoding) => [encoding, rows(encoding)]));
}

const disassembled = new Map<Generation, Map<Encoding, Row[]>>();

export function opcodesKnownTo(generation: Generation): Map<Encoding, Row[]> {
  const tables = disassembled.get(generation) ?? disassembleOpcodes(generation);
  disassembled.set(generation, tables);
  return tables;
}

function rowText(generation: Generation, { opcode, mnemonic, operands }: Row): string {
  const name = canonicalName(mnemonic);
  const form = formOf(mnemonic, generation, operands).map((flag) => `+${flag}`);
  return [opcode, mnemonic, ...operands, ...(name === mnemonic ? [] : [`=${name}`]), ...form].join(" ");
}

/** The members of gfx9 share most of their rows, so each but one is written as a change to its neighbour. */
const BASES: Partial<Record<Generation, Generation>> = {
  gfx900: "gfx906",
  gfx906: "gfx908",
  gfx908: "gfx90a",
  gfx942: "gfx90a",
  gfx950: "gfx942",
};

/** The text of each opcode's row, by the name of its encoding. */
function rowTexts(generation: Generation): Map<string, Map<number, string>> {
  return new Map(
    [...opcodesKnownTo(generation)].map(([{ name }, rows]) => [
      name,
      new Map(rows.map((row) => [row.opcode, rowText(generation, row)])),
    ]),
  );
}

function changedRows(rows: ReadonlyMap<number, string>, inherited = new Map<number, string>()): string[] {
  return [...new Set([...rows.keys(), ...inherited.keys()])]
    .sort((a, b) => a - b)
    .filter((opcode) => rows.get(opcode) !== inherited.get(opcode))
    .map((opcode) => rows.get(opcode) ?? `${opcode} ${NO_OPCODE}`);
}

/** The source of one generation's table. */
export function opcodeTable(generation: Generation): string {
  const base = BASES[generation];
  const inherited = base && rowTexts(base);
  const tables = [...rowTexts(generation)].flatMap(([encoding, rows]) => {
    const changed = changedRows(rows, inherited?.get(encoding));
    return changed.length > 0 ? [`  ${encoding}: \`\n${changed.join("\n")}\n\`,\n`] : [];
  });
  return [
    `// Generated by tooling/isa from LLVM ${LLVM_RELEASE}'s disassembler for ${REFERENCE_PROCESSORS[generation]}. Do not edit.\n`,
    "// Each row is an opcode, its mnemonic, and its operands as field[.register file]:type. Then come =its operation,\n",
    "// where that has another name, and +each flag of its form.\n",
    base ? `// These are the rows that differ from ${base}'s. A "${NO_OPCODE}" takes one away.\n` : "",
    base ? `import base from "./${base}.ts";\n\n` : "",
    `const tables: Readonly<Record<string, string>> = {\n${tables.join("")}};\n`,
    `export default [tables${base ? ", ...base" : ""}];\n`,
  ].join("");
}
