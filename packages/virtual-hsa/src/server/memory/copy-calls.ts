/** The library makes copies and fills itself. The server checks their bounds first, as it would a kernel's. */

import * as hsa from "../../generated/constants.ts";
import type { CopyRecord } from "../../records.ts";
import { type Journal, millisecondsOf } from "../journal.ts";
import { demand, type Handlers, StatusError, wordsOf } from "../link/calls.ts";
import { SHARED_BASE, SHARED_SIZE } from "../link/protocol.ts";
import { u32 } from "../link/values.ts";
import type { Agent, Topology } from "../system/topology.ts";
import { type Blocks, hex } from "./blocks.ts";
import { type Locks, unlockedAddress } from "./locks.ts";

/** One end of a copy. The pitches are the distances between its rows and between its slices. */
interface Box {
  readonly address: number;
  readonly pitch: number;
  readonly slice: number;
}

/** The library's `struct shape`. A plain copy has one row. */
interface Shape {
  readonly to: Box;
  readonly from: Box;
  readonly width: number;
  readonly height: number;
  readonly depth: number;
}

/** Each GPU has one engine for copies from the host, and one for all others. */
const Engine = { fromHost: 1, fromDevice: 2 } as const;

function shapeIn(input: Buffer): Shape {
  const words = wordsOf(input);
  const boxAt = (first: number): Box => {
    const [address = 0, pitch = 0, slice = 0] = words.slice(first);
    return { address, pitch, slice };
  };
  const [width = 0, height = 0, depth = 0] = words.slice(6);
  return { to: boxAt(0), from: boxAt(3), width, height, depth };
}

const bytesOf = ({ width, height, depth }: Shape) => width * height * depth;

export function copyHandlers(topology: Topology, blocks: Blocks, locks: Locks, journal: Journal): Handlers {
  const { agents } = topology;

  /** The program's own memory is left to the processor to check. */
  function checkRange(what: string, address: number, size: number): void {
    if (address < SHARED_BASE || address >= SHARED_BASE + SHARED_SIZE) return;
    const block = blocks.containing(address);
    if (block && address + size <= block.address + block.reach) return;
    const problem = block
      ? `it goes past the end of the block of ${block.size} bytes at ${hex(block.address)}`
      : "no block is there; it may have been freed";
    throw new StatusError(
      hsa.HSA_STATUS_ERROR_INVALID_ARGUMENT,
      `cannot ${what} ${hex(address)}: ${problem}`,
    );
  }

  function check(shape: Shape): void {
    const { to, from, width, height, depth } = shape;
    const bytes = bytesOf(shape);
    if (bytes === 0) return;
    const extent = ({ pitch, slice }: Box) => (depth - 1) * slice + (height - 1) * pitch + width;
    checkRange(`copy ${bytes} bytes to`, to.address, extent(to));
    checkRange(`copy ${bytes} bytes from`, from.address, extent(from));
    blocks.willWrite(to.address, extent(to));
    journal.copyStarted(bytes);
  }

  const engineOf = (gpu: Agent, isFromHost: boolean) =>
    u32(isFromHost ? Engine.fromHost : Engine.fromDevice, gpu.node);
  const sideOf = ({ address }: Box) => (blocks.containing(address)?.pool.owner.isGpu ? "device" : "host");

  return {
    hsa_memory_copy: ({ input }) => check(shapeIn(input)),

    hsa_amd_memory_async_copy({ args: [toAgent, fromAgent], input }) {
      const [to, from] = [agents.get(toAgent), agents.get(fromAgent)];
      check(shapeIn(input));
      return engineOf(from.isGpu ? from : to, !from.isGpu);
    },

    hsa_amd_memory_async_copy_rect({ args: [agent, direction], input }) {
      demand(direction !== hsa.hsaHostToHost);
      const gpu = topology.gpu(agent);
      check(shapeIn(input));
      return engineOf(gpu, direction === hsa.hsaHostToDevice);
    },

    hsa_amd_memory_copy_engine_status({ args: [to, from] }) {
      agents.get(to);
      agents.get(from);
      return u32(Engine.fromHost | Engine.fromDevice);
    },

    copy_made({ args: [start, end], input }) {
      const shape = shapeIn(input);
      const direction: CopyRecord["direction"] = `${sideOf(shape.from)}-to-${sideOf(shape.to)}`;
      journal.copyEnded({
        direction,
        bytes: bytesOf(shape),
        start: millisecondsOf(start),
        end: millisecondsOf(end),
      });
    },

    hsa_amd_memory_fill({ args: [address, count] }) {
      const tracked = blocks.containing(address) ?? locks.containing(address);
      const end = unlockedAddress(address) + 4 * count;
      demand(tracked && end <= tracked.address + tracked.size, hsa.HSA_STATUS_ERROR_INVALID_ALLOCATION);
      blocks.willWrite(address, 4 * count);
    },
  };
}
