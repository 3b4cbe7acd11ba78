/** Refuses device memory before the driver would, since ROCr may not survive the driver's refusal. See `queue-pool.ts`. */
import type { Agent } from "@gpu/hsa-ffi";
import { LoaderError } from "../../errors.ts";
import type { QueuePool } from "./queue-pool.ts";

/** The margin covers ROCr's rounding, the driver's page tables, and what other processes take while we ask. */
const MARGIN_BYTES = 32 * 2 ** 20;

/** Throws `OUT_OF_MEMORY` unless the GPU has room for `size` more bytes. `what` completes "cannot ...". */
export function assertHeadroom(gpu: Agent, queues: QueuePool, size: number, what: string): void {
  if (size <= headroom(gpu, queues)) return;
  if (queues.mayReclaimScratch) queues.stopIdle();
  const left = headroom(gpu, queues);
  if (size > left) throw new LoaderError("OUT_OF_MEMORY", `cannot ${what}: the GPU has ${left} bytes left`);
}

/** ROCr's caches count only when it can empty them, which it does while it reclaims scratch. */
function headroom(gpu: Agent, queues: QueuePool): number {
  const free = (queues.mayReclaimScratch ? undefined : gpu.unallocatedMemory) ?? gpu.availableMemory;
  // A release that is too old to tell is also too old to reclaim scratch.
  return free === undefined ? Number.POSITIVE_INFINITY : Math.max(free - MARGIN_BYTES, 0);
}
