/** Small questions about addresses that several checks ask. */

import type { Inspector, LoadedImage, Spans } from "@gpu/emulator";

export function imageAt({ images }: Inspector, address: number): LoadedImage | undefined {
  for (const image of images) if (address >= image.base && address < image.base + image.size) return image;
  return undefined;
}

/** Visits each lane of one span, with the address of its element. */
export function forEachPlaceOf(
  spans: Spans,
  span: number,
  visit: (address: number, lane: number) => void,
): void {
  const stride = spans.lengths[span] === spans.bytes ? 0 : spans.bytes;
  const [address, lane] = [spans.addresses[span] as number, spans.firstLanes[span] as number];
  for (let at = 0; at < (spans.laneCounts[span] as number); at++) visit(address + at * stride, lane + at);
}

export function forEachPlace(spans: Spans, visit: (address: number, lane: number) => void): void {
  for (let span = 0; span < spans.count; span++) forEachPlaceOf(spans, span, visit);
}
