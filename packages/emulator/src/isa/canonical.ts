/** Turns an instruction as LLVM writes it into its one form: canonical name, and no implicit operands. */
import { signExtend } from "./bits.ts";
import type { AluInstruction, Instruction, MemoryInstruction, Operand } from "./instruction.ts";
import { canonicalName } from "./names.ts";
import { constant, DWORD, half, laneMask, QWORD, special } from "./operands.ts";
import { isGfx11OrLater, type Target } from "./targets.ts";

const ACCUMULATES = /_(fmac|mac|dot\dc|dot2acc)_/;
const BRANCHES = /^s_(branch|call_|cbranch_(scc|vcc|exec|cdbg))/;
const SIGNED_IMMEDIATE = /^s_(c?mov|add|mul|cmp)k_.*i32$/;

function mapConstants(operands: readonly Operand[], map: (value: number) => number): Operand[] {
  return operands.map((operand) =>
    operand.kind === "constant" ? constant(map(Number(operand.value))) : operand,
  );
}

/** A destination, as the source that an accumulating instruction also reads. */
function readBack({ part, ...operand }: Operand): Operand {
  if (operand.type.startsWith("pk_")) {
    return {
      ...operand,
      elements: [
        { index: 0, neg: false },
        { index: 1, neg: false },
      ],
    };
  }
  return part?.shift ? { ...operand, part: { ...part, rest: "zero" } } : operand;
}

function inBothHalves(operand: Operand): Operand {
  return operand.kind === "constant" ? { ...operand, value: (operand.value & 0xffffn) * 0x1_0001n } : operand;
}

function sourcesOf({ mnemonic, size, dst, src }: AluInstruction, target: Target): readonly Operand[] {
  // Having no op_sel, this one repeats an inline constant.
  if (mnemonic === "v_pk_fmac_f16" && isGfx11OrLater(target) && size === 4) {
    return [...src.map(inBothHalves), ...dst.map(readBack)];
  }
  if (ACCUMULATES.test(mnemonic)) return [...src, ...dst.map(readBack)];
  if (BRANCHES.test(mnemonic)) return mapConstants(src, (dwords) => 4 * signExtend(dwords, 16));
  if (SIGNED_IMMEDIATE.test(mnemonic)) {
    return [
      ...(/^s_(add|mul)/.test(mnemonic) ? dst : []),
      ...mapConstants(src, (value) => signExtend(value, 16)),
    ];
  }
  if (/^v_(div_fmas|dual_cndmask)/.test(mnemonic)) return [...src, special("vcc_lo", laneMask(target))];
  return src;
}

function canonicalAlu(instruction: AluInstruction, target: Target): AluInstruction {
  const { mnemonic, dst, src } = instruction;
  if (/_iu[48]$/.test(mnemonic)) {
    // These dot products borrow `neg` to say which factors are signed.
    const signs = src.slice(0, 2).map(({ neg }) => (neg ? "i" : "u"));
    const name = mnemonic.replace("iu", signs.join(""));
    return { ...instruction, name, src: src.map(({ neg, ...operand }) => operand) };
  }
  return {
    ...instruction,
    name: canonicalName(mnemonic),
    dst: mnemonic.startsWith("v_cmpx_") ? [...dst, special("exec_lo", laneMask(target))] : dst,
    src: sourcesOf(instruction, target),
  };
}

/** The two values of a compare-and-swap that names them as one register tuple. */
function halvesOf(pair: Operand): Operand[] {
  const shape = pair.dwords === 2 ? DWORD : QWORD;
  const first = { ...pair, ...shape };
  return [first, "index" in first ? { ...first, index: first.index + shape.dwords } : first];
}

function canonicalMemory(written: MemoryInstruction): MemoryInstruction {
  const { mnemonic, dst, data } = written;
  const instruction = { ...written, name: canonicalName(mnemonic) };
  if (mnemonic.startsWith("ds_cmpst_")) return { ...instruction, data: data.toReversed() };
  if (mnemonic.includes("cmpswap")) {
    const values = data.flatMap(halvesOf);
    const [{ type, dwords } = DWORD] = values;
    return { ...instruction, data: values, ...(dst && { dst: { ...dst, type, dwords } }) };
  }
  if (!mnemonic.includes("_d16")) return instruction;
  const isHigh = mnemonic.includes("_d16_hi");
  if (dst) return { ...instruction, dst: { ...dst, part: half(isHigh, "preserve") } };
  return { ...instruction, data: data.map((value) => ({ ...value, part: half(isHigh, "zero") })) };
}

export function canonicalize(instruction: Instruction, target: Target): Instruction {
  const { mnemonic, size } = instruction;
  if (instruction.kind === "refused" || instruction.kind === "illegal") return instruction;
  if (mnemonic === "v_illegal") return { kind: "illegal", name: "illegal", mnemonic, size };
  if (instruction.kind === "dual") {
    const [x, y] = instruction.halves;
    return { ...instruction, halves: [canonicalAlu(x, target), canonicalAlu(y, target)] };
  }
  if (canonicalName(mnemonic) === "s_nop")
    return { kind: "alu", name: "s_nop", mnemonic, size, dst: [], src: [] };
  return instruction.kind === "alu" ? canonicalAlu(instruction, target) : canonicalMemory(instruction);
}
