import { RpcError } from "./errors.ts";

export const SLOT_BYTES = 64;
export const SLOT_INTS = SLOT_BYTES / 4;
/** A string's first packet starts with its length, which takes two ints, and has room for this many bytes. */
export const LENGTH_INTS = 2;
export const FIRST_PACKET_BYTES = SLOT_BYTES - 4 * LENGTH_INTS;
const HEADER_BYTES = 16;
const MAILBOX_BYTES = 4;
const DOORBELL_BYTES = 64;

/** What the wire format of one LLVM release has of its own. */
export interface Protocol {
  /** `A` keeps each header beside its slots. `B` has an array of each, and `C` puts a doorbell first. */
  readonly layout: "A" | "B" | "C";
  readonly maxPorts: number;
  readonly opcodeBits: 16 | 32;
}

const layoutB: Protocol = { layout: "B", maxPorts: 4096, opcodeBits: 32 };

/** By LLVM release. */
export const protocols: Readonly<Record<18 | 19 | 20 | 21 | 22 | 23, Protocol>> = {
  18: { layout: "A", maxPorts: 512, opcodeBits: 16 },
  19: { ...layoutB, opcodeBits: 16 },
  20: layoutB,
  21: layoutB,
  22: layoutB,
  23: { layout: "C", maxPorts: 16384, opcodeBits: 32 },
};

/** What decides the layout of an RPC buffer. */
export interface Shape {
  readonly protocol: Protocol;
  readonly ports: number;
  /** Lanes in each port: the wave size of the kernel that makes the calls. */
  readonly lanes: number;
}

/** Byte offsets of the parts of a buffer. */
export interface BufferMap {
  readonly serverMailboxes: number;
  readonly clientMailboxes: number;
  readonly size: number;
  header(port: number): number;
  slots(port: number): number;
}

export function mapBuffer({ protocol, ports, lanes }: Shape): BufferMap {
  checkRange("ports", ports, protocol.maxPorts);
  checkRange("lanes", lanes, 64);
  const serverMailboxes = protocol.layout === "C" ? DOORBELL_BYTES : 0;
  const clientMailboxes = serverMailboxes + ports * MAILBOX_BYTES;
  const mailboxesEnd = clientMailboxes + ports * MAILBOX_BYTES;

  if (protocol.layout === "A") {
    const first = Math.ceil(mailboxesEnd / SLOT_BYTES) * SLOT_BYTES;
    const header = (port: number) => first + port * (lanes + 1) * SLOT_BYTES;
    const slots = (port: number) => header(port) + HEADER_BYTES;
    return { serverMailboxes, clientMailboxes, header, slots, size: header(ports) };
  }
  const header = (port: number) => mailboxesEnd + port * HEADER_BYTES;
  const slots = (port: number) => header(ports) + port * lanes * SLOT_BYTES;
  return { serverMailboxes, clientMailboxes, header, slots, size: slots(ports) };
}

/** The bytes that a buffer of this shape takes. */
export function bufferSize(shape: Shape): number {
  return mapBuffer(shape).size;
}

/** The bytes of a buffer that the device writes to hand a port over. */
export function clientMailboxes(shape: Shape): { offset: number; size: number } {
  return { offset: mapBuffer(shape).clientMailboxes, size: shape.ports * MAILBOX_BYTES };
}

/** The buffer as 32-bit words, once it is known to hold `map`. */
export function wordsOf(buffer: Uint8Array, map: BufferMap): Int32Array {
  if (buffer.length < map.size) {
    throw new RpcError("BAD_BUFFER", `the RPC buffer has ${buffer.length} bytes, but needs ${map.size}`);
  }
  if (buffer.byteOffset % 4 !== 0) {
    throw new RpcError(
      "BAD_BUFFER",
      "the RPC buffer must start at a multiple of 4: its mailboxes are atomic",
    );
  }
  return new Int32Array(buffer.buffer, buffer.byteOffset, map.size / 4);
}

/** The device's client struct for a buffer at device address `base`, with every port unlocked. */
export function encodeClient(shape: Shape, base: bigint): Uint8Array {
  const { layout, maxPorts } = shape.protocol;
  const map = mapBuffer(shape);
  const offsets = [map.serverMailboxes, map.clientMailboxes, map.header(0)];
  if (layout !== "A") offsets.push(map.slots(0));
  // The doorbell stays zeroed, which tells the client that the server polls.
  if (layout === "C") offsets.unshift(0);

  const lockBytes = maxPorts / 8;
  const struct = new BigUint64Array(1 + offsets.length + lockBytes / 8);
  struct.set([BigInt(shape.ports), ...offsets.map((offset) => base + BigInt(offset))]);
  return new Uint8Array(struct.buffer);
}

function checkRange(what: string, count: number, most: number): void {
  if (!Number.isInteger(count) || count < 1 || count > most) {
    throw new RpcError("BAD_BUFFER", `an RPC buffer has 1 to ${most} ${what}, not ${count}`);
  }
}
