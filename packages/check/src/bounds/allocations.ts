/**
 * The emulator itself refuses an access outside an allocation or a block's LDS, to the byte. So this part costs nothing
 * until that happens. It then reports the access, and has the emulator skip it in place of ending the run.
 */

import type { NearBlock, NearBlocks, Violation, WaveView } from "@gpu/emulator";
import type { Check, CheckContext } from "../check.ts";
import { type Variable, Variables } from "../heap/variables.ts";
import { imageAt } from "../places.ts";
import { outsideBlock, outsideLds, outsideVariable } from "./findings.ts";

/** An access that is farther than this from any memory stays a fault, which also ends a loop that has run away. */
const REACH = 2 ** 16;

export function forgiveOverruns({ inspector, memory, report }: CheckContext): Check {
  const inLds = (wave: WaveView, violation: Violation) => {
    const { ldsBytes } = wave.block.dispatch;
    const offset = violation.address | 0;
    if (offset < -REACH || offset > ldsBytes + REACH) return false;
    report(`lds ${wave.trace().id}`, () => outsideLds(violation, wave.locate(violation.lane), ldsBytes));
    return true;
  };

  const inGlobalMemory = (wave: WaveView, violation: Violation) => {
    const { address, lane } = violation;
    const image = imageAt(inspector, address);
    if (image) {
      // The part for global variables has reported an access to the padding of the code's own image already.
      const isOwn = image === imageAt(inspector, wave.trace().site.pc);
      return isOwn && address >= (Variables.of(image).at(address)?.end ?? Infinity);
    }
    if (violation.isReadOnly) return false;

    const allocation = likelierTarget(address, inspector.blocksNear(address));
    const variable = [...inspector.images].map((each) => Variables.of(each).at(address)).find(Boolean);
    if (variable && !(allocation && isLikelier(allocation, variable, address))) {
      report(`global ${wave.trace().id}`, () => outsideVariable(violation, wave.locate(lane), variable));
      return true;
    }
    if (!allocation) return false;
    const block = memory.blockOf(allocation);
    report(`${block.kind} ${block.isFreed} ${wave.trace().id}`, () =>
      outsideBlock(violation, wave.locate(lane), block),
    );
    return true;
  };

  return {
    forgive: (wave, violation) => (violation.space === "lds" ? inLds : inGlobalMemory)(wave, violation),
  };
}

/** Overruns are far commoner than underruns, so the block after an address must be much the nearer to be blamed. */
function likelierTarget(address: number, { before, after }: NearBlocks): NearBlock | undefined {
  const past = before ? address - (before.address + before.size) : Infinity;
  const early = after ? after.address - address : Infinity;
  if (early < past && (early <= 32 || 4 * early < past)) return after;
  return past < REACH ? before : undefined;
}

/** Whether an address beyond an image's last variable belongs to an allocation, and not to that variable. */
function isLikelier(allocation: NearBlock, variable: Variable, address: number): boolean {
  return allocation.address > variable.address && allocation.address - address < address - variable.end;
}
