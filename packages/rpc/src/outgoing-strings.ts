import type { ByteBuffer } from "./byte-buffer.ts";
import { checkLength } from "./errors.ts";

/** The strings of one reply, back to back, in the order of the active lanes. */
export class OutgoingStrings {
  /** The caller appends each string here, and then calls `endString`. */
  readonly buffer: ByteBuffer;
  /** Where each string starts, and then where the last one ends. */
  readonly bounds: number[];
  count = 0;
  longest = 0;

  constructor(buffer: ByteBuffer, lanes: number) {
    this.buffer = buffer;
    this.bounds = new Array<number>(lanes + 1);
    this.bounds[0] = 0;
  }

  endString(): void {
    checkLength(this.buffer.length);
    this.bounds[this.count + 1] = this.buffer.length;
    this.longest = Math.max(this.longest, this.length(this.count++));
  }

  length(index: number): number {
    return (this.bounds[index + 1] as number) - (this.bounds[index] as number);
  }
}
