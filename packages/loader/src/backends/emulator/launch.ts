import { type Dispatch, type Fault as EmulatorFault, LIMITS } from "@gpu/emulator";
import type { Fault, Launch, LaunchStatus } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";

export class EmulatorLaunch implements Launch {
  readonly #dispatch: Dispatch;
  readonly #hasDynamicStack: boolean;

  constructor(dispatch: Dispatch, hasDynamicStack: boolean) {
    this.#dispatch = dispatch;
    this.#hasDynamicStack = hasDynamicStack;
  }

  poll(): LaunchStatus {
    const status = this.#dispatch.step();
    if (typeof status === "object") return this.#toFault(status);
    if (status === "finished") return status;
    return status === "waiting" ? "running" : "stepping";
  }

  whereabouts(): string[] {
    return this.#dispatch.whereabouts();
  }

  abandon(): boolean {
    this.#dispatch.stop();
    return true;
  }

  #toFault({ kind, message, overflowedStackBytes }: EmulatorFault): Fault {
    if (kind === "unsupported") throw new LoaderError("NOT_EMULATED", message);
    if (overflowedStackBytes === undefined) return { kind, message };
    return { kind, message: `${message}\n  ${this.#stackAdvice(overflowedStackBytes)}` };
  }

  #stackAdvice(stackBytes: number): string {
    if (!this.#hasDynamicStack)
      return "the compiler sized this stack itself, so --stack-size will not help; look for an index out of bounds";
    if (stackBytes >= LIMITS.stackBytes)
      return "--stack-size allows no more; look for a recursion that does not end";
    return `--stack-size raises the limit: try --stack-size ${Math.min(4 * stackBytes, LIMITS.stackBytes)}`;
  }
}
