/** The calls of a warm-up: some from each family that programs repeat many times. */

import { type Packet, type PretendDevice, packetsOf, UNCHANGED } from "./pretend-device.ts";

/** A number stands for a double, and a bigint for an integer or a pointer. */
type Argument = number | bigint | string;

/** Between them, the formats reach every conversion, with and without padding. */
const FORMATS: readonly (readonly [string, (whole: bigint, real: number) => Argument[]])[] = [
  ["%ld of %lu: %s\n", (whole) => [whole, whole, "a name"]],
  ["%f %12.3f %.12f %-5.0f|\n", (_, real) => [real, real, real, real]],
  ["%e %.17g %g %#G\n", (_, real) => [real, real, real, real]],
  ["%+20ld %08lx %#lo %#X %p %a %.3a\n", (whole, real) => [whole, whole, whole, whole, whole, real, real]],
  [
    "A format that is long enough to take two packets, %*ld %-12s %c %.2s %hd %lu\n",
    (whole) => [6n, whole, "left", 65n, "cut", whole, whole],
  ],
];
/** A branch that the compiled code has not seen sends it back to the compiler, so the values are of every kind. */
const WHOLES = [-12n, 0n, 7n, 65536n, 4_000_000_000n, 10n ** 15n, -(2n ** 63n), 0x7654_3210_fedc_ba98n];
const REALS = [
  ...[0, 1, 2.5, -0.125, 0.1, 1234567.8, 9.9999999999999, 0.00071, 1e22, 1 / 3],
  ...[-Math.PI * 1e-150, Math.E * 1e40, 1.5e300, Number.MIN_VALUE, Number.NaN, Number.POSITIVE_INFINITY],
];
const TEXTS = ["!", "A word\n", "A line of ordinary length.\n", "A block of data. ".repeat(20)];
const READ_SIZES = [1, 8, 24, 50, 300];
const LINE_BUFFER_BYTES = 256;
const STDIN_TAG = 1;
const BLOCK_SIZES = [8, 24, 100, 256, 1000, 5000];

/** Each method yields between calls, so that its caller can stop there. */
export class Script {
  readonly #printfs = FORMATS.map(([format, argumentsOf]) =>
    REALS.map((real, i) => printfPackets(format, argumentsOf(WHOLES[i % WHOLES.length] as bigint, real))),
  );
  readonly #texts = TEXTS.map(packetsOf);

  *print(device: PretendDevice): Generator<void> {
    for (const variants of this.#printfs) yield device.callEach("PRINTF_TO_STDOUT", variants);
    for (const packets of this.#texts) {
      device.call("WRITE_TO_STDOUT", packets);
      yield device.call("WRITE_TO_STDOUT_NEWLINE", packets);
    }
  }

  *allocate(device: PretendDevice): Generator<void> {
    for (const size of BLOCK_SIZES) {
      device.call("MALLOC", [Int32Array.of(size, 0)]);
      yield device.call("FREE", [UNCHANGED]);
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

  *write(device: PretendDevice, file: readonly number[]): Generator<void> {
    const handle = Int32Array.from(file);
    for (const variants of this.#printfs) {
      device.call("PRINTF_TO_STREAM", [handle]);
      yield device.callEach("PRINTF_TO_STREAM", variants);
    }
    for (const packets of this.#texts) yield device.call("WRITE_TO_STREAM", [handle, ...packets]);
  }

  *read(device: PretendDevice, file: readonly number[]): Generator<void> {
    for (const size of READ_SIZES) {
      device.request("READ_FROM_STREAM", Int32Array.of(size, 0, ...file));
      yield device.request("READ_FGETS", Int32Array.of(size + 1, 0, STDIN_TAG, 0));
      yield device.request("READ_FGETS", Int32Array.of(LINE_BUFFER_BYTES, 0, ...file));
    }
    device.call("UNGETC", [Int32Array.of(65, 0, ...file)]);
  }
}

/** Every argument takes 8 bytes here, which is right as long as one of that size follows each `int`. */
function printfPackets(format: string, args: readonly Argument[]): Packet[] {
  const block = new DataView(new ArrayBuffer(8 * args.length));
  for (const [index, value] of args.entries()) {
    if (typeof value === "number") block.setFloat64(8 * index, value, true);
    else block.setBigInt64(8 * index, typeof value === "string" ? 0x7f00_0000_2000n : value, true);
  }
  const strings = args.flatMap((value) => (typeof value === "string" ? packetsOf(`${value}\0`) : []));
  return [...packetsOf(`${format}\0`), ...packetsOf(new Uint8Array(block.buffer)), ...strings];
}
