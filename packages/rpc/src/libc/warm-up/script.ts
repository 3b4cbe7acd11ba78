/** The calls of a warm-up: some from each family that programs repeat many times. */

import { type Packet, type PretendDevice, packetsOf, UNCHANGED } from "./pretend-device.ts";

/** A number stands for a double, and a bigint for an integer or a pointer. */
type Argument = number | bigint | string;

/** Between them, the formats reach every conversion, with and without padding, and small and large values. */
const PRINTF_CALLS: readonly (readonly [string, ...Argument[]])[] = [
  ["%ld of %lu: %s\n", -12n, 4_000_000_000n, "a name"],
  ["%f %.2f %8.0f %-9.3f|\n", 0, 2.625, 999.5, -0.00071],
  ["%e %.15g %g %G %g\n", -Math.PI * 1e-150, Math.E * 1e40, 0.25, 1234567.8, Math.SQRT2],
  ["%+20ld %08lx %#lo %p %a %.3a\n", -(2n ** 62n), 0xbeefn, 2n ** 40n, 0x7f00_0000_1000n, 0.1, 48],
  ["A format that is long enough to take two packets, %*ld %-12s %c %.2s\n", 6n, 0n, "left", 65n, "cut"],
];
const TEXTS = ["!", "A line of ordinary length.\n", "A block of data. ".repeat(20)];
const READ_SIZES = [1, 24, 300];
const BLOCK_SIZES = [24, 100, 5000];

export class Script {
  readonly #printfs = PRINTF_CALLS.map(([format, ...args]) => printfPackets(format, args));
  readonly #texts = TEXTS.map(packetsOf);

  print(device: PretendDevice): void {
    for (const packets of this.#printfs) device.call("PRINTF_TO_STDOUT", packets);
    for (const packets of this.#texts) {
      device.call("WRITE_TO_STDOUT", packets);
      device.call("WRITE_TO_STDOUT_NEWLINE", packets);
    }
  }

  allocate(device: PretendDevice): void {
    for (const size of BLOCK_SIZES) {
      device.call("MALLOC", [Int32Array.of(size, 0)]);
      device.call("FREE", [UNCHANGED]);
    }
  }

  /** Returns the halves of a handle. */
  open(device: PretendDevice): number[] {
    device.call("OPEN_FILE", [
      ...packetsOf("file\0"),
      new Int32Array(new TextEncoder().encode("r+\0\0").buffer),
    ]);
    return device.result;
  }

  write(device: PretendDevice, file: readonly number[]): void {
    const handle = Int32Array.from(file);
    for (const packets of this.#printfs) device.call("PRINTF_TO_STREAM", [handle, ...packets]);
    for (const packets of this.#texts) device.call("WRITE_TO_STREAM", [handle, ...packets]);
  }

  read(device: PretendDevice, file: readonly number[]): void {
    for (const size of READ_SIZES) {
      device.request("READ_FROM_STREAM", Int32Array.of(size, 0, ...file));
      device.request("READ_FGETS", Int32Array.of(size + 1, 0, ...file));
    }
    device.call("UNGETC", [Int32Array.of(65, 0, ...file)]);
  }
}

/** Every argument takes 8 bytes here, which is right as long as no two `int`s come in a row. */
function printfPackets(format: string, args: readonly Argument[]): Packet[] {
  const block = new DataView(new ArrayBuffer(8 * args.length));
  for (const [index, value] of args.entries()) {
    if (typeof value === "number") block.setFloat64(8 * index, value, true);
    else block.setBigInt64(8 * index, typeof value === "string" ? 0x7f00_0000_2000n : value, true);
  }
  const strings = args.flatMap((value) => (typeof value === "string" ? packetsOf(`${value}\0`) : []));
  return [...packetsOf(`${format}\0`), ...packetsOf(new Uint8Array(block.buffer)), ...strings];
}
