/**
 * Reads a dispatch packet and its kernel descriptor into what any thread needs to start a workgroup. The rules are
 * those of "Initial Kernel Execution State" in LLVM's AMDGPU guide.
 */

import { parseTargetId } from "@gpu/codeobject";
import {
  type BitField,
  CodeProperties,
  DescriptorLayout,
  extract,
  KernargPreload,
  PRELOAD_PROLOGUE_BYTES,
  Rsrc1,
  Rsrc2,
} from "@gpu/codeobject/launch";
import { EmulatorError } from "../error.ts";
import { type Dim3, dim3, volume } from "../grid.ts";
import { type Generation, requireGeneration, TRAITS, type WaveSize } from "../isa/index.ts";
import { DWORD_RANGE } from "../layout.ts";
import { Packet } from "../load/packet.ts";
import { ADD_THREAD_ID, BufferField, RangeCheck } from "../memory/buffer.ts";
import type { Memory } from "../memory/memory.ts";
import { alignUp, hex } from "../numbers.ts";
import { ModeBit, NUMEROUS, packIsa, SINGLE_LANE } from "../variant.ts";

/** A launch with this many full waves is worth a translation that takes twice as long. */
export const MANY_WAVES = 128;

/** The most that one dispatch can have. */
export const LIMITS = {
  threadsPerBlock: 1024,
  /** gfx950 has more: see {@link ldsBytesOf}. */
  ldsBytes: 0x1_0000,
  stackBytes: 2 ** 20,
  residentWaves: 512,
} as const;

/** The most LDS that a block can have on a processor such as `gfx950`. */
export const ldsBytesOf = (processor: string): number => TRAITS[requireGeneration(processor)].ldsBytes;

const MAX_USER_SGPRS = 32;

/** A dispatch as an HSA runtime makes it: an AQL packet in the machine's memory. */
export interface DispatchRequest {
  /** Such as `gfx1030`, or with features, as in `gfx90a:sramecc-`. A processor that has `sramecc` has it on by default. */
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

/** A plan is plain data, so that it can be sent to a worker. */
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
  /** These two sizes count threads. */
  readonly grid: Dim3;
  readonly groupSize: Dim3;
  readonly groups: Dim3;
  readonly groupCount: number;
  readonly wavesPerGroup: number;
  readonly ldsBytes: number;
  readonly stackBytes: number;
  readonly argumentsAt: number;
  readonly argumentBytes: number;
  readonly blockSharesCache: boolean;
}

/** The words of a kernel descriptor that say how its waves start. */
interface Descriptor {
  readonly argumentBytes: number;
  readonly entryOffset: number;
  readonly rsrc1: number;
  readonly rsrc2: number;
  readonly properties: number;
  readonly preload: number;
}

function viewOf(memory: Memory, address: number, size: number, what: string): DataView {
  const view = memory.view(address, size);
  if (!view)
    throw new EmulatorError("BAD_DISPATCH", `the ${what} at ${hex(address)} is not in mapped memory`);
  return view;
}

function demand(condition: boolean, problem: string): void {
  if (!condition) throw new EmulatorError("BAD_DISPATCH", problem);
}

function readDescriptor(memory: Memory, address: number): Descriptor {
  const view = viewOf(memory, address, DescriptorLayout.bytes, "kernel descriptor");
  return {
    argumentBytes: view.getUint32(DescriptorLayout.KERNARG_SIZE, true),
    entryOffset: Number(view.getBigInt64(DescriptorLayout.KERNEL_CODE_ENTRY_BYTE_OFFSET, true)),
    rsrc1: view.getUint32(DescriptorLayout.COMPUTE_PGM_RSRC1, true),
    rsrc2: view.getUint32(DescriptorLayout.COMPUTE_PGM_RSRC2, true),
    properties: view.getUint16(DescriptorLayout.KERNEL_CODE_PROPERTIES, true),
    preload: view.getUint16(DescriptorLayout.KERNARG_PRELOAD, true),
  };
}

