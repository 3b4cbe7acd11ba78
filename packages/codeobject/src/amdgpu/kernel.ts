import type { ElfFile } from "../elf/elf.ts";
import { findDescriptor, type KernelDescriptor } from "./descriptor.ts";
import type { Fields } from "./fields.ts";
import type { Hardware } from "./hardware.ts";
import type { MetadataMap } from "./msgpack.ts";
import { type Resources, resourcesOf } from "./resources.ts";

/** One argument of an AMD kernel, explicit or hidden, as its metadata describes it. */
export interface AmdgpuArgument {
  readonly offset: number;
  readonly size: number;
  /** Such as `by_value`, `global_buffer` or `hidden_block_count_x`. The runtime fills in the hidden ones. */
  readonly kind: string;
  readonly name: string | undefined;
  readonly typeName: string | undefined;
  readonly addressSpace: string | undefined;
}

/** Sizes and counts are the metadata's, except where the descriptor, which the hardware obeys, disagrees. */
export interface AmdgpuKernel {
  readonly name: string;
  /** The descriptor's symbol, by which HSA knows the kernel: the name and `.kd`. */
  readonly symbol: string;
  readonly waveSize: number;
  /** Explicit, then hidden. */
  readonly arguments: readonly AmdgpuArgument[];
  /** Where the last explicit argument ends. */
  readonly explicitArgumentBytes: number;
  readonly kernargSize: number;
  readonly kernargAlignment: number;
  /** LDS for each block. */
  readonly groupSegmentSize: number;
  /** Stack for each thread. With `usesDynamicStack`, only the part that the compiler could bound. */
  readonly privateSegmentSize: number;
  readonly usesDynamicStack: boolean;
  readonly sgprCount: number;
  /** Includes the accumulation registers. */
  readonly vgprCount: number;
  readonly agprCount: number | undefined;
  readonly sgprSpillCount: number | undefined;
  readonly vgprSpillCount: number | undefined;
  readonly maxThreadsPerBlock: number;
  readonly requiredThreads: readonly number[] | undefined;
  /** Reading this throws if the image lacks it. */
  readonly descriptor: KernelDescriptor;
  /** Everything that the compiler recorded, under its own keys, such as `.language`. */
  readonly metadata: MetadataMap;
}

function readArgument(fields: Fields): AmdgpuArgument {
  return {
    offset: fields.count(".offset") ?? fields.missing(".offset"),
    size: fields.count(".size") ?? fields.missing(".size"),
    kind: fields.text(".value_kind") ?? fields.missing(".value_kind"),
    name: fields.text(".name"),
    typeName: fields.text(".type_name"),
    addressSpace: fields.text(".address_space"),
  };
}

function statedResources(fields: Fields): Resources {
  const required = (key: string) => fields.count(key) ?? fields.missing(key);
  return {
    waveSize: required(".wavefront_size"),
    groupSegmentSize: required(".group_segment_fixed_size"),
    privateSegmentSize: required(".private_segment_fixed_size"),
    usesDynamicStack: fields.flag(".uses_dynamic_stack") ?? false,
    sgprCount: required(".sgpr_count"),
    vgprCount: required(".vgpr_count"),
    agprCount: fields.count(".agpr_count"),
    maxThreadsPerBlock: required(".max_flat_workgroup_size"),
    requiredThreads: fields.counts(".reqd_workgroup_size"),
  };
}

export function readKernel(elf: ElfFile, fields: Fields, hardware: Hardware | undefined): AmdgpuKernel {
  const symbol = fields.text(".symbol") ?? fields.missing(".symbol");
  const args = fields.maps(".args")?.map(readArgument) ?? [];
  const stated = statedResources(fields);
  // A kernel that has no descriptor cannot be launched, but it must not hide the image's other kernels.
  const descriptor = elf.symbol(symbol) && findDescriptor(elf, symbol);

  return {
    name: fields.text(".name") ?? fields.missing(".name"),
    symbol,
    ...(descriptor ? resourcesOf(stated, descriptor, hardware) : stated),
    arguments: args,
    explicitArgumentBytes: args.reduce(
      (end, { kind, offset, size }) => (kind.startsWith("hidden_") ? end : Math.max(end, offset + size)),
      0,
    ),
    kernargSize: fields.count(".kernarg_segment_size") ?? fields.missing(".kernarg_segment_size"),
    kernargAlignment: fields.count(".kernarg_segment_align") ?? fields.missing(".kernarg_segment_align"),
    sgprSpillCount: fields.count(".sgpr_spill_count"),
    vgprSpillCount: fields.count(".vgpr_spill_count"),
    get descriptor() {
      return descriptor ?? findDescriptor(elf, symbol);
    },
    metadata: fields.map,
  };
}
