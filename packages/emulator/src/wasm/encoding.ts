/** The binary format's variable-length integers and vectors. */

export function unsigned(value: number): number[] {
  if (value < 0x80) return [value];
  const bytes = [];
  let rest = value;
  for (; rest >= 0x80; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest);
  return bytes;
}

/** Appends any safe integer to `bytes`. */
export function signed(value: number, bytes: number[]): number[] {
  let rest = value;
  for (; rest < -0x40 || rest >= 0x40; rest = Math.floor(rest / 0x80)) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest & 0x7f);
  return bytes;
}

export function signedBig(value: bigint, bytes: number[]): number[] {
  let rest = value;
  for (; rest < -0x40n || rest >= 0x40n; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  bytes.push(Number(rest & 0x7fn));
  return bytes;
}

export function sized(bytes: readonly number[]): number[] {
  return unsigned(bytes.length).concat(bytes);
}

export function vector(items: readonly (readonly number[])[]): number[] {
  return unsigned(items.length).concat(...items);
}

/** A buffer that grows as it is written. */
export class ByteWriter {
  #buffer = new Uint8Array(4096);
  #length = 0;

  byte(value: number): void {
    if (this.#length === this.#buffer.length) this.#grow(1);
    this.#buffer[this.#length++] = value;
  }

  /** For a few bytes, where a loop beats a call. */
  bytes(values: readonly number[]): void {
    const start = this.#length;
    const count = values.length;
    if (start + count > this.#buffer.length) this.#grow(count);
    const buffer = this.#buffer;
    for (let i = 0; i < count; i++) buffer[start + i] = values[i] as number;
    this.#length = start + count;
  }

  append(values: Uint8Array): void {
    if (this.#length + values.length > this.#buffer.length) this.#grow(values.length);
    this.#buffer.set(values, this.#length);
    this.#length += values.length;
  }

  sized(values: Uint8Array): void {
    this.unsigned(values.length);
    this.append(values);
  }

  unsigned(value: number): void {
    if (value < 0x80) this.byte(value);
    else this.bytes(unsigned(value));
  }

  get length(): number {
    return this.#length;
  }

  written(): Uint8Array<ArrayBuffer> {
    return this.#buffer.subarray(0, this.#length);
  }

  #grow(needed: number): void {
    const larger = new Uint8Array(2 * (this.#length + needed));
    larger.set(this.#buffer);
    this.#buffer = larger;
  }
}
