import type { Instruction } from "../isa/index.ts";
import { Status } from "../layout.ts";
import { translateScalar, translateVector } from "./alu.ts";
import { type Context, NotEmulated } from "./context.ts";
import { control } from "./control.ts";
import { crossLane } from "./cross-lane.ts";
import { indexed, translateIndexed } from "./indexed.ts";
import { translateMemory } from "./memory.ts";
import { isVector } from "./operands.ts";

/** Throws {@link NotEmulated}. */
export function translateInstruction(context: Context, instruction: Instruction): void {
  switch (instruction.kind) {
    case "alu": {
      const { name, dst } = instruction;
      const special = control[name] ?? crossLane[name] ?? indexed[name];
      const isScalar = name.startsWith("s_") || (dst[0] && dst[0].type !== "mask" && !isVector(dst[0]));
      if (special) special(context, instruction);
      else if (isScalar) translateScalar(context, instruction);
      else if (context.indexedOperands) translateIndexed(context, instruction);
      else translateVector(context, [instruction]);
      return;
    }
    case "dual":
      translateVector(context, instruction.halves);
      return;
    case "memory":
      translateMemory(context, instruction);
      return;
    case "refused":
      throw new NotEmulated(`is ${instruction.reason}, and those are not emulated`);
    case "illegal":
      context.endRun();
      context.exit(Status.stuck, context.pc);
  }
}
