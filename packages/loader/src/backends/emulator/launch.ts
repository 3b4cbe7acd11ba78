import type { AmdgpuKernel } from "@gpu/codeobject";
import type { Dispatch, Fault as EmulatorFault, Report, Symbolizer } from "@gpu/emulator";
import type { Fault, Launch, LaunchStatus, Locations, Stall } from "../../device/launch.ts";
import { LoaderError } from "../../errors.ts";
import { adviceFor } from "./advice.ts";
import { checked } from "./errors.ts";
import type { EmulatorMemory } from "./memory.ts";

/** A stall is passed on once it has lasted this long, which gives a caller the time to release the kernel by a copy. */
const STALL_MS = 3000;

export interface LaunchContext {
  readonly kernel: AmdgpuKernel;
  readonly processor: string;
  readonly memory: EmulatorMemory;
  readonly symbolizer: Symbolizer | undefined;
}

/** A report whose source lines are being read. `poll` cannot wait for them, so it looks again later. */
class Reading {
  readonly since = performance.now();
  places: Locations | undefined;

  constructor(places: Promise<Locations>) {
    void places.then((read) => {
      this.places = read;
    });
  }
}

export class EmulatorLaunch implements Launch {
  readonly #dispatch: Dispatch;
  readonly #context: LaunchContext;
  #fault: Reading | undefined;
  #stalled: Reading | undefined;
  #stall: Stall | undefined;

  constructor(dispatch: Dispatch, context: LaunchContext) {
    this.#dispatch = dispatch;
    this.#context = context;
  }

  poll(): LaunchStatus {
    const status = checked(() => this.#dispatch.step());
    this.#stall = this.#lastingStall();
    if (typeof status === "object") return this.#faulted(status);
    if (status === "finished") return status;
    return status === "waiting" ? "running" : "stepping";
  }

  whereabouts(): string[] {
    return this.#dispatch.whereabouts();
  }

  locateWaves(): Promise<Locations> {
    return this.#withSource(this.#dispatch.locateWaves());
  }

  locateCaller(mailbox: bigint, lane: number): Promise<Locations> {
    return this.#withSource(this.#dispatch.locateCaller(mailbox, lane));
  }

  takeStall(): Stall | undefined {
    const stall = this.#stall;
    this.#stall = undefined;
    return stall;
  }

  abandon(): boolean {
    this.#dispatch.stop();
    return true;
  }

  #withSource(report: Report): Promise<Locations> {
    return report.withSource(this.#context.symbolizer);
  }

  #faulted(fault: EmulatorFault): "running" | Fault {
    this.#fault ??= new Reading(this.#withSource(fault.report));
    const { places } = this.#fault;
    if (!places) return "running";
    const { kernel, processor } = this.#context;
    const message = [...places.lines, ...adviceFor(fault, kernel, processor)].join("\n  ");
    if (fault.kind === "unsupported") throw new LoaderError("NOT_EMULATED", message);
    return { kind: fault.kind, message, address: fault.address, location: places.locations[0] };
  }

  /** A stall is given only by the poll that has just confirmed it, since the host may end it at any other time. */
  #lastingStall(): Stall | undefined {
    const { stall } = this.#dispatch;
    if (!stall) return undefined;
    if (!stall.isRepeat) this.#stalled = undefined;
    if (stall.polled.some((address) => this.#context.memory.isTheCallers(address))) return undefined;
    this.#stalled ??= new Reading(this.#withSource(stall.report));
    const { since, places } = this.#stalled;
    const hasLasted = places && performance.now() - since >= STALL_MS;
    return hasLasted ? { ...places, isCertain: stall.isCertain } : undefined;
  }
}
