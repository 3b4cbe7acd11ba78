/** Whole messages over the blocking sockets that join the server to the library. */

import { readSync, writeSync } from "node:fs";

const isHangUp = (error: unknown) => /^(EPIPE|ECONNRESET)$/.test((error as NodeJS.ErrnoException).code ?? "");

/** Returns false if the other side has gone. */
export function receive(socket: number, into: Uint8Array): boolean {
  try {
    for (let done = 0; done < into.length; ) {
      const count = readSync(socket, into, done, into.length - done, null);
      if (count === 0) return false;
      done += count;
    }
    return true;
  } catch (error) {
    if (isHangUp(error)) return false;
    throw error;
  }
}

/** Returns false if the other side has gone. */
export function send(socket: number, bytes: Uint8Array): boolean {
  try {
    for (let done = 0; done < bytes.length; ) done += writeSync(socket, bytes, done);
    return true;
  } catch (error) {
    if (isHangUp(error)) return false;
    throw error;
  }
}
