/** The WebAssembly that starts a workgroup: it copies each wave's template, and fills in the workgroup's position. */

import { Field, rowBytes, Slot } from "../layout.ts";
import { Local, load, loadLanes, store, storeLanes } from "../translate/emit.ts";
import { Scalar } from "../values/index.ts";
import { Type } from "../wasm/expression.ts";
import { FunctionBuilder } from "../wasm/function.ts";
import { Header } from "./residency.ts";
import { Index, SCALAR_STEP, Template } from "./templates.ts";

const VECTOR_BYTES = 16;

/** gfx12 finds its place in the grid in these registers: see "Trap Temporaries" in LLVM's AMDGPU guide. */
export const GridTtmp = {
  groupYAndZ: 4 * (Slot.ttmp + 7),
  waveNumber: 4 * (Slot.ttmp + 8),
  groupX: 4 * (Slot.ttmp + 9),
} as const;

/** Visits the waves of the slot at `slot`, of which there is at least one. */
export function forEachWave(code: FunctionBuilder, slot: Scalar, body: (wave: Scalar) => void): void {
  const index = load(slot, Header.templates);
  const wave = Local.holding(code, slot.add(Header.bytes));
  const stride = Local.holding(code, load(index, Index.waveBytes));
  const end = Local.holding(code, wave.add(load(index, Index.groupBytes)));
  code.loop((next) => {
    body(wave);
    code.emit(wave.set(wave.add(stride)));
    code.jumpIf(wave.ne(end).node, next);
  });
}

/** `start(slot)` starts the workgroup whose position is in the slot's header. */
export function defineStart(): FunctionBuilder {
  const code = new FunctionBuilder("start workgroup", { parameters: [Type.i32], result: Type.none });
  const slot = new Local(code.parameter(0));
  const index = Local.holding(code, load(slot, Header.templates));
  const position = [0, 4, 8].map((axis) => Local.holding(code, load(slot, Header.position + axis)));
  const [x, y, z] = position as [Local, Local, Local];
  const shape = position
    .map((at, axis) => at.eq(load(index, Index.wholeGroups + 4 * axis)).shl(axis))
    .reduce((all, bit) => all.or(bit));
  const template = Local.holding(code, load(index.add(shape.shl(2)), Index.shapes));

  forEachWave(code, slot, (wave) => {
    const copy = (from: number, to: number, bytes: number, at?: Scalar) => {
      const [source, target] = at ? [template.add(at), wave.add(at)] : [template, wave];
      for (let done = 0; done < bytes; done += VECTOR_BYTES)
        code.emit(storeLanes(target, to + done, loadLanes(source, from + done)));
    };
    const copyInSteps = (from: number, to: number, step: number, bytes: Scalar) => {
      const at = Local.holding(code, Scalar.of(0));
      code.loop((again) => {
        copy(from, to, step, at);
        code.emit(at.set(at.add(step)));
        code.jumpIf(at.lt(bytes).node, again);
      });
    };
    copyInSteps(0, 0, SCALAR_STEP, load(index, Index.scalarBytes));
    copy(Template.control, Template.control, Template.controlEnd - Template.control);
    copyInSteps(Template.threadIds, Field.vectors, rowBytes(32), load(index, Index.threadIdBytes));

    const scratch = load(wave, Field.scratchAddress, 64);
    const scratchOffset = scratch.low.sub(load(index, Index.scratchLow));
    const effects = [
      store(wave.add(load(index, Index.scratchOffsetAt)), 0, scratchOffset),
      ...position.map((at, axis) => store(wave.add(load(index, Index.positionAt + 4 * axis)), 0, at)),
      ...position.map((at, axis) => store(wave, Field.position + 4 * axis, at)),
      store(wave, Field.flatScratch, scratch),
      store(wave, GridTtmp.groupX, x),
      store(wave, GridTtmp.groupYAndZ, y.and(0xffff).or(z.shl(16))),
      template.set(template.add(load(index, Index.templateBytes))),
    ];
    for (const effect of effects) code.emit(effect);
  });
  return code;
}
