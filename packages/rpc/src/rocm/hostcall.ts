/**
 * Serves ROCm's hostcall buffer, through which HIP's `printf`, `assert` and `malloc` reach the host. A wave takes a
 * packet from the free stack, fills in a slot for each lane, pushes it on the ready stack, and spins until we clear its flag.
 */

import { ByteBuffer } from "../byte-buffer.ts";
import { checkLength, hex, RpcError } from "../errors.ts";
import type { Heap } from "../libc/host.ts";
import type { Libc } from "../libc/libc.ts";
import { latin1, PaddedValues, printValues } from "./printf.ts";

/** The buffer starts with these words. Its doorbell is a signal that nobody waits on, since we poll. */
const Control = { headers: 0, payloads: 1, doorbell: 2, freeStack: 3, readyStack: 4, indexMask: 5 } as const;
const DOORBELL_WORD = 8;
const HEADERS_WORD = 16;
/** The last word of a packet's header has the service in its low half, and the ready flag in its high half. */
const Header = { next: 0, lanes: 1, service: 2, words: 3 } as const;
const SLOT_WORDS = 8;
const PAYLOAD_WORDS = 64 * SLOT_WORDS;

const Service = { printf: 2n, deviceMemory: 3n } as const;
const UNSERVED = new Map([
  [1n, "a call of a host function (__ockl_call_host_function)"],
  [4n, "a report from AddressSanitizer"],
]);

/** A message comes in pieces. The first word of each has these flags, a length in words, and the message's number. */
const Piece = { isFirst: 1n, isLast: 2n, lengthShift: 5n, lengthMask: 7n, numberShift: 8n } as const;
const TO_STDERR = 1n;
/** The device's allocator finds a slab by rounding a pointer down to this. */
const SLAB_ALIGNMENT = 2 * 1024 * 1024;

/** What a {@link HostcallServer} needs besides its memory. */
export interface HostcallOptions {
  /** The buffer's address, as the device sees it. */
  readonly address: bigint;
  /** The most waves that can run at once. Each may need a packet. */
  readonly waves: number;
  /** Takes the text. */
  readonly libc: Libc;
  /** Gives the device's `malloc` its slabs. */
  readonly heap: Heap;
}

const packetsFor = (waves: number) => 2 ** Math.ceil(Math.log2(Math.max(waves, 2)));

/** One buffer's server. It never waits, so poll it while a kernel runs. */
export class HostcallServer {
  /** Whether a lane has written to stderr, as only a failed `assert` does. */
  sawAssert = false;

  readonly #words: BigUint64Array;
  readonly #options: HostcallOptions;
  readonly #packets: number;
  readonly #payloads: number;
  readonly #messages = new Map<bigint, ByteBuffer>();
  #nextMessage = 0n;

  /** The bytes that a buffer for so many waves needs. */
  static sizeFor(waves: number): number {
    return 8 * (HEADERS_WORD + packetsFor(waves) * (Header.words + PAYLOAD_WORDS));
  }

