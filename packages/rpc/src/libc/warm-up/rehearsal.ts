import type { Shape } from "../../layout.ts";
import type { Server } from "../../server.ts";
import { PretendDevice } from "./pretend-device.ts";
import { Script } from "./script.ts";

/**
 * Plays calls that print and allocate against a server, which must have a `Libc` of its own, with a heap.
 * @deprecated Use `WarmUp`, which covers files too.
 */
export class Rehearsal {
  readonly #device: PretendDevice;
  readonly #script = new Script();

  constructor(buffer: Uint8Array, shape: Shape, server: Server) {
    this.#device = new PretendDevice(buffer, shape, server);
  }

  /** Makes each call once on every port. */
  play(): void {
    Array.from(this.#script.print(this.#device));
    Array.from(this.#script.allocate(this.#device));
  }
}
