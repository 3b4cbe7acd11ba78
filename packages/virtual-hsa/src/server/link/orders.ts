/** What the server asks of the library. */

import { Descriptor, Order, OrderType } from "./protocol.ts";
import { receive, send } from "./stream.ts";
import { u32, u64 } from "./values.ts";

/** Any of the server's threads may give orders, each through one of these. */
export class Orders {
  /** It is held while an order is under way, so that each thread gets its own answer. */
  readonly lock: Int32Array;

  constructor(lock: Int32Array = new Int32Array(new SharedArrayBuffer(4))) {
    this.lock = lock;
  }

  end(exitStatus: number): void {
    this.#give(OrderType.end, exitStatus, u64());
  }

  /** Has the queue's callback called. The process ends with `exitStatus` unless there is one, and it returns. */
  reportQueueError(exitStatus: number, callback: bigint, data: bigint, queue: number, status: number): void {
    this.#give(OrderType.queueError, exitStatus, u64(callback, data, queue, status));
  }

  /** Has the system's event handlers called. The process ends with `exitStatus` unless one deals with the event. */
  reportMemoryFault(exitStatus: number, event: Uint8Array): void {
    this.#give(OrderType.memoryFault, exitStatus, event);
  }

  /** Has a compare-and-exchange made in the program's memory. Returns what was there, unless it cannot be written. */
  exchange(address: number, bytes: 4 | 8, expected: bigint, desired: bigint): bigint | undefined {
    const result = new BigUint64Array(2);
    this.#give(OrderType.exchange, 0, u64(address, bytes, expected, desired), new Uint8Array(result.buffer));
    const [isDone, found] = result;
    return isDone ? found : undefined;
  }

  #give(type: number, exitStatus: number, details: Uint8Array, answer?: Uint8Array): void {
    const order = new Uint8Array(Order.bytes);
    order.set(u32(type), Order.type);
    order.set(u32(exitStatus), Order.exitStatus);
    order.set(details, Order.details);

    while (Atomics.exchange(this.lock, 0, 1) !== 0) Atomics.wait(this.lock, 0, 1);
    try {
      if (send(Descriptor.orders, order) && answer) receive(Descriptor.orders, answer);
    } finally {
      Atomics.store(this.lock, 0, 0);
      Atomics.notify(this.lock, 0, 1);
    }
  }
}