  /** `memory` is coherent with the device, and is set up here. */
  constructor(memory: Uint8Array, options: HostcallOptions) {
    const words = new BigUint64Array(memory.buffer, memory.byteOffset, memory.length / 8);
    const packets = packetsFor(options.waves);
    this.#words = words;
    this.#options = options;
    this.#packets = packets;
    this.#payloads = HEADERS_WORD + packets * Header.words;

    const addressOf = (word: number) => options.address + BigInt(8 * word);
    words.fill(0n, 0, this.#payloads);
    words[Control.headers] = addressOf(HEADERS_WORD);
    words[Control.payloads] = addressOf(this.#payloads);
    words[Control.doorbell] = addressOf(DOORBELL_WORD);
    words[Control.indexMask] = BigInt(packets - 1);
    // A link has a count of reuses above the packet's index. That starts at 1, since the link 0 ends a stack.
    words[Control.freeStack] = BigInt(packets);
    for (let index = 0; index < packets - 1; index++)
      words[HEADERS_WORD + index * Header.words + Header.next] = BigInt(packets + index + 1);
  }

  /** Whether calls are being held back until a slow reader has taken some output. */
  get isWaitingForReader(): boolean {
    return this.#options.libc.output.congested;
  }

  /** Answers the packets that are ready, and returns how many there were. */
  poll(): number {
    const words = this.#words;
    if (Atomics.load(words, Control.readyStack) === 0n || this.isWaitingForReader) return 0;
    const ready: number[] = [];
    for (let link = Atomics.exchange(words, Control.readyStack, 0n); link !== 0n; ) {
      if (ready.length === this.#packets)
        throw new RpcError("BAD_HANDSHAKE", "the hostcall buffer's packets form a loop");
      const index = Number(link % BigInt(this.#packets));
      ready.push(index);
      link = words[HEADERS_WORD + index * Header.words + Header.next] as bigint;
    }
    // The stack has the newest on top.
    for (const index of ready.reverse()) this.#answer(index);
    return ready.length;
  }

  #answer(index: number): void {
    const words = this.#words;
    const header = HEADERS_WORD + index * Header.words;
    const service = BigInt.asUintN(32, words[header + Header.service] as bigint);
    let at = this.#payloads + index * PAYLOAD_WORDS;
    for (let lanes = words[header + Header.lanes] as bigint; lanes !== 0n; lanes >>= 1n, at += SLOT_WORDS) {
      if (lanes & 1n) words[at] = this.#serve(service, words.subarray(at, at + SLOT_WORDS));
    }
    Atomics.store(words, header + Header.service, service);
  }

  /** Returns the first word of the lane's reply. */
  #serve(service: bigint, slot: BigUint64Array): bigint {
    if (service === Service.printf) return this.#receivePiece(slot);
    if (service === Service.deviceMemory) return this.#manageSlab(slot);
    const what = UNSERVED.get(service) ?? `ROCm's hostcall service ${service}`;
    throw new RpcError("UNSUPPORTED", `the kernel asks for ${what}, which is not served here`);
  }

  #manageSlab([address = 0n, size = 0n]: BigUint64Array): bigint {
    const { heap } = this.#options;
    if (address === 0n)
      return size <= Number.MAX_SAFE_INTEGER ? heap.allocate(Number(size), SLAB_ALIGNMENT) : 0n;
    if (heap.free(address)) return 0n;
    throw new RpcError("BAD_FREE", `free of ${hex(address)}, which is no live block of malloc's`, {
      address,
    });
  }

  /** The reply to the last piece is what `printf` returns. To any other it is the start of the next. */
  #receivePiece(slot: BigUint64Array): bigint {
    const descriptor = slot[0] as bigint;
    const isFirst = (descriptor & Piece.isFirst) !== 0n;
    const number = isFirst ? this.#nextMessage++ : descriptor >> Piece.numberShift;
    const message = isFirst ? new ByteBuffer(0) : this.#messages.get(number);
    if (!message)
      throw new RpcError("BAD_HANDSHAKE", `a printf continues the message ${number}, which never began`);

    const length = Number((descriptor >> Piece.lengthShift) & Piece.lengthMask);
    checkLength(message.length + 8 * length);
    message.append(new Uint8Array(slot.buffer, slot.byteOffset + 8, 8 * length));
    if ((descriptor & Piece.isLast) === 0n) {
      this.#messages.set(number, message);
      return number << Piece.numberShift;
    }
    this.#messages.delete(number);
    return BigInt(this.#print(new PaddedValues(message.view())));
  }

  #print(values: PaddedValues): number {
    const isError = (values.number() & TO_STDERR) !== 0n;
    this.sawAssert ||= isError;
    const out = this.#options.libc.output.bufferFor(isError ? "stderr" : "stdout");
    return printValues(out, latin1(values.string()), values);
  }
}
