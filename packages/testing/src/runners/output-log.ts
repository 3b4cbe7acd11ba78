const KEPT_BYTES = 64 * 1024;

/** Keeps the start and the end of a test's output, however much there is. */
export class OutputLog {
  #head = Buffer.alloc(0);
  #tail = Buffer.alloc(0);
  #total = 0;

  readonly append = (bytes: Uint8Array): void => {
    const room = KEPT_BYTES - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, bytes.subarray(0, room)]);
    if (bytes.length > room)
      this.#tail = Buffer.concat([this.#tail, bytes.subarray(room)]).subarray(-KEPT_BYTES);
    this.#total += bytes.length;
  };

  toString(): string {
    const missing = this.#total - this.#head.length - this.#tail.length;
    const gap = Buffer.from(missing > 0 ? `\n[${missing} bytes left out]\n` : "");
    return Buffer.concat([this.#head, gap, this.#tail]).toString();
  }
}
