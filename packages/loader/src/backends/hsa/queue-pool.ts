/**
 * Lends a GPU's queues, and puts off destroying them.
 *
 * ROCr lists every queue that it makes, and never takes a destroyed one off the list. When the driver refuses it device
 * memory, it walks that list to reclaim each queue's scratch. So a queue that has been destroyed makes it use freed
 * memory, and on an MI300 a queue whose kernel is waiting for us makes it spin for ever.
 */
import type { Queue } from "@gpu/hsa-ffi";

/** A stopped queue costs a few pages and slows ROCr's event thread, so any beyond this many are destroyed after all. */
const MAX_STOPPED = 64;

export class QueuePool {
  /** ROCr's lists last as long as any device is open, so all devices share one pool for each GPU, by its handle. */
  static readonly #pools = new Map<bigint, QueuePool>();
  static #users = 0;
  static #sawFault = false;

  readonly #idle: Queue[] = [];
  readonly #stopped: Queue[] = [];
  readonly #lent = new Set<Queue>();
  #hasDestroyed = false;

  static acquire(gpu: bigint): QueuePool {
    const pool = QueuePool.#pools.get(gpu) ?? new QueuePool();
    QueuePool.#pools.set(gpu, pool);
    QueuePool.#users++;
    return pool;
  }

  /** Undoes one `acquire`. After a memory fault any queue may be one that ROCr cannot destroy. */
  static release(sawFault: boolean): void {
    QueuePool.#sawFault ||= sawFault;
    if (--QueuePool.#users > 0) return;
    const queues = [...QueuePool.#pools.values()].flatMap((pool) => [...pool.#idle, ...pool.#stopped]);
    const mayDestroy = !QueuePool.#sawFault;
    QueuePool.#pools.clear();
    QueuePool.#sawFault = false;
    for (const queue of queues) {
      if (mayDestroy) queue[Symbol.dispose]();
      else queue.abandon();
    }
  }

  /** Whether ROCr would come back from reclaiming scratch. */
  get mayReclaimScratch(): boolean {
    return this.#lent.size === 0 && !this.#hasDestroyed;
  }

  /** The borrower ends the loan with `giveBack`, `stop` or `abandon`. */
  borrow(create: () => Queue): Queue {
    const queue = this.#idle.pop() ?? create();
    this.#lent.add(queue);
    return queue;
  }

  /** Takes back a queue whose packets have all finished. */
  giveBack(queue: Queue): void {
    this.#lent.delete(queue);
    this.#idle.push(queue);
  }

  /** Stops the queue's waves. It can run nothing afterwards. */
  stop(queue: Queue): void {
    this.#lent.delete(queue);
    this.#retire(queue);
  }

  /** Stops a queue whose waves caused a memory fault. */
  abandon(queue: Queue): void {
    this.#lent.delete(queue);
    queue.abandon();
  }

  /** Frees the scratch memory that idle queues hold, which can be gigabytes. */
  stopIdle(): void {
    for (const queue of this.#idle.splice(0)) this.#retire(queue);
  }

  #retire(queue: Queue): void {
    if (queue.stop() && this.#stopped.length < MAX_STOPPED) {
      this.#stopped.push(queue);
    } else {
      this.#hasDestroyed = true;
      queue[Symbol.dispose]();
    }
  }
}
