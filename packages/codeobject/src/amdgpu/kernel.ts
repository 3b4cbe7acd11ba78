import type { ElfFile } from "../elf/elf.ts";
import { corrupt } from "../error.ts";
import { DESCRIPTOR_SIZE, type KernelDescriptor, readDescriptor } from "./descriptor.ts";
import type { Fields } from "./fields.ts";
import type { MetadataMap } from "./msgpack.ts";

export interface AmdgpuArgument {
  readonly offset: number;
  readonly size: number;
  /** Such as `by_value`, `global_buffer` or `hidden_block_count_x`. The runtime fills in the hidden ones. */
  readonly kind: string;
  readonly name: string | undefined;
  readonly typeName: string | undefined;
  readonly addressSpace: string | undefined;
}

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
  /** Read when first asked for. */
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

function findDescriptor(elf: ElfFile, name: string): KernelDescriptor {
  const symbol = elf.symbol(name);
  if (!symbol?.section)
    throw corrupt(elf.file.place(0, "symbol table"), `lacks the kernel descriptor ${name}`);
  const offset = Number(symbol.value - symbol.section.address);
  if (offset < 0) throw corrupt(elf.file.place(symbol.section.offset, name), "lies before its section");
  return readDescriptor(
    elf.open(symbol.section).load(offset, DESCRIPTOR_SIZE, "kernel descriptor"),
    symbol.value,
  );
}

export function readKernel(elf: ElfFile, fields: Fields): AmdgpuKernel {
  const required = (key: string) => fields.count(key) ?? fields.missing(key);
  const symbol = fields.text(".symbol") ?? fields.missing(".symbol");
  const args = fields.maps(".args")?.map(readArgument) ?? [];
  let descriptor: KernelDescriptor | undefined;

  return {
    name: fields.text(".name") ?? fields.missing(".name"),
    symbol,
    waveSize: required(".wavefront_size"),
    arguments: args,
    explicitArgumentBytes: args.reduce(
      (end, { kind, offset, size }) => (kind.startsWith("hidden_") ? end : Math.max(end, offset + size)),
      0,
    ),
    kernargSize: required(".kernarg_segment_size"),
    kernargAlignment: required(".kernarg_segment_align"),
    groupSegmentSize: required(".group_segment_fixed_size"),
    privateSegmentSize: required(".private_segment_fixed_size"),
    usesDynamicStack: fields.flag(".uses_dynamic_stack") ?? false,
    sgprCount: required(".sgpr_count"),
    vgprCount: required(".vgpr_count"),
    agprCount: fields.count(".agpr_count"),
    sgprSpillCount: fields.count(".sgpr_spill_count"),
    vgprSpillCount: fields.count(".vgpr_spill_count"),
    maxThreadsPerBlock: required(".max_flat_workgroup_size"),
    requiredThreads: fields.counts(".reqd_workgroup_size"),
    get descriptor() {
      descriptor ??= findDescriptor(elf, symbol);
      return descriptor;
    },
    metadata: fields.map,
  };
}
