import type { WaveSize } from "../isa/index.ts";
import { DWORD_RANGE, Field, Status } from "../layout.ts";
import { FLOAT_MODE_BITS, waveSizeOf } from "../variant.ts";

/** A view of one wave in the shared memory. Offsets are in bytes: a `Field`, or four times a `Slot`. */
export class Wave {
  readonly address: number;
  /** The whole of the shared memory. */
  readonly words: Uint32Array;

  constructor(words: Uint32Array, address: number) {
    this.words = words;
    this.address = address;
  }

  get(offset: number): number {
    return this.words[(this.address + offset) >>> 2] as number;
  }

  set(offset: number, value: number): void {
    this.words[(this.address + offset) >>> 2] = value;
  }

  getWide(offset: number): number {
    return this.get(offset) + this.get(offset + 4) * DWORD_RANGE;
  }

  getExact(offset: number): bigint {
    return BigInt(this.get(offset)) | (BigInt(this.get(offset + 4)) << 32n);
  }

  setWide(offset: number, value: number): void {
    this.set(offset, value % DWORD_RANGE);
    this.set(offset + 4, value / DWORD_RANGE);
  }

  get size(): WaveSize {
    return waveSizeOf(this.get(Field.isa));
  }

  /** What its code must have been translated for. */
  get variant(): number {
    return this.get(Field.isa) | (this.get(Field.mode) & FLOAT_MODE_BITS);
  }

  get pc(): number {
    return this.getWide(Field.pc);
  }

  get status(): Status {
    return this.get(Field.status) as Status;
  }

  set status(status: Status) {
    this.set(Field.status, status);
  }

  get fuel(): number {
    return this.get(Field.fuel) | 0;
  }

  set fuel(instructions: number) {
    this.set(Field.fuel, instructions);
  }

  /** Whether it stopped to wait for others, so that running it again at once would be a waste. */
  get isResting(): boolean {
    return this.status === Status.sleeping || this.status === Status.waitingForHost;
  }

  isHeldAt(hostClock: number): boolean {
    return this.status === Status.waitingForHost && ((hostClock - this.get(Field.heldUntil)) | 0) < 0;
  }

  get arrivals(): number {
    return this.get(Field.arrivals);
  }
}
