import { onTestFinished } from "vitest";
import {
  bufferSize,
  Client,
  type ClientPort,
  type LibcCall,
  libcOpcode,
  protocols,
  Server,
} from "../src/index.ts";
import { bytesSource, type Host, Libc } from "../src/libc/index.ts";

/** Where a device might keep the three standard streams, with their tags. */
export const STDIN = 0x7f00001000n | 1n;
export const STDOUT = 0x7f00001004n | 2n;
export const STDERR = 0x7f00001008n | 3n;

export const bytes = (text: string) => Buffer.from(text, "latin1");
export const text = (data: Uint8Array) => Buffer.from(data).toString("latin1");
export const turn = () => new Promise<void>((resolve) => setImmediate(resolve));

export const words =
  (...values: (bigint | number)[]) =>
  (slot: DataView) => {
    for (const [index, value] of values.entries()) slot.setBigInt64(8 * index, BigInt(value), true);
  };

export type PrintfArgument =
  { int: number } | { long: bigint } | { double: number } | { string: Uint8Array | null };

/** A program on a pretend device. Each method makes the packets that LLVM's libc makes for that function. */
export class Program {
  readonly chunks: { stream: string; text: string }[] = [];
  readonly libc: Libc;
  readonly server: Server;
  readonly client: Client;
  readonly #protocol;

  constructor(
    host: Partial<Host> = {},
    { protocol = protocols[22], ports = 4, lanes = 32, writeBehind = true, handlers = new Map() } = {},
  ) {
    const sink = (stream: string) => ({
      write: (data: Uint8Array) => void this.chunks.push({ stream, text: text(data) }),
    });
    const shape = { protocol, ports, lanes };
    const buffer = new Uint8Array(bufferSize(shape));
    this.#protocol = protocol;
    this.libc = new Libc(
      { stdin: bytesSource(""), stdout: sink("stdout"), stderr: sink("stderr"), ...host },
      { writeBehind },
    );
    this.server = new Server(buffer, { ...shape, handlers: this.libc.handlersWith(handlers) });
    let finished = false;
    const idle = () => (finished ? new Promise<void>(() => {}) : this.server.poll() > 0 ? undefined : turn());
    this.client = new Client(buffer, { ...shape, idle });
    onTestFinished(() => {
      finished = true;
      this.libc[Symbol.dispose]();
    });
  }

  /** Takes what has been printed. */
  async printed() {
    await this.libc.flush();
    return this.chunks
      .splice(0)
      .map((chunk) => chunk.text)
      .join("");
  }

