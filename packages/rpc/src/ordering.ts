/**
 * On x86, every load acquires and every store releases. `Atomics` adds a call and a full fence there, which holds
 * each reply up until all of its cache lines have been won back from the device.
 *
 * JavaScript itself promises plain accesses no order, so this also counts on V8, which keeps the accesses to typed
 * arrays in program order and does not hoist them out of loops.
 */
const plainIsOrdered = globalThis.process?.arch === "x64";

export function loadAcquire(words: Int32Array, index: number): number {
  return plainIsOrdered ? (words[index] as number) : Atomics.load(words, index);
}

export function storeRelease(words: Int32Array, index: number, value: number): void {
  if (plainIsOrdered) words[index] = value;
  else Atomics.store(words, index, value);
}
