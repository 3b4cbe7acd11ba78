/** The loop that takes a wave from one region to the next, and the table in which it looks them up. */

import { Field, LOOKUP_BYTES, Status } from "../layout.ts";
import { Local, load, store } from "../translate/emit.ts";
import { CONTINUES } from "../translate/region/region.ts";
import { Scalar } from "../values/index.ts";
import { FLOAT_MODE_BITS } from "../variant.ts";
import { callIndirect, Type } from "../wasm/expression.ts";
import { FunctionBuilder } from "../wasm/function.ts";

/** A line of the lookup table: the pc and variant that it is for, then the region's function, entry and address. */
export const Line = { pc: 0, variant: 8, function: 12, entry: 16, start: 24, bytes: 32 } as const;

/** Each dword of code has a line, until the table wraps around. */
const LINE_SHIFT = Math.log2(Line.bytes / 4);
const LINE_MASK = LOOKUP_BYTES - Line.bytes;

export const lineOffset = (lowPc: number): number => (lowPc << LINE_SHIFT) & LINE_MASK;

/** `lookup` is where this thread's table is. The function takes a wave, and returns its `Status`. */
export function defineDispatcher(lookup: number): FunctionBuilder {
  const code = new FunctionBuilder("dispatcher", { parameters: [Type.i32], result: Type.i32 });
  const wave = new Local(code.parameter(0));
  code.loop((next) => {
    const pc = load(wave, Field.pc, 64);
    const variant = load(wave, Field.mode).and(FLOAT_MODE_BITS).or(load(wave, Field.isa));
    const line = Local.holding(code, pc.low.shl(LINE_SHIFT).and(LINE_MASK));
    const field = (offset: number, bits?: 64) => load(line, lookup + offset, bits);
    const isMiss = field(Line.pc, 64).ne(pc).or(field(Line.variant).ne(variant));
    code.if(isMiss.node, () => code.return(Scalar.of(Status.untranslated).node));

    code.emit(store(wave, Field.regionStart, field(Line.start, 64)));
    const operands = [wave.node, field(Line.entry).node];
    const status = Local.holding(
      code,
      new Scalar(callIndirect(Type.i32, field(Line.function).node, ...operands)),
    );
    const hasFuel = load(wave, Field.fuel).gtSigned(0);
    code.jumpIf(status.eq(Status.ready).and(hasFuel).or(status.eq(CONTINUES)).node, next);
    code.return(status.node);
  });
  return code;
}
