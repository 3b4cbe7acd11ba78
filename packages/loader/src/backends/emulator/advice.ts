/** What the caller can do about a fault. An option of the library is named in backticks. */

import type { AmdgpuKernel } from "@gpu/codeobject";
import { maxStackBytes } from "@gpu/codeobject/launch";
import { type Fault, ldsBytesOf } from "@gpu/emulator";

export function adviceFor(fault: Fault, kernel: AmdgpuKernel, processor: string): string[] {
  const { overflowedStackBytes, overflowedLdsBytes, address = 0n } = fault;
  if (overflowedStackBytes !== undefined) return [stackAdvice(overflowedStackBytes, kernel)];
  if (overflowedLdsBytes === undefined || address >= ldsBytesOf(processor)) return [];
  const dynamic = overflowedLdsBytes - kernel.groupSegmentSize;
  return dynamic > 0
    ? [`${dynamic} of those bytes are dynamic shared memory, which \`sharedBytes\` raises`]
    : ["the launch has no dynamic shared memory; if the kernel expects some, `sharedBytes` gives it"];
}

/** The emulator takes a larger stack than a GPU can give, but does not advise one. */
function stackAdvice(stackBytes: number, { usesDynamicStack, waveSize }: AmdgpuKernel): string {
  if (!usesDynamicStack)
    return "the compiler sized this stack itself, so `stackSize` will not help; look for an index out of bounds";
  const most = maxStackBytes(waveSize);
  if (stackBytes >= most)
    return "on a GPU `stackSize` allows no more; look for a recursion that does not end";
  return `\`stackSize\` raises the limit: try \`stackSize\` ${Math.min(4 * stackBytes, most)}`;
}
