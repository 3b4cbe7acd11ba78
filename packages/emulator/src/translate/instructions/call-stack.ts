/** Records each wave's calls and returns, from which backtraces are made. LLVM emits no unwind tables for AMDGPU. */

import type { Operand } from "../../isa/index.ts";
import { Field, MAX_CALLS } from "../../layout.ts";
import type { Scalar } from "../../values/index.ts";
import type { Context } from "../context.ts";
import { Local, load, store } from "../emit.ts";

/** Both call instructions are one dword long. */
const CALL_BYTES = 4;
/** LLVM's calling convention keeps the return address in s[30:31]. */
export const RETURN_ADDRESS = 30;

export function recordCall(context: Context): void {
  const { code, wave, registers } = context;
  // A run that is still pending could be started again, and would record the call twice.
  registers.flush();
  context.observe();
  const depth = Local.holding(code, load(wave, Field.callDepth));
  code.if(depth.lt(MAX_CALLS).node, () =>
    code.emit(store(wave.add(depth.shl(3)), Field.callStack, context.addressOf(context.offset))),
  );
  code.emit(store(wave, Field.callDepth, depth.add(1)));
}

/** Tail calls and long branches are indirect jumps too, so a return is told by where it leads. */
export function recordReturn(context: Context, source: Operand, target: Scalar): void {
  const { code, wave } = context;
  const top = Local.holding(code, load(wave, Field.callDepth).sub(1));
  const call = load(wave.add(top.and(MAX_CALLS - 1).shl(3)), Field.callStack, 64);
  const followsConvention = source.kind === "sgpr" && source.index === RETURN_ADDRESS;
  const isUnrecordedReturn = followsConvention ? top.geSigned(0) : 0;
  const isReturn = top.lt(MAX_CALLS).select(call.add(CALL_BYTES).eq(target), isUnrecordedReturn);
  code.if(isReturn.node, () => {
    context.observe();
    code.emit(store(wave, Field.callDepth, top));
  });
}
