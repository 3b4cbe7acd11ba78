/** What the author of a host program can do about a kernel's fault. */

import type { Fault } from "@gpu/emulator";
import type { LoadedKernel } from "../code/executables.ts";
import { SHARED_BASE, SHARED_SIZE } from "../link/protocol.ts";
import { alignUp, type Blocks } from "../memory/blocks.ts";
import { isProgramMemory } from "../memory/program-memory.ts";
import { PAGE } from "../system/topology.ts";

export function adviceFor(fault: Fault, { metadata }: LoadedKernel, blocks: Blocks): string[] {
  if (fault.overflowedStackBytes !== undefined) {
    return metadata.usesDynamicStack
      ? [
          "hipDeviceSetLimit(hipLimitStackSize) raises the limit, and so does LIBOMPTARGET_STACK_SIZE for OpenMP",
        ]
      : ["the compiler sized this stack itself; look for an index out of bounds, or a deep recursion"];
  }
  if (fault.address === undefined || fault.overflowedLdsBytes !== undefined) return [];

  const address = Number(fault.address);
  if (address < SHARED_BASE || address >= SHARED_BASE + SHARED_SIZE) {
    return isProgramMemory(address)
      ? [
          "that is the host's memory; copy, map or register all of it, or set HSA_XNACK=1 for unified shared memory",
        ]
      : [];
  }
  const block = blocks.before(address);
  const isInSlack = block && block.reach % PAGE !== 0 && address < block.address + alignUp(block.size, PAGE);
  return isInSlack ? ["a GPU would let this pass, since it gives out whole pages; so does --slack"] : [];
}
