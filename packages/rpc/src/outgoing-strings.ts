import { ByteBuffer } from "./byte-buffer.ts";

/** The strings of one reply, in the order of the active lanes. Their first packets go straight to the slots. */
export class OutgoingStrings {
  /** What follows the first packet of each string, back to back. */
  readonly rest = new ByteBuffer(0);
  /** Where each string's part of `rest` starts. */
  readonly starts = new Int32Array(64);
  readonly lengths = new Int32Array(64);
  count = 0;
  longest = 0;

  get capacity(): number {
    return this.rest.capacity;
  }

  clear(): void {
    this.rest.clear();
    this.count = 0;
    this.longest = 0;
  }
}
