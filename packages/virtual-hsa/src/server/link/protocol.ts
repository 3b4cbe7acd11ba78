/** What the library and its server say to each other. `share/hsa/protocol.h` has the same, and explains it. */

/** The descriptors that the server is started with. */
export const Descriptor = {
  stderr: 2,
  memory: 3,
  calls: 4,
  orders: 5,
  doorbell: 6,
  programMemory: 7,
} as const;

export const SHARED_BASE = 2 ** 40;
export const SHARED_SIZE = 2 ** 32;
export const LOCKED_OFFSET = 2 ** 47;

export const CallHeader = { name: 0, arguments: 64, inputSize: 120, bytes: 128 } as const;

export const OrderType = { end: 0, queueError: 1, memoryFault: 2, exchange: 3 } as const;
export const Order = { type: 0, exitStatus: 4, details: 8, bytes: 40 } as const;

export const Bucket = { mailbox: 0, epoch: 8, sleepers: 12, bytes: 64 } as const;
export const SIGNAL_BUCKETS = 32;

export const ServerState = { awake: 0, idle: 1, blocked: 2 } as const;
export type ServerState = (typeof ServerState)[keyof typeof ServerState];

export const Control = {
  serverState: 0,
  changes: 4,
  hearsCopies: 8,
  checksLeaks: 12,
  any: Bucket.bytes,
  buckets: 2 * Bucket.bytes,
  bytes: (2 + SIGNAL_BUCKETS) * Bucket.bytes,
} as const;
