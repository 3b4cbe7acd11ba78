import { type Callee, call, constant32, Type } from "./expression.ts";
import { FunctionBuilder } from "./function.ts";
import { f32x4, i32x4 } from "./instructions.ts";
import { compile } from "./module.ts";

let fuses: boolean | undefined;

/** Whether `relaxed_madd` exists, and rounds once on this CPU. */
export function hasFusedMultiplyAdd(): boolean {
  fuses ??= probeFusedMultiplyAdd();
  return fuses;
}

/** The same, or nothing if no one has asked. Asking is not free, since it may change a flag of V8. */
export const knownToFuseMultiplyAdd = (): boolean | undefined => fuses;

function probeFusedMultiplyAdd(): boolean {
  // Node 20 has relaxed SIMD behind a flag, which later releases no longer know.
  if (Number.parseInt(process.versions.v8, 10) < 12) {
    process.getBuiltinModule("node:v8").setFlagsFromString("--experimental-wasm-relaxed-simd");
  }
  // (1 + 2^-12)^2 - (1 + 2^-11) leaves 2^-24 only if the product is not rounded.
  const factor = i32x4.splat(constant32(0x3f800800));
  const addend = i32x4.splat(constant32(0xbf801000));
  const probe = new FunctionBuilder("probe", { parameters: [], result: Type.f32 });
  probe.return(f32x4.extract(f32x4.relaxed_madd(factor, factor, addend), 0));
  try {
    return (compile(probe) as () => number)() === 2 ** -24;
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) return false;
    throw error;
  }
}

/**
 * Puts a WebAssembly function in front of a JavaScript one. V8 compiles an adapter for each module that imports
 * JavaScript, which takes longer than the rest of a small module, so only this one should.
 */
export function adapt(callee: Callee): CallableFunction {
  const builder = new FunctionBuilder("adapter", callee);
  const result = call(
    callee,
    callee.parameters.map((_, i) => builder.parameter(i).value),
  );
  if (callee.result === Type.none) builder.emit(result);
  else builder.return(result);
  return compile(builder);
}
