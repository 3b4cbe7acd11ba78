/** Adds source lines and inlined functions to stack frames. */

import type { AmdgpuImage } from "@gpu/codeobject";
import type { DebugInfo, SourceFrame } from "@gpu/codeobject/dwarf";
import type { StackFrame } from "./location.ts";
import { imageAt, type LoadedImage, readableName } from "./symbols.ts";

/** Gives the source of the code at an image's own `address`: the innermost inlined function first, or nothing. */
export type Symbolizer = (image: AmdgpuImage, address: bigint) => Promise<readonly SourceFrame[]>;

const debugInfos = new WeakMap<AmdgpuImage, Promise<DebugInfo | undefined>>();

/** Reads the image's own debug information. The reader is loaded only when a run has something to report. */
export const dwarfSymbolizer: Symbolizer = async (image, address) => {
  const { readDebugInfo } = await import("@gpu/codeobject/dwarf");
  const info = debugInfos.get(image) ?? readDebugInfo(image.elf);
  debugInfos.set(image, info);
  return (await info)?.framesAt(address) ?? [];
};

/** Gives a frame for each function that was inlined at `frame`, and then `frame` itself. */
export async function framesWithSource(
  frame: StackFrame,
  images: readonly LoadedImage[],
  symbolizer: Symbolizer,
): Promise<StackFrame[]> {
  const loaded = imageAt(images, Number(frame.pc));
  let sources: readonly SourceFrame[] = [];
  try {
    if (loaded) sources = await symbolizer(loaded.image, frame.pc - BigInt(loaded.base));
  } catch {
    // A report is worth having without its source lines.
  }
  if (sources.length === 0) return [frame];
  return sources.map(({ name, file, line, column }, depth) => {
    const position = { file, line: line || undefined, column: column || undefined };
    const readable = name && readableName(name);
    return depth < sources.length - 1
      ? { pc: frame.pc, function: readable, ...position, inlined: true }
      : { ...frame, function: frame.function ?? readable, ...position };
  });
}
