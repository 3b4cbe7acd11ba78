import { writeSync } from "node:fs";
import { type Dispatch as Execution, type Fault, Machine } from "@gpu/emulator";
import { viewMemory } from "@gpu/hsa-ffi";
import { type Mapping, mappingAt, mappingsOf } from "./memory.ts";
import type { Dispatch } from "./shader.ts";
import { parseTarget } from "./topology.ts";

const VIRTUAL_ADDRESS_LIMIT = 1n << 48n;

/** One GPU's compute units. They run the runtime's code at its addresses, and see only what it has mapped. */
export class EmulatedGpu {
  readonly #index: number;
  readonly #target: ReturnType<typeof parseTarget>;
  readonly #machine = new Machine({ workers: 1, onUnmapped: (address) => this.#map(address) });
  readonly #mapped = new Set<Mapping>();
  readonly #running = new Map<Dispatch, Execution>();

  constructor(index: number, target: string) {
    this.#index = index;
    this.#target = parseTarget(target);
  }

  start(dispatch: Dispatch): void {
    const execution = this.#machine.dispatch({
      processor: this.#target.processor,
      packet: dispatch.packetAddress,
      queue: dispatch.queueAddress,
      id: dispatch.index,
      scratch: this.#scratchOf(dispatch),
    });
    this.#running.set(dispatch, execution);
  }

  /** Advances each dispatch a little. Returns whether any has work to get on with. */
  step(): boolean {
    let busy = false;
    for (const [dispatch, execution] of this.#running) {
      const status = dispatch.isRunning ? execution.step() : "finished";
      busy ||= status === "running";
      if (status === "running" || status === "waiting") continue;
      execution.stop();
      this.#running.delete(dispatch);
      if (status === "finished") dispatch.finish();
      else report(dispatch, status);
    }
    return busy;
  }

  get isIdle(): boolean {
    return this.#running.size === 0;
  }

  dropStaleMappings(): void {
    const live = new Set(mappingsOf(this.#index).map(({ handle }) => handle));
    for (const mapping of this.#mapped) {
      if (live.has(mapping.handle)) continue;
      this.#machine.memory.unmap(mapping.address);
      this.#mapped.delete(mapping);
    }
  }

  invalidateCode(): void {
    this.#machine.invalidateCode();
  }

  #map(address: bigint): void {
    const mapping = mappingAt(this.#index, address);
    if (!mapping) return;
    this.#machine.memory.map(mapping.address, viewMemory(mapping.host, mapping.size), mapping);
    this.#mapped.add(mapping);
  }

  /** Bits 12 and up of COMPUTE_TMPRING_SIZE give each wave's share, in units that gfx11 made finer. */
  #scratchOf({ scratch }: Dispatch) {
    const bytesPerWave = (scratch.tmpringSize >>> 12) * (this.#target.major >= 11 ? 256 : 1024);
    const waves = bytesPerWave > 0 ? Math.floor(scratch.size / bytesPerWave) : 0;
    return { address: scratch.address, bytesPerWave, waves };
  }
}

/** Tells the runtime no more than hardware would. */
function report(dispatch: Dispatch, { kind, message, address, overflowedStackBytes }: Fault): void {
  if (kind === "unsupported") writeSync(2, `kfd stand-in: ${message}\n`);
  if (kind !== "memory") dispatch.raise(kind === "trap" ? "trap" : "illegal instruction");
  else if (address === undefined || address >= VIRTUAL_ADDRESS_LIMIT || overflowedStackBytes !== undefined) {
    dispatch.raise("aperture violation");
  } else dispatch.fault(address);
}
