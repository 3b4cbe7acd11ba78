/** Hears the runtime's queue errors and system events, on a thread that never calls the runtime. */
import koffi from "koffi";
import { serveCallbacks } from "./callback-thread.ts";
import type { FaultCallbacks, FaultMessage, SystemEvent } from "./faults.ts";
import * as c from "./generated/constants.ts";
import { hsa_amd_event_t } from "./generated/layouts.ts";
import { viewMemory } from "./native.ts";

const QUEUE_CALLBACK = koffi.pointer(koffi.proto("void", ["int32_t", "void *", "void *"]));
const EVENT_CALLBACK = koffi.pointer(koffi.proto("int32_t", ["void *", "void *"]));

function readEvent(address: bigint): SystemEvent {
  const { size, offsets } = hsa_amd_event_t;
  const event = new DataView(viewMemory(address, size).buffer);
  const agent = event.getBigUint64(offsets["memory_fault.agent"], true);
  switch (event.getUint32(offsets.event_type, true)) {
    case c.HSA_AMD_GPU_MEMORY_FAULT_EVENT:
      return {
        type: "memory fault",
        agent,
        address: event.getBigUint64(offsets["memory_fault.virtual_address"], true),
        reasons: event.getUint32(offsets["memory_fault.fault_reason_mask"], true),
      };
    case c.HSA_AMD_GPU_HW_EXCEPTION_EVENT:
      return { type: "reset", agent, cause: event.getUint32(offsets["hw_exception.reset_cause"], true) };
    default:
      return { type: "other", agent };
  }
}

serveCallbacks<undefined, FaultCallbacks, FaultMessage>((_, post) => ({
  queueError: koffi.register((status: number, _queue: bigint, tag: bigint) => {
    post({ tag, content: status });
  }, QUEUE_CALLBACK),

  systemEvent: koffi.register((event: bigint, tag: bigint) => {
    post({ tag, content: readEvent(event) });
    return c.HSA_STATUS_SUCCESS; // After anything else, the runtime aborts the process.
  }, EVENT_CALLBACK),
}));
