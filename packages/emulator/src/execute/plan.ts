/** Reads a dispatch packet and its kernel descriptor into what any thread needs to start a workgroup. */

import { EmulatorError } from "../error.ts";
import { type Generation, isGfx9, requireGeneration, type WaveSize } from "../isa/index.ts";
import { DWORD_RANGE } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import { alignUp, hex } from "../numbers.ts";
import { ModeBit, packIsa, SINGLE_LANE } from "../variant.ts";

export type Dim3 = readonly [x: number, y: number, z: number];

export const LIMITS = {
  threadsPerBlock: 1024,
  ldsBytes: 0x1_0000,
  stackBytes: 2 ** 20,
  residentWaves: 512,
} as const;

/** The layout of `hsa_kernel_dispatch_packet_t`. */
export const Packet = {
  header: 0,
  setup: 2,
  workgroupSize: 4,
  gridSize: 12,
  privateSegmentSize: 24,
  groupSegmentSize: 28,
  kernelObject: 32,
  kernargAddress: 40,
  bytes: 64,
} as const;

const Descriptor = { entryOffset: 16, rsrc1: 48, rsrc2: 52, properties: 56, preload: 58, bytes: 64 } as const;

export interface DispatchRequest {
  /** Such as `gfx1030`. */
  readonly processor: string;
  /** The address of an AQL kernel dispatch packet. Its header and signal are the embedder's business. */
  readonly packet: bigint;
  readonly queue?: bigint;
  readonly id?: bigint;
  /** Memory for the waves' stacks, to be used in place of the emulator's own. */
  readonly scratch?: { readonly address: bigint; readonly bytesPerWave: number; readonly waves: number };
}

/** An initial scalar register: a plain value, or the name of one that depends on the wave or on where it is put. */
export type InitialScalar =
  number | "scratchLow" | "scratchHigh" | "scratchOffset" | "groupX" | "groupY" | "groupZ" | "groupInfo";

/** Plain data, which can be sent to a worker. */
export interface Plan {
  readonly generation: Generation;
  readonly waveSize: WaveSize;
  readonly isa: number;
  readonly descriptor: number;
  readonly entry: number;
  readonly mode: number;
  readonly scalars: readonly InitialScalar[];
  /** How many of a thread's x, y and z it is given, and whether they share one register. */
  readonly threadIds: number;
  readonly packsThreadIds: boolean;
  /** In threads. */
  readonly grid: Dim3;
  readonly groupSize: Dim3;
  readonly groups: Dim3;
  readonly groupCount: number;
  readonly wavesPerGroup: number;
  readonly ldsBytes: number;
  readonly stackBytes: number;
}

const dim3 = (each: (axis: 0 | 1 | 2) => number): Dim3 => [each(0), each(1), each(2)];
const volume = ([x, y, z]: Dim3) => x * y * z;
const halves = (value: number) => [value % DWORD_RANGE, Math.floor(value / DWORD_RANGE)];

function viewOf(memory: Memory, address: number, size: number, what: string): DataView {
  const view = memory.view(address, size);
  if (!view)
    throw new EmulatorError("BAD_DISPATCH", `the ${what} at ${hex(address)} is not in mapped memory`);
  return view;
}

function demand(condition: boolean, problem: string): void {
  if (!condition) throw new EmulatorError("BAD_DISPATCH", problem);
}

