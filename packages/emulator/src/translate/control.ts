/** Branches, calls, barriers, clocks and the hardware registers. */

import type { AluInstruction, Instruction, Operand } from "../isa/index.ts";
import { Aperture, Field, Slot, Status, waveBytes } from "../layout.ts";
import { memo } from "../memo.ts";
import { Scalar } from "../values/index.ts";
import { fence } from "../wasm/instructions.ts";
import { recordCall, recordReturn } from "./call-stack.ts";
import { type Context, NotEmulated } from "./context.ts";
import { Local, load, store } from "./emit.ts";
import { assignScalar, readScalar, required } from "./operands.ts";

type Translation = (context: Context, instruction: AluInstruction) => void;

function immediate(operand: Operand | undefined): number {
  if (operand?.kind !== "constant") throw new NotEmulated("is not emulated with a register for its operand");
  return Number(operand.value) | 0;
}

const isBranch = memo((name: string) => /^s_(c?branch(?!_[gij])|call)/.test(name));
/** A program orders its accesses by cache control and by waiting. x86 keeps the order that waits ask for anyway. */
const ordersMemory = memo(
  (mnemonic: string) =>
    /^(buffer|global)_/.test(mnemonic) || (process.arch !== "x64" && mnemonic.startsWith("s_wait")),
);

/** Where a direct branch goes, given the address of the instruction after it. */
export function branchTarget(instruction: Instruction, nextPc: number): number | undefined {
  return instruction.kind === "alu" && isBranch(instruction.name)
    ? nextPc + immediate(instruction.src[0])
    : undefined;
}

/** Execution never reaches the next instruction through these. */
export const DEAD_ENDS: ReadonlySet<string> = new Set(["s_branch", "s_setpc_b64", "s_endpgm", "s_code_end"]);

/** These leave the region, and the wave comes back to the next instruction. */
export const INTERRUPTIONS: ReadonlySet<string> = new Set([
  "s_swappc_b64",
  "s_call_b64",
  "s_sleep",
  "s_sleep_var",
  "s_barrier",
  "s_barrier_wait",
]);

function branchIf(condition: (context: Context) => Scalar): Translation {
  return (context, { src }) => {
    context.endRun();
    context.code.if(condition(context).node, () => context.jump(context.nextPc + immediate(src[0])));
  };
}

function stop(status: Status, where: "pc" | "nextPc"): (context: Context) => void {
  return (context) => {
    context.endRun();
    context.exit(status, context[where]);
  };
}

const branch: Translation = (context, { src }) => {
  context.endRun();
  context.jump(context.nextPc + immediate(src[0]));
};

const savePc: Translation = (context, { dst }) =>
  assignScalar(context, required(dst[0]), () => Scalar.of(context.nextPc, 64));

const jumpIndirect: Translation = (context, instruction) => {
  context.registers.flush();
  const target = Local.holding(context.code, readScalar(context, required(instruction.src[0])));
  if (instruction.dst[0]) {
    savePc(context, instruction);
    recordCall(context);
  } else recordReturn(context, required(instruction.src[0]), target);
  context.registers.setScalar(Slot.jumpedFrom, Scalar.of(context.pc, 64));
  context.endRun();
  context.exit(Status.ready, target);
};

function arrive({ registers }: Context): void {
  registers.setScalar(Slot.arrivals, registers.scalar(Slot.arrivals).add(1));
}

/** gfx12 numbers its barriers, and this is the one that every workgroup has. */
function requireWorkgroupBarrier(operand: Operand | undefined): void {
  if ((immediate(operand) & 0xffff) !== 0xffff) throw new NotEmulated("is not emulated for named barriers");
}

/** Arrives without waiting. Gives whether this wave is the first of its workgroup to do so. */
function signal(context: Context, { src }: AluInstruction): Scalar {
  const { code, wave, waveSize, registers } = context;
  requireWorkgroupBarrier(src[0]);
  arrive(context);
  registers.flush();
  const firstWave = wave.sub(load(wave, Field.position + 12).mul(waveBytes(waveSize)));
  const own = registers.scalar(Slot.arrivals);
  const isFirst = Local.holding(code, own.sub(load(firstWave, Field.mostArrivals)).gtSigned(0));
  code.if(isFirst.node, () => code.emit(store(firstWave, Field.mostArrivals, own)));
  return isFirst;
}

function clock(context: Context): Scalar {
  context.endRun();
  context.code.emit(context.routines.service("readClock", context.wave));
  return context.registers.scalar(Slot.clock, 64);
}

export function readClock(context: Context, destination: Operand | undefined): void {
  const now = clock(context);
  assignScalar(context, required(destination), () => now);
}

const Message = { getDoorbell: 0x80, getRealTime: 0x83 } as const;

const sendMessageWithReply: Translation = (context, instruction) => {
  const message = immediate(instruction.src[0]);
  if (message === Message.getRealTime) readClock(context, instruction.dst[0]);
  else if (message === Message.getDoorbell)
    assignScalar(context, required(instruction.dst[0]), () => Scalar.of(0));
  else throw new NotEmulated(`is not emulated for message ${message}`);
};

const HardwareRegister = {
  mode: 1,
  memoryBases: 15,
  scratchLow: 20,
  scratchHigh: 21,
  cycles: 29,
  cyclesHigh: 30,
};
/** Status, trap state, and where on the chip the wave is: nothing is pending, and there is only one place. */
const ALWAYS_ZERO = new Set([2, 3, 4, 7, 17, 18, 23, 24, 28]);

