import { bufferSize, protocols } from "../../layout.ts";
import { Server } from "../../server.ts";
import type { Heap, OpenFile } from "../host.ts";
import { Libc } from "../libc.ts";
import { PretendDevice } from "./pretend-device.ts";
import { Script } from "./script.ts";

/**
 * The ports of each server in turn. The first few are small, so that every path has been taken before any is compiled.
 * Using several keeps the compiled code from being specialised to one.
 */
const PORT_COUNTS = [2, 16, 16, 64, 64];
const ROUNDS_ON_LAST_SERVER = 24;
/** Most lines fit in one packet, and they end at each byte of a word. */
const LINE_LENGTHS = [9, 14, 23, 1, 36, 17, 30, 41, 12, 90];
const NEWLINE = 10;

/**
 * Plays calls against servers of its own, with a pretend device and pretend files. That has the JIT compile the code that
 * serves them, before a real device makes its first. It touches nothing but the heaps that `makeHeap` returns.
 */
export class WarmUp {
  readonly #script = new Script();
  readonly #steps: Iterator<void>;
  /** The last server stays, because V8 drops compiled code along with the last object of a class that the code uses. */
  #libc: Libc | undefined;
  #device: PretendDevice | undefined;

  constructor(makeHeap: () => Heap) {
    this.#steps = this.#play(makeHeap);
  }

  /** Makes one call on every port, which takes about a millisecond. Returns false once there is no more to gain. */
  step(): boolean {
    return !this.#steps.next().done;
  }

  *#play(makeHeap: () => Heap): Generator<void> {
    for (const [index, ports] of PORT_COUNTS.entries()) {
      const device = this.#startServer(ports, makeHeap());
      const file = this.#script.open(device);
      const rounds = index === PORT_COUNTS.length - 1 ? ROUNDS_ON_LAST_SERVER : 1;
      for (let round = 0; round < rounds; round++) {
        yield* this.#script.print(device);
        yield* this.#script.write(device, file);
        yield* this.#script.read(device, file);
        yield* this.#script.allocate(device);
      }
    }
  }

  #startServer(ports: number, heap: Heap): PretendDevice {
    const file = endlessFile();
    const files = { open: () => file, remove() {}, rename() {} };
    const shape = { protocol: protocols[22], ports, lanes: 32 };
    const buffer = new Uint8Array(bufferSize(shape));
    this.#libc?.[Symbol.dispose]();
    this.#libc = new Libc({ stdin: file, stdout: file, stderr: file, files, heap }, { writeBehind: true });
    this.#device = new PretendDevice(
      buffer,
      shape,
      new Server(buffer, { ...shape, handlers: this.#libc.handlers }),
    );
    return this.#device;
  }
}

/** A file that reads as lines without end, and drops what is written to it. */
function endlessFile(): OpenFile {
  return {
    identity: "endless",
    read(into) {
      into.fill(0);
      for (
        let at = 0, line = 0;
        at < into.length;
        at += LINE_LENGTHS[line++ % LINE_LENGTHS.length] as number
      ) {
        into[at] = NEWLINE;
      }
      return into.length;
    },
    write() {},
    seek: () => 0,
    close() {},
  };
}