export function readPlan(memory: Memory, request: DispatchRequest): Plan {
  const generation = requireGeneration(request.processor);
  const packet = viewOf(memory, Number(request.packet), Packet.bytes, "dispatch packet");
  const address = Number(packet.getBigUint64(Packet.kernelObject, true));
  const descriptor = viewOf(memory, address, Descriptor.bytes, "kernel descriptor");
  const rsrc1 = descriptor.getUint32(Descriptor.rsrc1, true);
  const asksForWave32 = descriptor.getUint16(Descriptor.properties, true) & (1 << 10);
  const waveSize = asksForWave32 && !isGfx9({ generation }) ? 32 : 64;

  const groupSize = dim3((axis) => packet.getUint16(Packet.workgroupSize + 2 * axis, true));
  const grid = dim3((axis) => packet.getUint32(Packet.gridSize + 4 * axis, true));
  const groups = dim3((axis) => Math.ceil(grid[axis] / groupSize[axis]));
  const ldsBytes = packet.getUint32(Packet.groupSegmentSize, true);
  const stackBytes = alignUp(packet.getUint32(Packet.privateSegmentSize, true), 4);
  const threads = volume(groupSize);
  demand(threads > 0 && threads <= LIMITS.threadsPerBlock, `a block cannot have ${threads} threads`);
  demand(
    ldsBytes <= LIMITS.ldsBytes,
    `a block cannot have ${ldsBytes} bytes of LDS; the most is ${LIMITS.ldsBytes}`,
  );
  demand(
    stackBytes <= LIMITS.stackBytes,
    `a stack cannot have ${stackBytes} bytes; the most is ${LIMITS.stackBytes}`,
  );

  const preloads = (descriptor.getUint16(Descriptor.preload, true) & 0x7f) > 0;
  const bit = (position: number, value: number) => (rsrc1 & (1 << position) ? value : 0);
  return {
    generation,
    waveSize,
    isa: packIsa(generation, waveSize) | (threads === 1 ? SINGLE_LANE : 0),
    descriptor: address,
    // Firmware that preloads arguments skips the 256 bytes of code that would otherwise load them.
    entry: address + Number(descriptor.getBigInt64(Descriptor.entryOffset, true)) + (preloads ? 256 : 0),
    mode:
      ((rsrc1 >> 12) & 0xff) |
      bit(21, ModeBit.dx10Clamp) |
      bit(23, ModeBit.ieee) |
      bit(26, ModeBit.saturateHalves),
    scalars: initialScalars(memory, request, { packet, descriptor, waveSize, stackBytes }),
    threadIds: Math.min(((descriptor.getUint32(Descriptor.rsrc2, true) >> 11) & 3) + 1, 3),
    packsThreadIds: generation !== "gfx10.3",
    grid,
    groupSize,
    groups,
    groupCount: volume(groups),
    wavesPerGroup: Math.ceil(threads / waveSize),
    ldsBytes,
    stackBytes,
  };
}

/** The last dword of a scratch descriptor: 32-bit elements, interleaved by lane. */
const scratchFormat = (waveSize: WaveSize) => 0x0082_7fac | ((waveSize === 64 ? 3 : 2) << 21);

function initialScalars(
  memory: Memory,
  request: DispatchRequest,
  kernel: { packet: DataView; descriptor: DataView; waveSize: WaveSize; stackBytes: number },
): InitialScalar[] {
  const { packet, descriptor, waveSize, stackBytes } = kernel;
  const properties = descriptor.getUint16(Descriptor.properties, true);
  const rsrc2 = descriptor.getUint32(Descriptor.rsrc2, true);
  const kernarg = Number(packet.getBigUint64(Packet.kernargAddress, true));
  const offered: InitialScalar[][] = [
    ["scratchLow", "scratchHigh", DWORD_RANGE - 1, scratchFormat(waveSize)],
    halves(Number(request.packet)),
    halves(Number(request.queue ?? 0)),
    halves(kernarg),
    halves(Number(request.id ?? 0)),
    ["scratchLow", "scratchHigh"],
    [stackBytes],
  ];
  const scalars = offered.filter((_, position) => properties & (1 << position)).flat();

  const preload = descriptor.getUint16(Descriptor.preload, true);
  for (let dword = 0; dword < (preload & 0x7f); dword++) {
    scalars.push(
      viewOf(memory, kernarg + 4 * ((preload >> 7) + dword), 4, "kernel argument").getUint32(0, true),
    );
  }
  // Some processors need more user registers declared than a kernel uses.
  while (scalars.length < ((rsrc2 >> 1) & 31)) scalars.push(0);
  demand(scalars.length <= 32, `a kernel cannot ask for ${scalars.length} user SGPRs`);

  const system: InitialScalar[] = ["groupX", "groupY", "groupZ", "groupInfo"];
  scalars.push(...system.filter((_, position) => rsrc2 & (0x80 << position)));
  if (rsrc2 & 1) scalars.push("scratchOffset");
  return scalars;
}
