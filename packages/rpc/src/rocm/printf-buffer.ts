/** Reads the buffer to which OpenCL's `printf` appends, as does HIP's with `-mprintf-kind=buffered`. No wave waits for us. */

import type { Libc } from "../libc/libc.ts";
import { type OpenClFormat, openClValues, parseOpenClFormat } from "./opencl-format.ts";
import { latin1, PaddedValues, printValues } from "./printf.ts";

/** The bytes in use and the buffer's size come before the records. */
const Head = { used: 0, size: 4, bytes: 8 } as const;
/** HIP's entries are `0:0:HASH,FORMAT`. OpenCL numbers its own from 1. */
const HIP_ENTRY = /^0:0:([0-9a-f]+),(.*)$/s;
/** The first word of one of HIP's records. */
const HipRecord = { toStderr: 1, hasHash: 2, sizeShift: 2 } as const;

/** One image's buffer. Call `collect` after each kernel. */
export class PrintfBuffer {
  readonly #head: DataView;
  readonly #records: Uint8Array;
  readonly #libc: Libc;
  readonly #openCl = new Map<number, OpenClFormat>();
  readonly #hip = new Map<bigint, string>();

  /** `memory` is coherent with the device, and is set up here. `entries` are the image's `amdhsa.printf`. */
  constructor(memory: Uint8Array, entries: readonly string[], libc: Libc) {
    this.#head = new DataView(memory.fill(0).buffer, memory.byteOffset, Head.bytes);
    this.#head.setUint32(Head.size, memory.length, true);
    this.#records = memory.subarray(Head.bytes);
    this.#libc = libc;
    for (const entry of entries.map((text) => latin1(new TextEncoder().encode(text)))) {
      const [, hash, format = ""] = HIP_ENTRY.exec(entry) ?? [];
      if (hash) this.#hip.set(BigInt(`0x${hash}`), format);
      else this.#openCl.set(...parseOpenClFormat(entry));
    }
  }

  /** Prints the records and empties the buffer. Returns false if some were damaged, or may not have found room. */
  collect(): boolean {
    const used = Math.min(this.#head.getUint32(Head.used, true), this.#records.length);
    if (used === 0) return true;
    let [at, largest] = [0, 0];
    for (let size = 1; size > 0 && at + 4 <= used; at += size) {
      const rest = this.#records.subarray(at, used);
      const first = new DataView(rest.buffer, rest.byteOffset).getUint32(0, true);
      size = this.#hip.size > 0 ? this.#printHip(first, rest) : this.#printOpenCl(first, rest);
      largest = Math.max(largest, size);
    }
    this.#records.fill(0, 0, used);
    this.#head.setUint32(Head.used, 0, true);
    // A call that finds no room leaves no trace, so a buffer too full for another record is all that we can go by.
    return at === used && used + largest <= this.#records.length;
  }

  /** Returns the record's size, or 0 if it is damaged. */
  #printOpenCl(number: number, rest: Uint8Array): number {
    const format = this.#openCl.get(number);
    if (!format) return 0;
    printValues(this.#libc.output.bufferFor("stdout"), format.text, openClValues(format, rest.subarray(4)));
    return 4 + format.bytes;
  }

  #printHip(control: number, rest: Uint8Array): number {
    const size = control >>> HipRecord.sizeShift;
    const values = new PaddedValues(rest.subarray(4, size));
    const format = control & HipRecord.hasHash ? this.#hip.get(values.number()) : latin1(values.string());
    if (format === undefined) return 0;
    printValues(
      this.#libc.output.bufferFor(control & HipRecord.toStderr ? "stderr" : "stdout"),
      format,
      values,
    );
    return size;
  }
}
