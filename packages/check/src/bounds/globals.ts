/**
 * Checks accesses to global variables. They lie side by side, and the compiler folds offsets into their addresses, so
 * that `a[i + 15]` and `b[i - 1]` can be the same code. Only three things prove a mistake: an access to padding, a write
 * that crosses a variable's end, and one address constant that leads into two variables.
 */

import type { AccessListener, LoadedImage, Site, WaveView } from "@gpu/emulator";
import type { Check, CheckContext } from "../check.ts";
import { type Variable, Variables } from "../heap/variables.ts";
import { forEachPlaceOf, imageAt } from "../places.ts";
import { acrossVariables, type BadAccess, outsideVariable } from "./findings.ts";
import { type Origin, Origins } from "./origins.ts";

export function watchGlobals(context: CheckContext): Check {
  const origins = new WeakMap<LoadedImage, Origins>();
  return {
    ignoresArguments: true,
    watchAccess(site) {
      const image = imageAt(context.inspector, site.pc);
      const space = site.instruction.operation.memory?.space;
      if (!image || space === "lds" || space === "scratch" || Variables.of(image).all.length === 0)
        return undefined;
      if (!origins.has(image)) origins.set(image, new Origins(image));
      return listenerFor(site, image, origins.get(image) as Origins, context);
    },
  };
}

function listenerFor(
  site: Site,
  image: LoadedImage,
  origins: Origins,
  { report }: CheckContext,
): AccessListener {
  const variables = Variables.of(image);
  /** The variable that this instruction last stayed within. */
  let recent: Variable | undefined;
  let origin: Origin | undefined;

  const checkLane = (wave: WaveView, lane: number, access: BadAccess) => {
    const { action, address, bytes } = access;
    const variable = variables.at(address);
    // An access beyond the image faults, and is judged then.
    if (!variable || address >= image.base + image.size) return;
    const key = () => `global ${wave.trace().id}`;
    // The compiler may widen a load past the end of its object.
    if (address + (action === "load" ? 1 : bytes) > variable.end) {
      report(key(), () => outsideVariable(access, wave.locate(lane), origin?.variable ?? variable));
      return;
    }
    origin ??= origins.of(site);
    if (origin) origin.variable ??= variable;
    const first = origin?.variable ?? variable;
    if (first === variable) recent = variable;
    else report(key(), () => acrossVariables(access, wave.locate(lane), variable, first));
  };

  return (wave, spans) => {
    if (spans.end <= variables.start || spans.start >= variables.end || spans.space !== "global") return;
    for (let span = 0; span < spans.count; span++) {
      const start = spans.addresses[span] as number;
      const end = start + (spans.lengths[span] as number);
      if (end <= variables.start || start >= variables.end) continue;
      if (recent && start >= recent.address && end <= recent.end) continue;
      const { action, bytes } = spans;
      forEachPlaceOf(spans, span, (address, lane) => checkLane(wave, lane, { action, address, bytes }));
    }
  };
}
