/** The emulator's heap, which the program has mapped too. Everything here goes by device address. */

/** The file behind the heap, and the futexes in it. Offsets count from the heap's start. */
export interface HeapBacking {
  /** Zeroes a range and gives its pages back to the system. Returns false if it cannot. */
  discard(offset: number, size: number): boolean;
  wake(offset: number): void;
}

/** Below this, writing zeros is cheaper than a system call and the page faults that follow it. */
const WORTH_DISCARDING = 2 ** 18;

export class SharedMemory {
  readonly #bytes: Uint8Array;
  readonly #words: Uint32Array;
  readonly #longs: BigInt64Array;
  readonly #view: DataView;
  readonly #start: number;
  readonly #backing: HeapBacking;

  constructor(heap: Uint8Array, address: bigint, backing: HeapBacking) {
    const { buffer, byteOffset, length } = heap;
    this.#bytes = heap;
    this.#words = new Uint32Array(buffer, byteOffset, length / 4);
    this.#longs = new BigInt64Array(buffer, byteOffset, length / 8);
    this.#view = new DataView(buffer, byteOffset, length);
    this.#start = Number(address);
    this.#backing = backing;
  }

  holds(address: number, size: number): boolean {
    return address >= this.#start && address + size <= this.#start + this.#bytes.length;
  }

  u16(address: number): number {
    return this.#view.getUint16(address - this.#start, true);
  }

  u32(address: number): number {
    return Atomics.load(this.#words, (address - this.#start) / 4);
  }

  i64(address: number): bigint {
    return Atomics.load(this.#longs, (address - this.#start) / 8);
  }

  /** A 64-bit address or count. */
  u64(address: number): number {
    return Number(BigInt.asUintN(64, this.i64(address)));
  }

  setU32(address: number, value: number): void {
    Atomics.store(this.#words, (address - this.#start) / 4, value);
  }

  setI64(address: number, value: bigint): void {
    Atomics.store(this.#longs, (address - this.#start) / 8, value);
  }

  addU32(address: number, value: number): void {
    Atomics.add(this.#words, (address - this.#start) / 4, value);
  }

  addI64(address: number, value: bigint): void {
    Atomics.add(this.#longs, (address - this.#start) / 8, value);
  }

  write(address: number, bytes: Uint8Array): void {
    this.#bytes.set(bytes, address - this.#start);
  }

  zero(address: number, size: number): void {
    const offset = address - this.#start;
    if (!this.discard(address, size)) this.#bytes.fill(0, offset, offset + size);
  }

  /** Gives a range's pages back to the system if it is large. Returns whether it has, which leaves the range zero. */
  discard(address: number, size: number): boolean {
    return size >= WORTH_DISCARDING && this.#backing.discard(address - this.#start, size);
  }

  wakeFutex(address: number): void {
    this.#backing.wake(address - this.#start);
  }
}
