/** Says how and where a kernel ended, when it did not simply return. */

import type { PendingCall, RpcError, RpcErrorCode } from "@gpu/rpc";
import type { Ending } from "@gpu/rpc/libc";
import type { Fault, Launch, Locations, Stall, ThreadLocation } from "../device/device.ts";
import { LoaderError } from "../errors.ts";
import { ended, exited, type Outcome, type ProgramFault } from "../outcome.ts";
import type { Connection } from "./connection.ts";
import { type InterruptCause, within } from "./interruption.ts";
import { displayName } from "./kernel-names.ts";
import { outcomeOfFailedOutput } from "./output.ts";
import type { Program } from "./program.ts";
import type { RocmServices } from "./rocm.ts";

export interface EndingsContext {
  readonly program: Program;
  readonly connection: Connection | undefined;
  readonly rocm: RocmServices | undefined;
  readonly nameOf: (opcode: number) => string;
}

/** A symboliser that never answers must not keep a run from ending. */
const LOCATING_MS = 5000;
const SIGNS_OF_A_BROKEN_CLIENT: readonly RpcErrorCode[] = ["BAD_FREE", "BAD_HANDSHAKE", "BAD_LENGTH"];
const NOWHERE: Locations = { lines: [], locations: [] };

/** Use this before the launch is polled again or abandoned, while its waves are still where they were. */
export class Endings {
  readonly #context: EndingsContext;
  readonly #symbol: string;
  readonly #launch: Launch;

  constructor(context: EndingsContext, kernelSymbol: string, launch: Launch) {
    this.#context = context;
    this.#symbol = kernelSymbol;
    this.#launch = launch;
  }

  get #kernel(): string {
    return displayName(this.#symbol);
  }

  async byLibc(ending: Ending): Promise<Outcome> {
    if (ending.kind === "exit") return exited(ending.status);
    if (ending.kind === "output-failed") return outcomeOfFailedOutput(ending);
    const { lines, locations } = await this.#locateCaller(ending.caller);
    const fault = this.#fault("abort", locations[0]);
    return ended("abort", this.#message("the program called abort", ...lines), { fault });
  }

  byFault(found: Fault): Outcome {
    const { kind, message, location, address } = found;
    const { rocm } = this.#context;
    if (kind === "trap" && rocm?.hasFailedAssert)
      return ended("abort", this.#message(`an assert failed: ${message}`), {
        fault: this.#fault("abort", location),
      });
    const fault = this.#fault(kind, location, address);
    const advice = rocm?.explain(found, this.#symbol) ?? [];
    return ended(kind === "trap" ? "trap" : "memory-fault", this.#message(message, ...advice), { fault });
  }

  byDeadlock({ lines, locations }: Stall): Outcome {
    return ended("timeout", this.#message(...lines), {
      fault: this.#fault("deadlock", locations[0]),
      locations,
    });
  }

  async byInterruption({ kind, text }: InterruptCause): Promise<Outcome> {
    const { connection, nameOf } = this.#context;
    const launch = this.#launch;
    const pending = describePending(connection?.server.pending() ?? [], nameOf);
    const { lines, locations } = launch.locateWaves
      ? ((await within(LOCATING_MS, launch.locateWaves())) ?? NOWHERE)
      : { ...NOWHERE, lines: launch.whereabouts() };
    return ended(kind, this.#message(`${text} in the kernel ${this.#kernel}; ${pending}`, ...lines), {
      locations,
    });
  }

  /** A bad `free` is the program's own fault, so its error also has the outcome that glibc would give it. */
  async protocolError(cause: RpcError): Promise<LoaderError> {
    const isBadFree = cause.code === "BAD_FREE";
    const { protocolAdvice } = this.#context.program.device;
    const advice = protocolAdvice && SIGNS_OF_A_BROKEN_CLIENT.includes(cause.code) ? [protocolAdvice] : [];
    const { lines, locations } = isBadFree ? await this.#locateCaller(cause.caller) : NOWHERE;
    const message = this.#message(cause.message, ...lines, ...advice);
    if (!isBadFree) return new LoaderError("PROTOCOL", message, { cause });
    const fault = this.#fault("bad-free", locations[0], cause.address);
    return new LoaderError("PROTOCOL", message, { cause, outcome: ended("abort", message, { fault }) });
  }

  async #locateCaller(caller: RpcError["caller"]): Promise<Locations> {
    const { connection } = this.#context;
    const locating =
      caller && connection && this.#launch.locateCaller?.(connection.mailboxOf(caller.port), caller.lane);
    return (locating && (await within(LOCATING_MS, locating))) ?? NOWHERE;
  }

  #fault(kind: ProgramFault["kind"], location: ThreadLocation | undefined, address?: bigint): ProgramFault {
    return { kind, kernel: this.#kernel, frames: [], ...location, ...(address !== undefined && { address }) };
  }

  #message(...lines: string[]): string {
    const { caveat } = this.#context.program.libc;
    return (caveat ? [...lines, caveat] : lines).join("\n  ");
  }
}

/** Says how many calls of each kind were in progress, and whose move it was. */
function describePending(calls: readonly PendingCall[], nameOf: (opcode: number) => string): string {
  const counts = new Map<string, number>();
  for (const { opcode, waitingFor } of calls) {
    const kind = `${nameOf(opcode)} (waiting for the ${waitingFor})`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  const kinds = [...counts].map(([kind, count]) => `${count} x ${kind}`);
  return kinds.length > 0 ? `pending host calls: ${kinds.join(", ")}` : "no host call was pending";
}
