import { type BufferMap, mapBuffer, type Shape, SLOT_BYTES, wordsOf } from "./layout.ts";

/** The shape of the buffer that a client uses, and how it waits. */
export interface ClientOptions extends Shape {
  /** Called while the client waits for the server. By default it gives the event loop a turn. */
  readonly idle?: () => void | Promise<void>;
}

/** Reads or fills one lane's 64 bytes. `index` counts the active lanes. */
export type SlotVisitor = (slot: DataView, index: number) => void;

/** The device's side of the protocol, for tests and tools. One client plays any number of waves. */
export class Client {
  readonly #ints: Int32Array;
  readonly #map: BufferMap;
  readonly #options: ClientOptions;
  readonly #locked = new Set<number>();

  constructor(buffer: Uint8Array, options: ClientOptions) {
    this.#map = mapBuffer(options);
    this.#ints = wordsOf(buffer, this.#map);
    this.#options = options;
  }

  /** Waits for a free port, and starts a call from the given lanes, in ascending order. */
  async open(opcode: number, lanes: readonly number[] = [0]): Promise<ClientPort> {
    for (let index = 0; ; index = (index + 1) % this.#options.ports) {
      if (!this.#locked.has(index) && this.#owns(index)) return this.#lock(index, opcode, lanes);
      if (index === this.#options.ports - 1) await this.#idle();
    }
  }

  #lock(index: number, opcode: number, lanes: readonly number[]): ClientPort {
    const view = (offset: number) =>
      new DataView(this.#ints.buffer, this.#ints.byteOffset + offset, SLOT_BYTES);
    const mask = lanes.reduce((bits, lane) => bits | (1n << BigInt(lane)), 0n);
    const header = view(this.#map.header(index));
    header.setBigUint64(0, mask, true);
    if (this.#options.protocol.opcodeBits === 16) header.setUint16(8, opcode, true);
    else header.setUint32(8, opcode, true);

    this.#locked.add(index);
    return new ClientPort({
      slots: lanes.map((lane) => view(this.#map.slots(index) + lane * SLOT_BYTES)),
      acquire: async () => {
        while (!this.#owns(index)) await this.#idle();
      },
      release: () => Atomics.xor(this.#ints, this.#map.clientMailboxes / 4 + index, 1),
      unlock: () => this.#locked.delete(index),
    });
  }

  #owns(index: number): boolean {
    const mailbox = (offset: number) => Atomics.load(this.#ints, offset / 4 + index);
    return mailbox(this.#map.serverMailboxes) === mailbox(this.#map.clientMailboxes);
  }

  #idle(): void | Promise<void> {
    return this.#options.idle ? this.#options.idle() : new Promise((resolve) => setTimeout(resolve));
  }
}

interface Channel {
  readonly slots: readonly DataView[];
  acquire(): Promise<void>;
  release(): void;
  unlock(): void;
}

/** One call in progress. It starts with a send. */
export class ClientPort {
  readonly #channel: Channel;
  #justReceived = false;

  /** @internal */
  constructor(channel: Channel) {
    this.#channel = channel;
  }

  /** Waits for the port's turn, lets `fill` write each lane's slot, and hands the port to the server. */
  async send(fill: SlotVisitor = () => {}): Promise<void> {
    await this.#channel.acquire();
    this.#channel.slots.forEach(fill);
    this.#channel.release();
    this.#justReceived = false;
  }

  /** Returns what `read` makes of each lane's slot. */
  async receive<T>(read: (slot: DataView, index: number) => T): Promise<T[]> {
    if (this.#justReceived) this.#channel.release();
    await this.#channel.acquire();
    this.#justReceived = true;
    return this.#channel.slots.map(read);
  }

  /** Sends one string from each active lane. */
  async sendStrings(strings: readonly Uint8Array[]): Promise<void> {
    const framed = strings.map((string) => {
      const frame = new Uint8Array(8 + string.length);
      new DataView(frame.buffer).setBigUint64(0, BigInt(string.length), true);
      frame.set(string, 8);
      return frame;
    });
    for (let done = 0; framed.some((frame) => done < frame.length); done += SLOT_BYTES) {
      await this.send((slot, i) => bytesOf(slot).set(framed[i]?.subarray(done, done + SLOT_BYTES) ?? []));
    }
  }

  /** Receives one string for each active lane. */
  async receiveStrings(): Promise<Uint8Array[]> {
    const framed = await this.receive((slot) => {
      const frame = new Uint8Array(8 + Number(slot.getBigUint64(0, true)));
      frame.set(bytesOf(slot).subarray(0, frame.length));
      return frame;
    });
    for (let done = SLOT_BYTES; framed.some((frame) => done < frame.length); done += SLOT_BYTES) {
      await this.receive((slot, i) => {
        const rest = framed[i]?.subarray(done);
        rest?.set(bytesOf(slot).subarray(0, rest.length));
      });
    }
    return framed.map((frame) => frame.subarray(8));
  }

  /** Ends the call, and lets another wave take the port. */
  close(): void {
    this.#channel.unlock();
  }
}

function bytesOf(slot: DataView): Uint8Array {
  return new Uint8Array(slot.buffer, slot.byteOffset, SLOT_BYTES);
}
