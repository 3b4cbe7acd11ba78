/** Takes calls from the library, and sends their replies. */

import type { Call } from "./calls.ts";
import { CallHeader, Descriptor } from "./protocol.ts";
import { receive, send } from "./stream.ts";

const header = Buffer.alloc(CallHeader.bytes);
const words = new BigUint64Array(header.buffer, CallHeader.arguments, 7);
const NOTHING = Buffer.alloc(0);

/** Waits for the next call. Returns nothing once the program has ended. */
export function receiveCall(): Call | undefined {
  if (!receive(Descriptor.calls, header)) return undefined;
  const inputSize = Number(header.readBigUInt64LE(CallHeader.inputSize));
  const input = inputSize > 0 ? Buffer.allocUnsafe(inputSize) : NOTHING;
  if (!receive(Descriptor.calls, input)) return undefined;
  const exact = [...words];
  const name = header.toString("latin1", CallHeader.name, header.indexOf(0));
  return { name, args: exact.map(Number), exact, input } as unknown as Call;
}

export function sendReply(status: number, output: Uint8Array = NOTHING): void {
  const reply = Buffer.allocUnsafe(8 + output.length);
  reply.writeUInt32LE(status, 0);
  reply.writeUInt32LE(output.length, 4);
  reply.set(output, 8);
  send(Descriptor.calls, reply);
}
