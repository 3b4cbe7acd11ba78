import { mapBuffer, type Shape, SLOT_BYTES, wordsOf } from "../layout.ts";
import { type LibcCall, libcOpcode } from "../opcodes.ts";
import type { Server } from "../server.ts";

/** What a lane writes to its slot for one turn. An empty packet passes back what the server left there. */
type Packet = Int32Array;

const STDIN_TAG = 1;
const NOTHING = new Int32Array(0);

/**
 * Plays the common calls against a server, far faster than a `Client` could, so that the JIT has compiled them
 * before a device makes the first. The server must have a `Libc` of its own, with a heap.
 */
export class Rehearsal {
  readonly #ints: Int32Array;
  readonly #shape: Shape;
  readonly #server: Server;
  readonly #ports: { mailbox: number; header: number; slots: number }[];
  readonly #script = script();

  constructor(buffer: Uint8Array, shape: Shape, server: Server) {
    const map = mapBuffer(shape);
    this.#ints = wordsOf(buffer, map);
    this.#shape = shape;
    this.#server = server;
    this.#ports = Array.from({ length: shape.ports }, (_, port) => ({
      mailbox: map.clientMailboxes / 4 + port,
      header: map.header(port) / 4,
      slots: map.slots(port) / 4,
    }));
  }

  /** Makes each call once on every port. */
  play(): void {
    for (const [call, ...packets] of this.#script) {
      for (const packet of packets) {
        this.#send(libcOpcode(this.#shape.protocol, call), packet);
        this.#server.pollUntilBusy(1);
      }
    }
  }

  /** Most ports have one active lane, which is cheap, and a few have many. */
  #send(opcode: number, packet: Packet): void {
    const ints = this.#ints;
    this.#ports.forEach(({ mailbox, header, slots }, port) => {
      const lanes = port % 32 === 0 ? Math.min(this.#shape.lanes, 32) : 1;
      ints[header] = 2 ** lanes - 1;
      ints[header + 2] = opcode;
      for (let lane = 0; lane < lanes; lane++) ints.set(packet, slots + (lane * SLOT_BYTES) / 4);
      ints[mailbox] = (ints[mailbox] as number) ^ 1;
    });
  }
}

function script(): [LibcCall, ...Packet[]][] {
  const text = (value: string) => packetsOf(new TextEncoder().encode(value));
  const printf = (format: string, whole: number, fraction: number): [LibcCall, ...Packet[]] => {
    const [low = 0, high = 0] = new Int32Array(Float64Array.of(fraction).buffer);
    const args = Int32Array.of(whole, whole >>> 1, low, high, 0x1000, 0x7f00);
    return [
      "PRINTF_TO_STDOUT",
      ...text(`${format}\0`),
      ...packetsOf(new Uint8Array(args.buffer)),
      ...text("a string\0"),
    ];
  };
  return [
    printf("[%d] and %u make %.2f: %s\n", 1234, 5.678),
    printf("%i,%u,%f,%s\n", 0, 0),
    ["WRITE_TO_STDOUT", ...text("x".repeat(200))],
    ["FEOF", Int32Array.of(STDIN_TAG, 0)],
    ...[24, 100, 5000].flatMap((size): [LibcCall, Packet][] => [
      ["MALLOC", Int32Array.of(size, 0)],
      ["FREE", NOTHING],
    ]),
  ];
}

/** A byte string, framed. */
function packetsOf(bytes: Uint8Array): Packet[] {
  const count = Math.ceil((8 + bytes.length) / SLOT_BYTES);
  const frame = new Uint8Array(count * SLOT_BYTES);
  new Int32Array(frame.buffer)[0] = bytes.length;
  frame.set(bytes, 8);
  return Array.from(
    { length: count },
    (_, index) => new Int32Array(frame.buffer, index * SLOT_BYTES, SLOT_BYTES / 4),
  );
}
