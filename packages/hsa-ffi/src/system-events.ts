/**
 * Hears the runtime's system events without running any JavaScript.
 *
 * A handler cannot be removed, and the runtime can outlive the Worker that added it. A JavaScript callback would then
 * be gone, and the next memory fault would abort the process. So the handlers are two functions of the C library that
 * happen to do what one must: copy from the first argument to the second, and return 0.
 */
import * as c from "./generated/constants.ts";
import { hsa_amd_event_t } from "./generated/layouts.ts";
import { libc } from "./libc.ts";
import type { Library } from "./library.ts";
import { viewMemory } from "./native.ts";

/** A fault of a whole GPU. `agent` is that GPU's handle. */
export type SystemEvent =
  /** `address` is the page's. `reasons` holds `HSA_AMD_MEMORY_FAULT_*` bits. */
  | {
      readonly type: "memory fault";
      readonly agent: bigint;
      readonly address: bigint;
      readonly reasons: number;
    }
  /** `cause` is an `HSA_AMD_HW_EXCEPTION_CAUSE_*`. */
  | { readonly type: "reset"; readonly agent: bigint; readonly cause: number }
  | { readonly type: "other"; readonly agent: bigint };

/**
 * Each function reads one field of a `posix_spawnattr_t`, which lies where a field of an event does. The runtime calls
 * them in this order, so the details are in place before the type announces them.
 */
const HANDLERS = [
  { symbol: "posix_spawnattr_getsigdefault", offset: 8, size: 128 },
  { symbol: "posix_spawnattr_getflags", offset: 0, size: 2 },
];
const COPY_SIZE = Math.max(...HANDLERS.map(({ offset, size }) => offset + size));
const NO_EVENT = 0xffff;

export class SystemEvents {
  readonly #events: SystemEvent[] = [];
  readonly #type: Uint16Array;
  readonly #fields: DataView;

  constructor(library: Library) {
    // The copy is never freed, since there is no telling when the runtime has done with it.
    const copy: bigint = libc().malloc(COPY_SIZE);
    const { buffer } = viewMemory(copy, COPY_SIZE);
    this.#type = new Uint16Array(buffer, hsa_amd_event_t.offsets.event_type, 1).fill(NO_EVENT);
    this.#fields = new DataView(buffer);
    for (const { symbol, offset } of HANDLERS) {
      library.checked.hsa_amd_register_system_event_handler(
        libc().dlsym(null, symbol),
        copy + BigInt(offset),
      );
    }
  }

  /** Lists the events so far. Of two that come between two looks, only the later is seen. */
  get all(): readonly SystemEvent[] {
    if (Atomics.load(this.#type, 0) !== NO_EVENT) {
      this.#events.push(decode(Atomics.exchange(this.#type, 0, NO_EVENT), this.#fields));
    }
    return this.#events;
  }
}

function decode(type: number, fields: DataView): SystemEvent {
  const { offsets } = hsa_amd_event_t;
  const agent = fields.getBigUint64(offsets["memory_fault.agent"], true);
  switch (type) {
    case c.HSA_AMD_GPU_MEMORY_FAULT_EVENT:
      return {
        type: "memory fault",
        agent,
        address: fields.getBigUint64(offsets["memory_fault.virtual_address"], true),
        reasons: fields.getUint32(offsets["memory_fault.fault_reason_mask"], true),
      };
    case c.HSA_AMD_GPU_HW_EXCEPTION_EVENT:
      return { type: "reset", agent, cause: fields.getUint32(offsets["hw_exception.reset_cause"], true) };
    default:
      return { type: "other", agent };
  }
}