export function readPlan(memory: Memory, request: DispatchRequest): Plan {
  const target = parseTargetId(request.processor);
  const generation = requireGeneration(target?.processor ?? request.processor);
  const packet = viewOf(memory, Number(request.packet), Packet.bytes, "dispatch packet");
  const address = Number(packet.getBigUint64(Packet.kernelObject, true));
  const descriptor = readDescriptor(memory, address);
  if (extract(descriptor.rsrc2, Rsrc2.ENABLE_EXCEPTIONS))
    throw new EmulatorError(
      "NOT_EMULATED",
      "the kernel asks to trap on arithmetic exceptions, which is not emulated",
    );
  const asksForWave32 = extract(descriptor.properties, CodeProperties.ENABLE_WAVEFRONT_SIZE32);
  const waveSize = asksForWave32 && TRAITS[generation].hasWave32 ? 32 : 64;

  const groupSize = dim3((axis) => packet.getUint16(Packet.workgroupSize + 2 * axis, true));
  const grid = dim3((axis) => packet.getUint32(Packet.gridSize + 4 * axis, true));
  const groups = dim3((axis) => Math.ceil(grid[axis] / groupSize[axis]));
  const ldsBytes = packet.getUint32(Packet.groupSegmentSize, true);
  const stackBytes = alignUp(packet.getUint32(Packet.privateSegmentSize, true), 4);
  const threads = volume(groupSize);
  demand(threads > 0 && threads <= LIMITS.threadsPerBlock, `a block cannot have ${threads} threads`);
  demand(
    ldsBytes <= TRAITS[generation].ldsBytes,
    `a block cannot have ${ldsBytes} bytes of LDS; the most is ${TRAITS[generation].ldsBytes}`,
  );
  demand(
    stackBytes <= LIMITS.stackBytes,
    `a stack cannot have ${stackBytes} bytes; the most is ${LIMITS.stackBytes}`,
  );

  const fullWaves = volume(groups) * Math.floor(threads / waveSize);
  const kernarg = Number(packet.getBigUint64(Packet.kernargAddress, true));
  const preloaded = preloadedArguments(memory, descriptor, kernarg);
  return {
    generation,
    waveSize,
    isa:
      packIsa(generation, waveSize, TRAITS[generation].hasSramEcc && target?.sramecc !== "off") |
      (threads === 1 ? SINGLE_LANE : 0) |
      (fullWaves >= MANY_WAVES ? NUMEROUS : 0),
    descriptor: address,
    entry: address + descriptor.entryOffset + (preloaded.length > 0 ? PRELOAD_PROLOGUE_BYTES : 0),
    mode: initialMode(descriptor),
    scalars: [
      ...userScalars(descriptor, request, { kernarg, preloaded, waveSize, stackBytes }),
      ...systemScalars(descriptor),
    ],
    threadIds: Math.min(extract(descriptor.rsrc2, Rsrc2.ENABLE_VGPR_WORKITEM_ID) + 1, 3),
    packsThreadIds: TRAITS[generation].packsThreadIds,
    grid,
    groupSize,
    groups,
    groupCount: volume(groups),
    wavesPerGroup: Math.ceil(threads / waveSize),
    ldsBytes,
    stackBytes,
    argumentsAt: kernarg,
    argumentBytes: descriptor.argumentBytes,
    blockSharesCache: !(TRAITS[generation].hasWave32 && extract(descriptor.rsrc1, Rsrc1.WGP_MODE)),
  };
}

function initialMode({ rsrc1 }: Descriptor): number {
  return (
    extract(rsrc1, Rsrc1.FLOAT_MODE) |
    (extract(rsrc1, Rsrc1.ENABLE_DX10_CLAMP) * ModeBit.dx10Clamp) |
    (extract(rsrc1, Rsrc1.ENABLE_IEEE_MODE) * ModeBit.ieee) |
    (extract(rsrc1, Rsrc1.FP16_OVFL) * ModeBit.saturateHalves)
  );
}

