/** Operands whose register is chosen at run time by `m0`, which is how arrays are kept in registers. */

import { type AluInstruction, type Operand, operationNamed } from "../../isa/index.ts";
import { Hidden, rowBytes, rowOffset, Slot, VECTOR_REGISTERS } from "../../layout.ts";
import { type Family, NotEmulated } from "../../semantics/vocabulary.ts";
import { Scalar } from "../../values/index.ts";
import { ModeBit } from "../../variant.ts";
import type { Context } from "../context.ts";
import { load, store } from "../emit.ts";
import { slotOf } from "../register-numbers.ts";
import { translateVector } from "./alu.ts";
import type { ControlMeaning } from "./control.ts";
import { setField, setMode } from "./hardware-registers.ts";
import { bitsOf, immediate, readScalar, required } from "./operands.ts";
import { copyRow, rowAddress } from "./whole-wave.ts";

/** What is added to an operand's register number. */
type Index = (m0: Scalar) => Scalar;

interface Indexing {
  readonly sources: readonly (Index | undefined)[];
  readonly destination?: Index;
}

/** Copies the indexed operands to hidden registers, has `translate` work on those, and copies the result back. */
function withIndexing(
  context: Context,
  instruction: AluInstruction,
  indexing: Indexing,
  translate: ControlMeaning,
) {
  const { wave, waveSize, registers } = context;
  const copiesBack: (() => void)[] = [];
  let free: number = Hidden.indexed;
  const standIn = (operand: Operand, index: Index | undefined, isWritten: boolean): Operand => {
    if (operand.kind !== "vgpr" || !index) return operand;
    if (operand.dwords > 2) throw new NotEmulated("is not emulated with indexed operands");
    const first = free;
    for (let dword = 0; dword < operand.dwords; dword++) {
      const register = index(registers.scalar(Slot.m0)).add(operand.index + dword);
      const row = register.lt(VECTOR_REGISTERS).select(register, 0).mul(rowBytes(waveSize));
      const [own, hidden] = [wave.add(rowOffset(0, waveSize)).add(row), rowAddress(context, free++)];
      copyRow(context, hidden, own);
      if (isWritten) copiesBack.push(() => copyRow(context, own, hidden));
    }
    return { ...operand, index: first };
  };

  registers.flush();
  const src = instruction.src.map((operand, position) => standIn(operand, indexing.sources[position], false));
  const dst = instruction.dst.map((operand) => standIn(operand, indexing.destination, true));
  translate(context, { ...instruction, src, dst });
  registers.flush();
  for (const copyBack of copiesBack) copyBack();
}

/** In gfx9's index mode, `m0` holds the index, and a bit for each of three sources and the destination. */
const IndexMode = { index: 0xff, operands: 0xf000, firstOperandBit: 12, destination: 3 } as const;

const ifEnabled =
  (operand: number): Index =>
  (m0) =>
    m0.and(1 << (IndexMode.firstOperandBit + operand)).select(m0.and(IndexMode.index), 0);

/** Translates a vector instruction as the CDNA manuals' "VGPR Indexing" has it. An accumulator moves with the destination. */
export function inIndexMode(context: Context, instruction: AluInstruction, translate: ControlMeaning): void {
  const { accumulates, swaps } = instruction.form;
  if (swaps) throw new NotEmulated("is not emulated under s_set_gpr_idx_on");
  const sources = [0, 1, accumulates ? IndexMode.destination : 2].map(ifEnabled);
  withIndexing(context, instruction, { sources, destination: ifEnabled(IndexMode.destination) }, translate);
}

const move: ControlMeaning = (context, instruction) =>
  translateVector(context, [{ ...instruction, operation: operationNamed("v_mov_b32") }]);

const vectorMove =
  (indexing: Indexing): ControlMeaning =>
  (context, instruction) =>
    withIndexing(context, instruction, indexing, move);

function scalarMove({ sources: [source], destination }: Indexing): ControlMeaning {
  return (context, { dst, src }) => {
    const { code, wave, registers } = context;
    const place = (operand: Operand, index?: Index) => {
      const first = slotOf(operand);
      if (first === undefined) throw new NotEmulated("has a constant where a register belongs");
      if (!index) return wave.add(4 * first);
      const slot = index(registers.scalar(Slot.m0)).add(first);
      return wave.add(slot.lt(Slot.ttmp).select(slot, 0).shl(2));
    };
    const [from, to] = [required(src[0]), required(dst[0])];
    registers.flush();
    const value = source ? load(place(from, source), 0, bitsOf(from)) : readScalar(context, from);
    code.emit(store(place(to, destination), 0, value));
  };
}

const whole: Index = (m0) => m0;
const SOURCE: Indexing = { sources: [whole] };
const DESTINATION: Indexing = { sources: [], destination: whole };
const TWO_INDICES: Indexing = {
  sources: [(m0) => m0.and(0x3ff)],
  destination: (m0) => m0.shr(16).and(0x3ff),
};

function setIndex(context: Context, operand: Operand | undefined): void {
  setField(context, Slot.m0, IndexMode.index, () => readScalar(context, required(operand)));
}

function setIndexedOperands(context: Context, operand: Operand | undefined): void {
  setField(context, Slot.m0, IndexMode.operands, () =>
    Scalar.of(immediate(operand) << IndexMode.firstOperandBit),
  );
}

export const indexed: Family<ControlMeaning> = {
  v_movrels_b32: vectorMove(SOURCE),
  v_movreld_b32: vectorMove(DESTINATION),
  v_movrelsd_b32: vectorMove({ ...SOURCE, destination: whole }),
  v_movrelsd_2_b32: vectorMove(TWO_INDICES),
  s_movrels_b32: scalarMove(SOURCE),
  s_movrels_b64: scalarMove(SOURCE),
  s_movreld_b32: scalarMove(DESTINATION),
  s_movreld_b64: scalarMove(DESTINATION),
  s_movrelsd_2_b32: scalarMove(TWO_INDICES),

  s_set_gpr_idx_idx: (context, { src }) => setIndex(context, src[0]),
  s_set_gpr_idx_mode: (context, { src }) => setIndexedOperands(context, src[0]),
  s_set_gpr_idx_on(context, { src }) {
    setIndex(context, src[0]);
    setIndexedOperands(context, src[1]);
    setMode(context, ModeBit.indexing, () => Scalar.of(ModeBit.indexing));
  },
  s_set_gpr_idx_off: (context) => setMode(context, ModeBit.indexing, () => Scalar.of(0)),
};