function hardwareField(operand: Operand | undefined) {
  const bits = immediate(operand);
  const shift = (bits >> 6) & 31;
  return { id: bits & 63, shift, mask: (2 ** (((bits >> 11) & 31) + 1) - 1) << shift };
}

function hardwareSlot({ generation }: Context, id: number): number | undefined {
  if (id === HardwareRegister.mode) return Slot.mode;
  const isScratch = id === HardwareRegister.scratchLow || id === HardwareRegister.scratchHigh;
  return isScratch && generation !== "gfx942"
    ? Slot.flatScratch + id - HardwareRegister.scratchLow
    : undefined;
}

function readHardwareRegister(context: Context, id: number): Scalar {
  const slot = hardwareSlot(context, id);
  context.registers.flush();
  if (slot !== undefined) return context.registers.scalar(slot);
  if (id === HardwareRegister.cycles) return clock(context).low;
  if (id === HardwareRegister.cyclesHigh) return clock(context).high;
  if (id === HardwareRegister.memoryBases) return Scalar.of(Aperture.lds | (Aperture.scratch >> 16));
  // On gfx942, the number of the chiplet takes the place of the scratch base.
  if (ALWAYS_ZERO.has(id) || id === HardwareRegister.scratchLow) return Scalar.of(0);
  throw new NotEmulated(`is not emulated for hardware register ${id}`);
}

function setField(context: Context, slot: number, mask: number, read: () => Scalar): void {
  const { registers } = context;
  registers.setScalar(
    slot,
    registers.settle(() => registers.scalar(slot).and(~mask).or(read().and(mask))),
  );
  // What follows must be translated for the new mode.
  if (slot === Slot.mode) stop(Status.ready, "nextPc")(context);
}

const TRAP_STATE = new Set([3, 17, 18, 19]);
const DEBUG_TRAP = 3;
const nothing = () => {};

export const control: Readonly<Record<string, Translation>> = {
  s_nop(context, { mnemonic }) {
    if (ordersMemory(mnemonic)) context.code.emit(fence());
  },
  s_branch: branch,
  s_cbranch_scc0: branchIf(({ registers }) => registers.scalar(Slot.scc).isZero()),
  s_cbranch_scc1: branchIf(({ registers }) => registers.scalar(Slot.scc)),
  s_cbranch_vccz: branchIf(({ registers, waveSize }) => registers.scalar(Slot.vcc, waveSize).isZero()),
  s_cbranch_vccnz: branchIf(({ registers, waveSize }) => registers.scalar(Slot.vcc, waveSize).ne(0)),
  s_cbranch_execz: branchIf(({ registers }) => registers.exec().isZero()),
  s_cbranch_execnz: branchIf(({ registers }) => registers.exec().ne(0)),
  s_getpc_b64: savePc,
  s_setpc_b64: jumpIndirect,
  s_swappc_b64: jumpIndirect,
  s_call_b64(context, instruction) {
    savePc(context, instruction);
    context.registers.flush();
    recordCall(context);
    branch(context, instruction);
  },
  s_endpgm: stop(Status.ended, "pc"),
  s_code_end: stop(Status.stuck, "pc"),
  s_sethalt: stop(Status.stuck, "pc"),
  s_trap(context, { src }) {
    if (immediate(src[0]) !== DEBUG_TRAP) stop(Status.stuck, "pc")(context);
  },
  s_sleep: stop(Status.sleeping, "nextPc"),
  s_sleep_var: stop(Status.sleeping, "nextPc"),
  // There is never a debugger.
  s_cbranch_cdbgsys: nothing,
  s_cbranch_cdbguser: nothing,
  s_cbranch_cdbgsys_or_user: nothing,
  s_cbranch_cdbgsys_and_user: nothing,
  s_sendmsg: nothing,

  s_barrier(context) {
    arrive(context);
    stop(Status.atBarrier, "nextPc")(context);
  },
  s_barrier_signal: signal,
  s_barrier_signal_isfirst(context, instruction) {
    context.code.emit(store(context.wave, Field.scc, signal(context, instruction)));
  },
  s_barrier_wait(context, { src }) {
    requireWorkgroupBarrier(src[0]);
    stop(Status.atBarrier, "nextPc")(context);
  },

  s_sendmsg_rtn_b32: sendMessageWithReply,
  s_sendmsg_rtn_b64: sendMessageWithReply,

  s_getreg_b32(context, { dst, src }) {
    const { id, shift, mask } = hardwareField(src[0]);
    const value = readHardwareRegister(context, id).and(mask).shr(shift);
    assignScalar(context, required(dst[0]), () => value);
  },
  s_setreg_b32(context, { src }) {
    const { id, shift, mask } = hardwareField(src[0]);
    const slot = hardwareSlot(context, id);
    if (slot !== undefined)
      setField(context, slot, mask, () => readScalar(context, required(src[1])).shl(shift));
    // Exceptions are never recorded, so there are none to clear.
    else if (!TRAP_STATE.has(id)) throw new NotEmulated(`is not emulated for hardware register ${id}`);
  },
  s_round_mode: (context, { src }) => setField(context, Slot.mode, 0x0f, () => Scalar.of(immediate(src[0]))),
  s_denorm_mode: (context, { src }) =>
    setField(context, Slot.mode, 0xf0, () => Scalar.of(immediate(src[0]) << 4)),
};
