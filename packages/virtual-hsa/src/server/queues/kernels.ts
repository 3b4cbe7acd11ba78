/** Starts the kernels that dispatch packets name. */

import { type Dim3, type Dispatch, EmulatorError, type Machine } from "@gpu/emulator";
import * as hsa from "../../generated/constants.ts";
import { hsa_kernel_dispatch_packet_t } from "../../generated/layouts.ts";
import type { Executables, LoadedKernel } from "../code/executables.ts";
import { alignUp, hex } from "../memory/blocks.ts";
import type { SharedMemory } from "../memory/shared-memory.ts";
import type { Topology } from "../system/topology.ts";
import { BadPacket } from "./bad-packet.ts";
import { FlatStacks } from "./flat-stacks.ts";
import type { Ring } from "./ring.ts";

const { offsets } = hsa_kernel_dispatch_packet_t;

/** Compilers sometimes declare too small a stack. Hardware hides that, and it is no fault of the program's. */
const LEAST_STACK_BYTES = 1024;
/** Hardware gives out LDS in pieces of this size. */
const LDS_GRANULE = 512;

/** A kernel on its way through its grid. */
export interface RunningKernel {
  readonly kernel: LoadedKernel;
  readonly dispatch: Dispatch;
  readonly blocks: Dim3;
  readonly threads: Dim3;
  /** Frees what it holds, and stops its waves if they still run. Call this once. */
  stop(): void;
}

/** Hears of a kernel before it starts, and of the address of its arguments. */
type LaunchListener = (kernel: LoadedKernel, kernargs: number) => void;

const alongAxes = (each: (axis: 0 | 1 | 2) => number): Dim3 => [each(0), each(1), each(2)];
const volume = ([x, y, z]: Dim3) => x * y * z;

export class KernelStarter {
  readonly #machine: Machine;
  readonly #shared: SharedMemory;
  readonly #topology: Topology;
  readonly #executables: Executables;
  readonly #hasSlack: boolean;
  readonly #onLaunch: LaunchListener | undefined;

  constructor(
    machine: Machine,
    shared: SharedMemory,
    topology: Topology,
    executables: Executables,
    hasSlack: boolean,
    onLaunch?: LaunchListener,
  ) {
    this.#onLaunch = onLaunch;
    this.#machine = machine;
    this.#shared = shared;
    this.#topology = topology;
    this.#executables = executables;
    this.#hasSlack = hasSlack;
  }

  /** Starts the queue's oldest packet. */
  start({ address, front: packet, readIndex }: Ring): RunningKernel {
    const shared = this.#shared;
    const descriptor = shared.u64(packet + offsets.kernel_object);
    const kernel = this.#executables.kernelAt(descriptor);
    if (!kernel) {
      const problem = `a packet names the kernel at ${hex(descriptor)}, but no loaded code object has one there`;
      throw new BadPacket(hsa.HSA_STATUS_ERROR_INVALID_CODE_OBJECT, problem);
    }
    this.#widenSegments(packet);
    this.#onLaunch?.(kernel, shared.u64(packet + offsets.kernarg_address));

    const threads = alongAxes((axis) => shared.u16(packet + offsets.workgroup_size_x + 2 * axis));
    const blocks = alongAxes((axis) =>
      Math.ceil(shared.u32(packet + offsets.grid_size_x + 4 * axis) / threads[axis]),
    );
    let stacks: FlatStacks | undefined;
    try {
      if (kernel.codeObject.needsFlatStacks) stacks = this.#flatStacks(packet, kernel, blocks, threads);
      const dispatch = this.#machine.dispatch({
        processor: this.#topology.target,
        packet: BigInt(packet),
        queue: BigInt(address),
        id: BigInt(readIndex),
        ...(stacks && { scratch: stacks.scratch }),
      });
      const stop = () => {
        dispatch.stop();
        stacks?.[Symbol.dispose]();
      };
      return { kernel, dispatch, blocks, threads, stop };
    } catch (error) {
      stacks?.[Symbol.dispose]();
      if (!(error instanceof EmulatorError)) throw error;
      throw new BadPacket(
        this.#statusOf(error, packet),
        `cannot launch the kernel ${kernel.name}: ${error.message}`,
      );
    }
  }

  #widenSegments(packet: number): void {
    const shared = this.#shared;
    const [stack, lds] = [packet + offsets.private_segment_size, packet + offsets.group_segment_size];
    if (shared.u32(stack) > 0) shared.setU32(stack, Math.max(shared.u32(stack), LEAST_STACK_BYTES));
    if (this.#hasSlack && shared.u32(lds) < this.#topology.ldsBytes)
      shared.setU32(lds, alignUp(shared.u32(lds), LDS_GRANULE));
  }

  #flatStacks(
    packet: number,
    { metadata: { waveSize } }: LoadedKernel,
    blocks: Dim3,
    threads: Dim3,
  ): FlatStacks {
    const bytesPerWave = alignUp(this.#shared.u32(packet + offsets.private_segment_size), 4) * waveSize;
    const waves = volume(blocks) * Math.ceil(volume(threads) / waveSize);
    return new FlatStacks(this.#machine.memory, this.#shared, bytesPerWave, waves || 1);
  }

  #statusOf({ code }: EmulatorError, packet: number): number {
    if (code === "OUT_OF_MEMORY") return hsa.HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    const hasTooMuchLds = this.#shared.u32(packet + offsets.group_segment_size) > this.#topology.ldsBytes;
    return hasTooMuchLds ? hsa.HSA_STATUS_ERROR_INVALID_ALLOCATION : hsa.HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}
