import { corrupt, type Place } from "../error.ts";
import type { Reader, Source } from "../reader.ts";

/**
 * Yields what the stream at the start of `input` expands to, piece by piece, and returns how many bytes of
 * `input` the stream took. `size` is what the container promises, which the caller checks.
 */
export type Codec = (input: Reader, size: number) => Generator<Uint8Array, number>;

/**
 * What a compressed stream expands to. It can be read only forwards: no read may start before the last one did.
 * That lets it forget what has been passed, so a large bundle costs no more memory than its largest image.
 */
export class Expansion implements Source {
  readonly size: number;
  readonly #place: Place;
  readonly #stream: Generator<Uint8Array, number>;
  /** Consecutive pieces, which hold the bytes from `#start` to `#end`. */
  #pieces: Uint8Array[] = [];
  #start = 0;
  #end = 0;
  #inputBytes: number | undefined;

  constructor(codec: Codec, input: Reader, size: number) {
    this.size = size;
    this.#place = input.place(0, "compressed data");
    this.#stream = codec(input, size);
  }

  read(offset: number, length: number): Uint8Array {
    if (offset < this.#start) throw corrupt({ offset, field: "entry" }, "overlaps what comes before it");
    this.#forget(offset);
    while (this.#end < offset + length) {
      this.#expand();
      this.#forget(offset);
    }

    const skip = offset - this.#start;
    const [first] = this.#pieces;
    if (first && skip + length <= first.length) return first.subarray(skip, skip + length);
    const joined = new Uint8Array(this.#end - this.#start);
    let at = 0;
    for (const piece of this.#pieces) {
      joined.set(piece, at);
      at += piece.length;
    }
    this.#pieces = [joined];
    return joined.subarray(skip, skip + length);
  }

  /** Runs the stream to its end, which checks it, and returns how many bytes of the input it took. */
  finish(): number {
    while (this.#inputBytes === undefined) {
      this.#expand();
      this.#forget(this.#end);
    }
    return this.#inputBytes;
  }

  #expand(): void {
    const step = this.#stream.next();
    if (step.done) {
      this.#inputBytes = step.value;
    } else {
      this.#pieces.push(step.value);
      this.#end += step.value.length;
    }
    if (step.done ? this.#end !== this.size : this.#end > this.size) {
      throw corrupt(this.#place, `does not expand to the stated ${this.size} bytes`);
    }
  }

  #forget(offset: number): void {
    for (let [piece] = this.#pieces; piece; [piece] = this.#pieces) {
      if (this.#start + piece.length > offset) return;
      this.#start += piece.length;
      this.#pieces.shift();
    }
  }
}
