/** Checks accesses to the slabs of a `malloc` that could not be replaced. Each must be in a chunk that is allocated. */

import type { WaveView } from "@gpu/emulator";
import type { Check, CheckContext } from "../check.ts";
import type { Block } from "../heap/blocks.ts";
import { chunkOf, type Slab } from "../heap/slabs.ts";
import { forEachPlaceOf, imageAt } from "../places.ts";
import { type BadAccess, inUnusedChunk, outsideBlock } from "./findings.ts";

/** A finding names the nearest block before the address, if there is one within this many chunks. */
const CHUNKS_SEARCHED = 4096;

export function watchChunks({ inspector, memory: { slabs, blocks }, report }: CheckContext): Check {
  const isLive = (slab: Slab, address: number) =>
    address >= slab.firstChunk && blocks.at(chunkOf(slab, address))?.isFreed === false;

  const nearestBlock = (slab: Slab, address: number): Block | undefined => {
    const chunk = chunkOf(slab, address);
    const candidates = [0, -1, 1, ...Array.from({ length: CHUNKS_SEARCHED }, (_, step) => -2 - step)];
    return candidates
      .map((step) => blocks.at(chunk + step * slab.chunkSize))
      .find((block) => block?.size === slab.chunkSize);
  };

  const reportAccess = (wave: WaveView, lane: number, access: BadAccess, slab: Slab) =>
    report(`chunk ${wave.trace().id}`, () => {
      const block = nearestBlock(slab, access.address);
      return block
        ? outsideBlock(access, wave.locate(lane), block)
        : inUnusedChunk(access, wave.locate(lane));
    });

  return {
    ignoresArguments: true,
    watchAccess({ pc, instruction }) {
      const image = imageAt(inspector, pc);
      const space = instruction.operation.memory?.space;
      if (!image || slabs.tableOf(image) === undefined || space === "lds" || space === "scratch")
        return undefined;
      return (wave, spans) => {
        if (spans.space !== "global") return;
        const { action, bytes } = spans;
        // The compiler may widen a load past the end of its object.
        const last = action === "load" ? 0 : bytes - 1;
        for (let span = 0; span < spans.count; span++) {
          const slab = slabs.at(spans.addresses[span] as number);
          if (!slab) continue;
          forEachPlaceOf(spans, span, (address, lane) => {
            if (address < slab.bitsEnd || (isLive(slab, address) && isLive(slab, address + last))) return;
            reportAccess(wave, lane, { action, address, bytes }, slab);
          });
        }
      };
    },
  };
}
