/** Reports kernels that cannot go on, and has the library pass the error to the program's handlers. */

import type { Fault, Report, ThreadLocation } from "@gpu/emulator";
import * as hsa from "../../generated/constants.ts";
import { hsa_amd_event_t } from "../../generated/layouts.ts";
import type { ReportedLocation } from "../../records.ts";
import type { LoadedKernel } from "../code/executables.ts";
import { type Journal, now } from "../journal.ts";
import type { Orders } from "../link/orders.ts";
import { struct, u32, u64 } from "../link/values.ts";
import { type Blocks, hex } from "../memory/blocks.ts";
import { PAGE } from "../system/topology.ts";
import { adviceFor } from "./advice.ts";
import { BadPacket } from "./bad-packet.ts";
import type { RunningKernel } from "./kernels.ts";
import type { Queue, QueueFailure } from "./queue.ts";

/** These are `gpu load`'s. */
export const ExitStatus = { timeout: 124, internal: 125, trap: 132, abort: 134, memory: 139 } as const;

/** The device's `assert` and `abort` end in a trap, which one of these functions on the stack tells from others. */
const ABORTING_FUNCTION = /^(abort|__assert_?fail\w*)$/;
/** Above this an address is in no page table, and hardware stops the queue in place of raising a fault. */
const VIRTUAL_ADDRESS_LIMIT = 2n ** 48n;
/** The host may yet release a kernel that is stuck, so that is given this long before anything is said. */
const STALL_MILLISECONDS = 3000;

function reported({ kernel, block, thread, frames }: ThreadLocation): ReportedLocation {
  return { kernel, block, thread, frames: frames.map((frame) => ({ ...frame, pc: hex(frame.pc) })) };
}

function exitStatusOf({ kind }: Fault, locations: readonly ThreadLocation[]): number {
  if (kind !== "trap") return kind === "memory" ? ExitStatus.memory : ExitStatus.internal;
  const hasAborted = locations[0]?.frames.some((frame) => ABORTING_FUNCTION.test(frame.function ?? ""));
  return hasAborted ? ExitStatus.abort : ExitStatus.trap;
}

export class Failures {
  readonly #journal: Journal;
  readonly #orders: Orders;
  readonly #blocks: Blocks;
  /** When each kernel was first found to be stuck. It is infinite once that has been said. */
  readonly #stalls = new WeakMap<RunningKernel, number>();

  constructor(journal: Journal, orders: Orders, blocks: Blocks) {
    this.#journal = journal;
    this.#orders = orders;
    this.#blocks = blocks;
  }

  async queueFailed(queue: Queue, failure: QueueFailure): Promise<void> {
    if (!(failure instanceof BadPacket)) return this.#faulted(queue, failure.fault, failure.kernel);
    this.#journal.failure({
      kind: "packet",
      status: ExitStatus.internal,
      message: failure.message,
      locations: [],
    });
    this.#reportQueueError(queue, ExitStatus.internal, failure.status);
  }

  /** Ends the program, and says where the waves of these kernels are. */
  async timedOut(headline: string, reports: readonly Report[]): Promise<void> {
    const places = await Promise.all(reports.map((report) => report.withSource()));
    this.#journal.failure({
      kind: "timeout",
      status: ExitStatus.timeout,
      message: [headline, ...places.flatMap(({ lines }) => lines)].filter(Boolean).join("\n  "),
      locations: places.flatMap(({ locations }) => locations.map(reported)),
    });
    this.#orders.end(ExitStatus.timeout);
  }

  /** Call this for a kernel whose last step found a stall. */
  async stalled(kernel: RunningKernel): Promise<void> {
    const { stall } = kernel.dispatch;
    if (!stall) return;
    // Waves that poll global memory may be waiting for the host, or for a later kernel, as HIP's `printf` does.
    if (stall.isCertain && stall.polled.length === 0) return this.timedOut("", [stall.report]);
    if (stall.polled.some((address) => this.#blocks.containing(Number(address))?.pool.owner.isGpu !== true))
      return;

    const since = (stall.isRepeat ? this.#stalls.get(kernel) : undefined) ?? now();
    const hasLasted = now() - since >= STALL_MILLISECONDS;
    this.#stalls.set(kernel, hasLasted ? Number.POSITIVE_INFINITY : since);
    if (hasLasted) this.#journal.notice((await stall.report.withSource()).lines.join("\n  "));
  }

  async #faulted(queue: Queue, fault: Fault, kernel: LoadedKernel): Promise<void> {
    const { kind, address, overflowedStackBytes } = fault;
    const { lines, locations } = await fault.report.withSource();
    const status = exitStatusOf(fault, locations);
    this.#journal.failure({
      kind,
      status,
      message: [...lines, ...adviceFor(fault, kernel, this.#blocks)].join("\n  "),
      address: address === undefined ? undefined : hex(address),
      locations: locations.map(reported),
    });

    if (kind !== "memory") {
      const error =
        kind === "trap" ? hsa.HSA_STATUS_ERROR_EXCEPTION : hsa.HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION;
      this.#reportQueueError(queue, status, error);
    } else if (
      address === undefined ||
      address >= VIRTUAL_ADDRESS_LIMIT ||
      overflowedStackBytes !== undefined
    ) {
      this.#reportQueueError(queue, status, hsa.HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION);
    } else {
      this.#orders.reportMemoryFault(status, this.#faultEvent(queue, Number(address)));
    }
  }

  #faultEvent({ identity }: Queue, address: number): Uint8Array {
    const isReadOnly = this.#blocks.containing(address)?.kind === "image";
    return struct(hsa_amd_event_t, {
      event_type: u32(hsa.HSA_AMD_GPU_MEMORY_FAULT_EVENT),
      "memory_fault.agent": u64(identity.gpu.handle),
      "memory_fault.virtual_address": u64(address - (address % PAGE)),
      "memory_fault.fault_reason_mask": u32(
        isReadOnly ? hsa.HSA_AMD_MEMORY_FAULT_READ_ONLY : hsa.HSA_AMD_MEMORY_FAULT_PAGE_NOT_PRESENT,
      ),
    });
  }

  #reportQueueError({ identity, ring }: Queue, exitStatus: number, status: number): void {
    this.#orders.reportQueueError(exitStatus, identity.callback, identity.callbackData, ring.address, status);
  }
}
