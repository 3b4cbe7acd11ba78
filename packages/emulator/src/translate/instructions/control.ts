/** The meanings of branches, calls, traps, barriers, clocks and messages. */

import type { AluInstruction, Operand } from "../../isa/index.ts";
import { Field, Slot, Status, waveBytes } from "../../layout.ts";
import { type Family, NotEmulated } from "../../semantics/vocabulary.ts";
import { Scalar } from "../../values/index.ts";
import type { Context } from "../context.ts";
import { Local, load, store } from "../emit.ts";
import { Service, service } from "../routines.ts";
import { recordCall, recordReturn } from "./call-stack.ts";
import { assignScalar, immediate, readScalar, required } from "./operands.ts";

/** A control operation acts on the wave's own state, so its meaning emits code. */
export type ControlMeaning = (context: Context, instruction: AluInstruction) => void;

/** Returns to the scheduler, which will take up the wave at the next instruction. */
export function pause(context: Context, status: Status = Status.ready): void {
  context.endRun();
  context.exit(status, context.nextOffset);
}

function trap(context: Context, message: string): void {
  context.endRun();
  context.stop({ kind: "trap", message });
}

const branch: ControlMeaning = (context, { src }) => {
  context.endRun();
  context.jump(context.nextOffset + immediate(src[0]));
};

/** The second source is the register that the branch tests. */
function branchIf(holds: (tested: Scalar) => Scalar): ControlMeaning {
  return (context, { src }) => {
    context.endRun();
    const condition = holds(readScalar(context, required(src[1])));
    context.code.if(condition.node, () => context.jump(context.nextOffset + immediate(src[0])));
  };
}

const branchIfZero = branchIf((tested) => tested.isZero());
const branchUnlessZero = branchIf((tested) => tested.ne(0));
const neverBranch: ControlMeaning = () => {};

const savePc: ControlMeaning = (context, { dst }) =>
  assignScalar(context, required(dst[0]), () => context.addressOf(context.nextOffset));

const jumpIndirect: ControlMeaning = (context, instruction) => {
  const source = required(instruction.src[0]);
  context.registers.flush();
  const target = Local.holding(context.code, readScalar(context, source));
  if (instruction.operation.flow === "indirectCall") {
    recordCall(context);
    savePc(context, instruction);
  } else {
    recordReturn(context, source, target);
  }
  context.registers.setScalar(Slot.jumpedFrom, context.addressOf(context.offset));
  context.endRun();
  context.exit(Status.ready, target);
};

function arrive({ registers }: Context): void {
  registers.setScalar(Slot.arrivals, registers.scalar(Slot.arrivals).add(1));
}

/** gfx12 numbers its barriers, and -1 is the one that every workgroup has. */
function requireWorkgroupBarrier(operand: Operand | undefined): void {
  if ((immediate(operand) & 0xffff) !== 0xffff) throw new NotEmulated("is not emulated for named barriers");
}

/** Arrives without waiting. Gives whether this wave is the first of its workgroup to do so. */
function signal(context: Context, { src }: AluInstruction): Scalar {
  const { code, wave, waveSize, registers } = context;
  requireWorkgroupBarrier(src[0]);
  context.observe();
  arrive(context);
  registers.flush();
  const firstWave = wave.sub(load(wave, Field.indexInGroup).mul(waveBytes(waveSize)));
  const own = registers.scalar(Slot.arrivals);
  const isFirst = Local.holding(code, own.sub(load(firstWave, Field.mostArrivals)).gtSigned(0));
  code.if(isFirst.node, () => code.emit(store(firstWave, Field.mostArrivals, own)));
  return isFirst;
}

export function clock(context: Context): Scalar {
  context.endRun();
  context.code.emit(service(Service.readClock, context.wave));
  return context.registers.scalar(Slot.clock, 64);
}

const readClock: ControlMeaning = (context, { dst }) => {
  const now = clock(context);
  assignScalar(context, required(dst[0]), () => now);
};

/** The messages that compute kernels send, from the manuals' "Send Message Types". */
const Message = { interrupt: 1, getDoorbell: 0x80, getRealTime: 0x83 } as const;

const sendMessageWithReply: ControlMeaning = (context, instruction) => {
  const message = immediate(instruction.src[0]);
  if (message === Message.getRealTime) readClock(context, instruction);
  else if (message === Message.getDoorbell)
    assignScalar(context, required(instruction.dst[0]), () => Scalar.of(0));
  else throw new NotEmulated(`is not emulated for message ${message}`);
};

/** The trap of `llvm.debugtrap`, which the runtime's handler steps over when no debugger is attached. */
const DEBUG_TRAP = 3;

export const control: Family<ControlMeaning> = {
  s_branch: branch,
  s_cbranch_scc0: branchIfZero,
  s_cbranch_scc1: branchUnlessZero,
  s_cbranch_vccz: branchIfZero,
  s_cbranch_vccnz: branchUnlessZero,
  s_cbranch_execz: branchIfZero,
  s_cbranch_execnz: branchUnlessZero,
  // There is never a debugger.
  s_cbranch_cdbgsys: neverBranch,
  s_cbranch_cdbguser: neverBranch,
  s_cbranch_cdbgsys_or_user: neverBranch,
  s_cbranch_cdbgsys_and_user: neverBranch,

  s_getpc_b64: savePc,
  s_setpc_b64: jumpIndirect,
  s_swappc_b64: jumpIndirect,
  s_call_b64(context, instruction) {
    recordCall(context);
    savePc(context, instruction);
    branch(context, instruction);
  },

  s_endpgm(context) {
    context.observe();
    context.endRun();
    context.exit(Status.ended, context.offset);
  },
  s_code_end: (context) => trap(context, "illegal instruction: ran past the end of the code"),
  s_sethalt(context, { src }) {
    if (immediate(src[0]) !== 0) trap(context, "trap: the program ran s_sethalt");
  },
  s_trap(context, { src }) {
    if (immediate(src[0]) !== DEBUG_TRAP) trap(context, "trap: the program ran s_trap");
  },
  s_sleep: (context) => pause(context, Status.sleeping),
  s_sleep_var: (context) => pause(context, Status.sleeping),
  s_icache_inv(context) {
    context.endRun();
    context.code.emit(service(Service.invalidateCode, context.wave));
    pause(context);
  },

  s_barrier(context) {
    context.observe();
    arrive(context);
    pause(context, Status.atBarrier);
  },
  s_barrier_signal: signal,
  s_barrier_signal_isfirst(context, instruction) {
    context.code.emit(store(context.wave, Field.scc, signal(context, instruction)));
  },
  s_barrier_wait(context, { src }) {
    requireWorkgroupBarrier(src[0]);
    context.observe();
    pause(context, Status.atBarrier);
  },

  s_memtime: readClock,
  s_memrealtime: readClock,
  s_sendmsg_rtn_b32: sendMessageWithReply,
  s_sendmsg_rtn_b64: sendMessageWithReply,
  s_sendmsg({ traits }, { src }) {
    // The host never sleeps on an interrupt, since it is what steps the kernel, and registers need no freeing.
    const message = immediate(src[0]);
    if (message !== Message.interrupt && message !== traits.deallocationMessage)
      throw new NotEmulated(`is not emulated for message ${message}`);
  },
};
