import { type Functions, Library } from "@gpu/hsa-ffi";
import { mappingsOf } from "./memory.ts";

type Call = (...args: unknown[]) => number;

/** What makes each kind of thing, and what releases it. */
const PAIRS: readonly (readonly [kind: string, create: keyof Functions, release: keyof Functions])[] = [
  ["runtime reference", "hsa_init", "hsa_shut_down"],
  ["signal", "hsa_signal_create", "hsa_signal_destroy"],
  ["allocation", "hsa_amd_memory_pool_allocate", "hsa_amd_memory_pool_free"],
  ["executable", "hsa_executable_create_alt", "hsa_executable_destroy"],
  ["code object reader", "hsa_code_object_reader_create_from_memory", "hsa_code_object_reader_destroy"],
];

/**
 * Counts what this thread has made through `@gpu/hsa-ffi` and not released. The runtime pools
 * signals and memory, so the driver cannot tell. Locks are the opposite: a wrong unlock succeeds,
 * and only the driver knows that the pages are still pinned.
 */
export class Ledger {
  readonly #open = new Map<string, number>();
  readonly #queues = new Set<unknown>();
  #locksAtShutdown = 0;

  constructor() {
    const raw = Library.open().raw as unknown as Record<keyof Functions, Call>;
    for (const [kind, create, release] of PAIRS) {
      raw[create] = this.#counting(raw[create], kind, +1);
      raw[release] = this.#counting(raw[release], kind, -1);
    }
    raw.hsa_queue_create = onSuccess(raw.hsa_queue_create, (args) => {
      this.#queues.add((args.at(-1) as BigUint64Array)[0]);
    });
    // Inactivating is all that can be done with a queue that has faulted, so it counts as a release too.
    for (const release of ["hsa_queue_destroy", "hsa_queue_inactivate"] as const) {
      raw[release] = onSuccess(raw[release], ([queue]) => this.#queues.delete(queue));
    }
    const shutDown = raw.hsa_shut_down;
    raw.hsa_shut_down = () => {
      if (this.#open.get("runtime reference") === 1) this.#locksAtShutdown += countLocks();
      return shutDown();
    };
  }

  /** How many of each kind are outstanding. Kinds with none are left out. */
  get outstanding(): Record<string, number> {
    const counts = [
      ...this.#open,
      ["queue", this.#queues.size] as const,
      ["lock", this.#locksAtShutdown || countLocks()] as const,
    ];
    return Object.fromEntries(counts.filter(([, count]) => count !== 0));
  }

  #counting(call: Call, kind: string, change: number): Call {
    return onSuccess(call, () => this.#open.set(kind, (this.#open.get(kind) ?? 0) + change));
  }
}

function onSuccess(call: Call, note: (args: unknown[]) => void): Call {
  return (...args) => {
    const status = call(...args);
    if (status === 0) note(args);
    return status;
  };
}

const MAX_GPUS = 8;

function countLocks(): number {
  const mappings = Array.from({ length: MAX_GPUS }, (_, gpu) => mappingsOf(gpu)).flat();
  return new Set(mappings.filter(({ location }) => location === "locked").map(({ handle }) => handle)).size;
}
