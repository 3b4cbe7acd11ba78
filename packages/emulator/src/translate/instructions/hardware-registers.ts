/** The meanings of the instructions that read and write hardware registers, the mode register among them. */

import type { HardwareRegister, Operand } from "../../isa/index.ts";
import { Aperture, Slot } from "../../layout.ts";
import { type Family, NotEmulated } from "../../semantics/vocabulary.ts";
import { Scalar } from "../../values/index.ts";
import { ModeBit, ModeField } from "../../variant.ts";
import type { Context } from "../context.ts";
import { type ControlMeaning, clock, pause } from "./control.ts";
import { assignScalar, immediate, readScalar, required } from "./operands.ts";

/** The bits that are emulated of the manuals' "Status Register". gfx12 has moved `scc` to STATE_PRIV. */
const StatusBit = { scc: 0, execz: 9, vccz: 10, privilegedScc: 9 } as const;

const SLOTS: Partial<Record<HardwareRegister, number>> = {
  mode: Slot.mode,
  scratchLow: Slot.flatScratch,
  scratchHigh: Slot.flatScratch + 1,
};

/** The immediate holds the register's number in bits 5:0, the field's offset in 10:6, and its size less one in 15:11. */
function fieldOf({ traits }: Context, operand: Operand | undefined) {
  const bits = immediate(operand);
  const [id, shift, size] = [bits & 63, (bits >> 6) & 31, ((bits >> 11) & 31) + 1];
  const register = traits.hardwareRegisters[id];
  if (!register) throw new NotEmulated(`is not emulated for hardware register ${id}`);
  return { id, register, shift, mask: (2 ** size - 1) << shift };
}

function read(context: Context, register: HardwareRegister): Scalar {
  const { registers, traits, waveSize } = context;
  registers.flush();
  switch (register) {
    case "mode":
    case "scratchLow":
    case "scratchHigh":
      return registers.scalar(SLOTS[register] as number);
    case "status": {
      const hasScc = !Object.values(traits.hardwareRegisters).includes("privilegedStatus");
      const scc = hasScc ? registers.scalar(Slot.scc).shl(StatusBit.scc) : 0;
      const vccz = registers.scalar(Slot.vcc, waveSize).isZero().shl(StatusBit.vccz);
      return registers.exec().isZero().shl(StatusBit.execz).or(vccz).or(scc);
    }
    case "privilegedStatus":
      return registers.scalar(Slot.scc).shl(StatusBit.privilegedScc);
    case "cyclesLow":
      return clock(context).low;
    case "cyclesHigh":
      return clock(context).high;
    case "memoryBases":
      return Scalar.of(Aperture.lds | (Aperture.scratch >> 16));
    // No exception is recorded, no access is ever pending, and the chip has only one place.
    case "exceptions":
    case "pending":
    case "position":
      return Scalar.of(0);
  }
}

export function setField({ registers }: Context, slot: number, mask: number, value: () => Scalar): void {
  const merged = registers.settle(() => registers.scalar(slot).and(~mask).or(value().and(mask)));
  registers.setScalar(slot, merged);
}

/** What follows must be translated for the new mode. */
export function setMode(context: Context, mask: number, value: () => Scalar): void {
  setField(context, Slot.mode, mask, value);
  pause(context);
}

export const hardwareRegisters: Family<ControlMeaning> = {
  s_getreg_b32(context, { dst, src }) {
    const { register, shift, mask } = fieldOf(context, src[0]);
    const value = read(context, register).and(mask).shr(shift);
    assignScalar(context, required(dst[0]), () => value);
  },
  s_setreg_b32(context, { src }) {
    const { id, register, shift, mask } = fieldOf(context, src[0]);
    const value = () => readScalar(context, required(src[1])).shl(shift);
    const refuseIfSet = (bits: number, what: string) => {
      if ((bits & mask) === 0) return;
      context.endRun();
      context.code.if(value().and(bits & mask).node, () =>
        context.refuse(`is not emulated where it ${what}`),
      );
    };
    const slot = SLOTS[register];
    if (register === "mode") {
      refuseIfSet(
        context.traits.unemulatedModeBits,
        "enables traps, or skips or indexes vector instructions",
      );
      setMode(context, mask, value);
    } else if (register === "exceptions") refuseIfSet(-1, "raises or enables a floating-point exception");
    else if (slot !== undefined) setField(context, slot, mask, value);
    else throw new NotEmulated(`is not emulated for hardware register ${id}`);
  },
  s_setvskip(context, { src }) {
    const [bits, position] = [required(src[0]), required(src[1])];
    const skips = () => readScalar(context, bits).shr(readScalar(context, position)).and(1);
    setMode(context, ModeBit.skipsVectors, () => skips().mul(ModeBit.skipsVectors));
  },
  s_round_mode: (context, { src }) =>
    setMode(context, ModeField.rounding, () => Scalar.of(immediate(src[0]))),
  s_denorm_mode: (context, { src }) =>
    setMode(context, ModeField.denormals, () => Scalar.of(immediate(src[0]) << 4)),
};