  async call<T>(call: LibcCall | number, steps: (port: ClientPort) => Promise<T>, lanes = [0]) {
    const port = await this.client.open(
      typeof call === "number" ? call : libcOpcode(this.#protocol, call),
      lanes,
    );
    const result = await steps(port);
    port.close();
    this.server.poll();
    return result;
  }

  /** A call of one packet each way. */
  ask(call: LibcCall, ...values: (bigint | number)[]) {
    return this.call(call, async (port) => {
      await port.send(words(...values));
      return reply(port);
    });
  }

  /** A call that sends C strings. */
  async tell(call: LibcCall, ...strings: string[]) {
    const result = await this.call(call, async (port) => {
      for (const string of strings) await port.sendStrings([bytes(`${string}\0`)]);
      return reply(port);
    });
    return Number(result);
  }

  fopen(path: string, mode: string) {
    return this.call("OPEN_FILE", async (port) => {
      await port.sendStrings([bytes(`${path}\0`)]);
      await port.send((slot) => new Uint8Array(slot.buffer, slot.byteOffset).set(bytes(`${mode}\0`)));
      return reply(port);
    });
  }

  fwrite(stream: bigint, data: string) {
    const call =
      stream === STDOUT ? "WRITE_TO_STDOUT" : stream === STDERR ? "WRITE_TO_STDERR" : "WRITE_TO_STREAM";
    return this.call(call, async (port) => {
      if (call === "WRITE_TO_STREAM") await port.send(words(stream));
      await port.sendStrings([bytes(data)]);
      return Number(await reply(port));
    });
  }

  fread(stream: bigint, count: number | bigint) {
    return this.call("READ_FROM_STREAM", async (port) => {
      await port.send(words(count, stream));
      const [data] = await port.receiveStrings();
      return text(data.subarray(0, Number(await reply(port))));
    });
  }

  /** The line without its NUL, or null. */
  fgets(stream: bigint, size: number) {
    return this.call("READ_FGETS", async (port) => {
      await port.send(words(size, stream));
      const [data] = await port.receiveStrings();
      if (data.length > size || (data.length > 0 && data.at(-1) !== 0))
        throw new Error("the line is malformed");
      return data.length === 0 ? null : text(data.subarray(0, -1));
    });
  }

  /** The device sends the opcode of `fseek`, and only the stream. */
  ftell = async (stream: bigint) => Number(await this.ask("FSEEK", stream));
  fseek = async (stream: bigint, offset: number, whence: number) =>
    Number(await this.ask("FSEEK", stream, offset, whence));
  feof = async (stream: bigint) => (await this.ask("FEOF", stream)) !== 0n;
  ferror = async (stream: bigint) => (await this.ask("FERROR", stream)) !== 0n;
  fflush = async (stream: bigint) => Number(await this.ask("FFLUSH", stream));
  fclose = async (stream: bigint) => Number(await this.ask("CLOSE_FILE", stream));
  ungetc = async (stream: bigint, character: number) => Number(await this.ask("UNGETC", character, stream));

  /** One printf from each of as many lanes. Returns what each lane's returns. */
  printf(calls: { format: string; args: PrintfArgument[] }[], { packed = false, file = 0n } = {}) {
    const memory = new Map<bigint, Uint8Array>();
    const blocks = calls.map(({ args }) => layOut(args, packed, memory));
    const cString = (address: bigint) => {
      const data =
        memory.get(address & ~0xffffffn)?.subarray(Number(address & 0xffffffn)) ?? new Uint8Array(0);
      return data.subarray(0, data.indexOf(0) + 1);
    };
    const call = `PRINTF_TO_${file ? "STREAM" : "STDOUT"}${packed ? "_PACKED" : ""}` as const;

    const steps = async (port: ClientPort) => {
      if (file) await port.send(words(file));
      await port.sendStrings(calls.map(({ format }) => bytes(`${format}\0`)));
      const sizes = await port.receive((slot) => slot.getUint32(0, true));
      await port.sendStrings(blocks.map((block, i) => block.subarray(0, sizes[i])));
      for (;;) {
        const replies = await port.receive((slot) => ({
          result: slot.getInt32(0, true),
          wanted: slot.getBigUint64(8, true),
        }));
        if (replies.every(({ wanted }) => wanted === 0n)) return replies.map(({ result }) => result);
        await port.sendStrings(replies.map(({ wanted }) => cString(wanted)));
      }
    };
    return this.call(
      call,
      steps,
      calls.map((_, i) => i),
    );
  }
}

async function reply(port: ClientPort) {
  return (await port.receive((slot) => slot.getBigInt64(0, true)))[0];
}

function layOut(args: PrintfArgument[], packed: boolean, memory: Map<bigint, Uint8Array>) {
  const block = Buffer.alloc(16 * args.length + 16, 0xee);
  let at = 0;
  for (const arg of args) {
    if (!packed && !("int" in arg)) at += at % 8;
    if ("int" in arg) at = block.writeInt32LE(arg.int, at);
    else if ("double" in arg) at = block.writeDoubleLE(arg.double, at);
    else if ("long" in arg) at = block.writeBigInt64LE(arg.long, at);
    else {
      const address = arg.string ? BigInt(memory.size + 1) << 32n : 0n;
      if (arg.string) memory.set(address, Buffer.concat([arg.string], arg.string.length + 4));
      at = block.writeBigUInt64LE(address, at);
    }
  }
  return block;
}
