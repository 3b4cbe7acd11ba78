import { mapBuffer, type Shape, SLOT_BYTES, wordsOf } from "../../layout.ts";
import { type LibcCall, libcOpcode } from "../../opcodes.ts";
import type { Server } from "../../server.ts";

/** What a lane writes to its slot for one turn. */
export type Packet = Int32Array;

/** Passes back what the server left in the slot. */
export const UNCHANGED: Packet = new Int32Array(0);

/** Most ports have one active lane, which is cheap to play, and one in this many has a whole wave. */
const WIDE_PORT_SPACING = 32;

/** Makes a call on every port of a server at once, far faster than a `Client` could. */
export class PretendDevice {
  readonly #ints: Int32Array;
  readonly #shape: Shape;
  readonly #server: Server;
  readonly #ports: { mailbox: number; header: number; slots: number; lanes: number }[];

  constructor(buffer: Uint8Array, shape: Shape, server: Server) {
    const map = mapBuffer(shape);
    this.#ints = wordsOf(buffer, map);
    this.#shape = shape;
    this.#server = server;
    this.#ports = Array.from({ length: shape.ports }, (_, port) => ({
      mailbox: map.clientMailboxes / 4 + port,
      header: map.header(port) / 4,
      slots: map.slots(port) / 4,
      lanes: port % WIDE_PORT_SPACING === WIDE_PORT_SPACING - 1 ? Math.min(shape.lanes, 32) : 1,
    }));
  }

  /** Sends each of `packets` in turn. */
  call(call: LibcCall, packets: readonly Packet[]): void {
    this.callEach(call, [packets]);
  }

  /** Gives the ports different packets. Every variant has the same number of them. */
  callEach(call: LibcCall, variants: readonly (readonly Packet[])[]): void {
    const opcode = libcOpcode(this.#shape.protocol, call);
    for (const turn of variants[0]?.keys() ?? []) this.#send(opcode, variants, turn);
  }

  /** Makes a call whose answer takes any number of turns. */
  request(call: LibcCall, packet: Packet): void {
    this.call(call, [packet]);
    while (this.#server.pending().length > 0) this.call(call, [UNCHANGED]);
  }

  /** The halves of the first word that the first lane got back. */
  get result(): number[] {
    const first = this.#ports[0]?.slots ?? 0;
    return [...this.#ints.subarray(first, first + 2)];
  }

  #send(opcode: number, variants: readonly (readonly Packet[])[], turn: number): void {
    const ints = this.#ints;
    let variant = 0;
    for (const { mailbox, header, slots, lanes } of this.#ports) {
      const packet = variants[variant++ % variants.length]?.[turn] ?? UNCHANGED;
      ints[header] = 2 ** lanes - 1;
      ints[header + 2] = opcode;
      for (let lane = 0; lane < lanes; lane++) ints.set(packet, slots + (lane * SLOT_BYTES) / 4);
      ints[mailbox] = (ints[mailbox] as number) ^ 1;
    }
    this.#server.pollUntilBusy(1);
  }
}

/** A byte string as the device sends it: its length, and then its bytes. */
export function packetsOf(contents: string | Uint8Array): Packet[] {
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  const count = Math.ceil((8 + bytes.length) / SLOT_BYTES);
  const frame = new Uint8Array(count * SLOT_BYTES);
  new Int32Array(frame.buffer)[0] = bytes.length;
  frame.set(bytes, 8);
  return Array.from(
    { length: count },
    (_, index) => new Int32Array(frame.buffer, index * SLOT_BYTES, SLOT_BYTES / 4),
  );
}
