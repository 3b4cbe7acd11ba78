import { bufferSize, protocols } from "../../layout.ts";
import { Server } from "../../server.ts";
import type { Heap, OpenFile } from "../host.ts";
import { Libc } from "../libc.ts";
import { PretendDevice } from "./pretend-device.ts";
import { Script } from "./script.ts";

const SHAPE = { protocol: protocols[22], ports: 32, lanes: 32 };
const LINE_BYTES = 90;
const NEWLINE = 10;

/**
 * A server with a pretend device and pretend files. Playing calls against it has the JIT compile the code that serves
 * them, before a real device makes its first. It touches nothing but `heap`.
 */
export class WarmUp implements Disposable {
  readonly #libc: Libc;
  readonly #device: PretendDevice;
  readonly #script = new Script();
  readonly #file: number[];

  constructor(heap: Heap) {
    const file = endlessFile();
    const files = { open: () => file, remove() {}, rename() {} };
    const buffer = new Uint8Array(bufferSize(SHAPE));
    this.#libc = new Libc({ stdin: file, stdout: file, stderr: file, files, heap }, { writeBehind: true });
    const server = new Server(buffer, { ...SHAPE, handlers: this.#libc.handlers });
    this.#device = new PretendDevice(buffer, SHAPE, server);
    this.#file = this.#script.open(this.#device);
  }

  /** Makes some calls of each family on every port. It takes a few milliseconds. */
  play(): void {
    this.#script.print(this.#device);
    this.#script.write(this.#device, this.#file);
    this.#script.read(this.#device, this.#file);
    this.#script.allocate(this.#device);
  }

  [Symbol.dispose](): void {
    this.#libc[Symbol.dispose]();
  }
}

/** A file that reads as lines without end, and drops what is written to it. */
function endlessFile(): OpenFile {
  return {
    identity: "endless",
    read(into) {
      into.fill(0);
      for (let at = LINE_BYTES; at < into.length; at += LINE_BYTES) into[at] = NEWLINE;
      return into.length;
    },
    write() {},
    seek: () => 0,
    close() {},
  };
}
