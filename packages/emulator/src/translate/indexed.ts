/** Moves whose register is chosen at run time, which is how arrays are kept in registers. */

import type { AluInstruction, Operand } from "../isa/index.ts";
import { Hidden, rowBytes, rowOffset, Slot, VECTOR_REGISTERS } from "../layout.ts";
import type { Scalar } from "../values/index.ts";
import { type Context, NotEmulated } from "./context.ts";
import { copyRow, rowAddress } from "./cross-lane.ts";
import { load, store } from "./emit.ts";
import { bitsOf, readInt, readScalar, registerOf, required, slotOf, writeVector } from "./operands.ts";

const IndexedOperand = { source: 1, destination: 8 } as const;

interface Indexing {
  readonly source?: (m0: Scalar) => Scalar;
  readonly destination?: (m0: Scalar) => Scalar;
}

const whole = (m0: Scalar) => m0;
const lowByte = (m0: Scalar) => m0.and(0xff);
const twoIndices: Indexing = { source: (m0) => m0.and(0x3ff), destination: (m0) => m0.shr(16).and(0x3ff) };

function vectorMove(indexing: Indexing) {
  return (context: Context, { dst, src, dpp }: AluInstruction) => {
    if (dpp) throw new NotEmulated("is not emulated with DPP");
    const { wave, waveSize, registers } = context;
    const indexed = (operand: Operand, index: (m0: Scalar) => Scalar) => {
      const register = index(registers.scalar(Slot.m0)).add(registerOf(operand));
      const row = register.lt(VECTOR_REGISTERS).select(register, 0).mul(rowBytes(waveSize));
      return wave.add(rowOffset(0, waveSize)).add(row);
    };
    const standIn = (operand: Operand, index: number): Operand => ({ ...operand, kind: "vgpr", index });
    let [from, to] = [required(src[0]), required(dst[0])];
    registers.flush();
    const target = indexing.destination && indexed(to, indexing.destination);
    if (indexing.source) {
      copyRow(context, rowAddress(context, Hidden.address), indexed(from, indexing.source));
      from = standIn(from, Hidden.address);
    }
    if (target) {
      copyRow(context, rowAddress(context, Hidden.data), target);
      to = standIn(to, Hidden.data);
    }
    writeVector(context, to, readInt(context, from));
    registers.flush();
    if (target) copyRow(context, target, rowAddress(context, Hidden.data));
  };
}

function scalarMove(indexing: Indexing) {
  return (context: Context, { dst, src }: AluInstruction) => {
    const { code, wave, registers } = context;
    const place = (operand: Operand, index?: (m0: Scalar) => Scalar) => {
      const first = slotOf(operand);
      if (first === undefined) throw new NotEmulated("has a constant where a register belongs");
      if (!index) return wave.add(4 * first);
      const slot = index(registers.scalar(Slot.m0)).add(first);
      return wave.add(slot.lt(Slot.ttmp).select(slot, 0).shl(2));
    };
    const [from, to] = [required(src[0]), required(dst[0])];
    registers.flush();
    const value = indexing.source
      ? load(place(from, indexing.source), 0, bitsOf(from))
      : readScalar(context, from);
    code.emit(store(place(to, indexing.destination), 0, value));
  };
}

function setIndex(context: Context, { src }: AluInstruction): void {
  const { registers } = context;
  const m0 = registers.settle(() => {
    registers.willWrite(Slot.m0, 1);
    return registers
      .scalar(Slot.m0)
      .and(~0xff)
      .or(lowByte(readScalar(context, required(src[0]))));
  });
  registers.setScalar(Slot.m0, m0);
}

function setIndexedOperands(context: Context, operand: Operand | undefined): void {
  const { registers } = context;
  const operands = (readScalar(context, required(operand)).constant ?? 0) & 15;
  registers.flush();
  registers.setScalar(
    Slot.m0,
    registers
      .scalar(Slot.m0)
      .and(~0xf000)
      .or(operands << 12),
  );
  context.indexedOperands = operands;
}

/** A vector instruction while gfx9's index mode is on. Compilers put only moves there. */
export function translateIndexed(context: Context, instruction: AluInstruction): void {
  if (instruction.name !== "v_mov_b32") throw new NotEmulated("is not emulated under s_set_gpr_idx_on");
  vectorMove({
    ...(context.indexedOperands & IndexedOperand.source && { source: lowByte }),
    ...(context.indexedOperands & IndexedOperand.destination && { destination: lowByte }),
  })(context, instruction);
}

export const indexed: Readonly<Record<string, (context: Context, instruction: AluInstruction) => void>> = {
  v_movrels_b32: vectorMove({ source: whole }),
  v_movreld_b32: vectorMove({ destination: whole }),
  v_movrelsd_b32: vectorMove({ source: whole, destination: whole }),
  v_movrelsd_2_b32: vectorMove(twoIndices),
  s_movrels_b32: scalarMove({ source: whole }),
  s_movrels_b64: scalarMove({ source: whole }),
  s_movreld_b32: scalarMove({ destination: whole }),
  s_movreld_b64: scalarMove({ destination: whole }),
  s_movrelsd_2_b32: scalarMove(twoIndices),
  s_set_gpr_idx_idx: setIndex,
  s_set_gpr_idx_on(context, instruction) {
    setIndex(context, instruction);
    setIndexedOperands(context, instruction.src[1]);
  },
  s_set_gpr_idx_off(context) {
    context.indexedOperands = 0;
  },
};
