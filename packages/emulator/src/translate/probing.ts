/** What precise code does for probes. A call to JavaScript costs as much as many instructions, so it makes few. */

import type { MemoryInstruction, Traffic, WaitInstruction } from "../isa/index.ts";
import { Area, Field, HOOK_LINES, HookLine, HookNumber, Occasion, WaitCount } from "../layout.ts";
import { Action } from "../memory/request.ts";
import { Scalar } from "../values/index.ts";
import { FLOAT_MODE_BITS, ISA_BITS } from "../variant.ts";
import type { Context } from "./context.ts";
import { ifAll, Local, load, store } from "./emit.ts";
import { isAllocated } from "./memory/addressing.ts";
import { baseOf } from "./memory/operands.ts";
import { hookService, routines } from "./routines.ts";

/** Looks up a hook as `execute/hooks.ts` has entered it, and has it called unless it is idle. */
const callHook = routines(
  "hook",
  (code, { occasion }: { occasion: Occasion }, operands: Record<"wave" | "offset" | "length", Scalar>) => {
    const { wave, offset, length } = operands;
    const pc = Local.holding(code, load(wave, Field.regionStart, 64).add(offset.resize(64)));
    const isa = load(wave, Field.isa);
    const variant =
      occasion === Occasion.instruction
        ? isa.and(ISA_BITS)
        : isa.or(load(wave, Field.mode).and(FLOAT_MODE_BITS));
    const index = pc.low.add(occasion).and(HOOK_LINES - 1);
    const line = Local.holding(code, index.mul(HookLine.bytes));
    const field = (at: number, bits?: 64) => load(line, Area.hooks + at, bits);
    const place = pc.or(length.resize(64).shl(32 + HookLine.lengthShift));
    const isHit = field(HookLine.pc, 64).eq(place).and(field(HookLine.variant).eq(variant));
    const number = Local.holding(code, isHit.select(field(HookLine.number), HookNumber.unknown));
    code.if(number.eq(HookNumber.idle).node, () => code.return());
    code.emitTogether([store(wave, Field.pc, pc), store(wave, Field.request, length)]);
    code.emit(hookService(occasion, number, wave));
  },
);

/** Tells of the instruction that the wave is at, or of so many from there on. */
export function tell({ code, wave, offset, registers }: Context, occasion: Occasion, length = 0): void {
  registers.flush();
  const call = () =>
    code.emit(callHook({ occasion }, { wave, offset: Scalar.of(offset), length: Scalar.of(length) }));
  if (occasion === Occasion.instruction) call();
  else code.if(load(wave, Field.announcements).and(1 << occasion).node, call);
}

export function observeMemory(context: Context, instruction: MemoryInstruction): void {
  if (!context.isPrecise) return;
  const { code, wave, registers } = context;
  const effect = instruction.operation.memory;
  registers.flush();
  code.block((unheard) => {
    if (effect?.space === "scalar" && effect.action === "load" && !instruction.form.descriptor) {
      const source = Local.holding(code, baseOf(context, instruction, instruction.offset));
      const isIn = (range: number) => source.low.sub(load(wave, range)).lt(load(wave, range + 4));
      const isArgument = isIn(Field.unheardArguments).or(isIn(Field.unheardPacket));
      // A fault is reported at the last site that was heard, so a load that may fault must be.
      ifAll(code, [isArgument, ...isAllocated(source, effect.bytes, Action.load)], () => code.jump(unheard));
    }
    context.observe();
  });
}

export function observeWait(context: Context, { limits }: WaitInstruction): void {
  if (!context.isPrecise) return;
  const { code, wave, traits } = context;
  context.observe();
  for (const [traffic, field] of Object.entries(WaitCount)) {
    if (traits.counters[traffic as Traffic] in limits)
      code.emit(store(wave, field, load(wave, field).add(1)));
  }
}