function preloadedArguments(memory: Memory, { preload }: Descriptor, kernarg: number): number[] {
  const first = kernarg + 4 * extract(preload, KernargPreload.OFFSET);
  return Array.from({ length: extract(preload, KernargPreload.LENGTH) }, (_, dword) =>
    viewOf(memory, first + 4 * dword, 4, "kernel argument").getUint32(0, true),
  );
}

/** The parts of a buffer resource's last dword: see "Buffer Resource" in the ISA manuals. */
const Resource = { selectsXyzw: 0xfac, dwordElements: 0x2_7000, indexStrideShift: 21 } as const;

/** The scratch descriptor covers all that follows its base, in dwords that are interleaved by lane. */
function scratchResource(waveSize: WaveSize): InitialScalar[] {
  const indexStride = Math.log2(waveSize / 8) << Resource.indexStrideShift;
  const unchecked = RangeCheck.unlessEmpty << BufferField.rangeCheck[1];
  const format = Resource.selectsXyzw | Resource.dwordElements | indexStride | ADD_THREAD_ID | unchecked;
  return ["scratchLow", "scratchHigh", DWORD_RANGE - 1, format];
}

/** Lists registers in the order in which they are loaded, each with the bit that asks for them. */
type Offer = readonly (readonly [enable: BitField, values: readonly InitialScalar[]])[];

function enabledIn(word: number, offer: Offer): InitialScalar[] {
  const scalars: InitialScalar[] = [];
  for (const [enable, values] of offer) if (extract(word, enable)) scalars.push(...values);
  return scalars;
}

const halves = (value: number | bigint = 0) => [
  Number(BigInt(value) & 0xffff_ffffn),
  Number(BigInt(value) >> 32n),
];

function userScalars(
  { properties, rsrc2 }: Descriptor,
  request: DispatchRequest,
  launch: { kernarg: number; preloaded: readonly number[]; waveSize: WaveSize; stackBytes: number },
): InitialScalar[] {
  const scalars = enabledIn(properties, [
    [CodeProperties.ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER, scratchResource(launch.waveSize)],
    [CodeProperties.ENABLE_SGPR_DISPATCH_PTR, halves(request.packet)],
    [CodeProperties.ENABLE_SGPR_QUEUE_PTR, halves(request.queue)],
    [CodeProperties.ENABLE_SGPR_KERNARG_SEGMENT_PTR, halves(launch.kernarg)],
    [CodeProperties.ENABLE_SGPR_DISPATCH_ID, halves(request.id)],
    [CodeProperties.ENABLE_SGPR_FLAT_SCRATCH_INIT, ["scratchLow", "scratchHigh"]],
    [CodeProperties.ENABLE_SGPR_PRIVATE_SEGMENT_SIZE, [launch.stackBytes]],
  ]).concat(launch.preloaded);
  // Some processors need more user registers declared than a kernel uses.
  while (scalars.length < extract(rsrc2, Rsrc2.USER_SGPR_COUNT)) scalars.push(0);
  demand(scalars.length <= MAX_USER_SGPRS, `a kernel cannot ask for ${scalars.length} user SGPRs`);
  return scalars;
}

function systemScalars({ rsrc2 }: Descriptor): InitialScalar[] {
  return enabledIn(rsrc2, [
    [Rsrc2.ENABLE_SGPR_WORKGROUP_ID_X, ["groupX"]],
    [Rsrc2.ENABLE_SGPR_WORKGROUP_ID_Y, ["groupY"]],
    [Rsrc2.ENABLE_SGPR_WORKGROUP_ID_Z, ["groupZ"]],
    [Rsrc2.ENABLE_SGPR_WORKGROUP_INFO, ["groupInfo"]],
    [Rsrc2.ENABLE_PRIVATE_SEGMENT, ["scratchOffset"]],
  ]);
}
