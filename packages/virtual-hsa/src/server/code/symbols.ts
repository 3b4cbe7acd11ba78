/** The kernels and variables that an executable has. */

import { type AmdgpuImage, type AmdgpuKernel, SHF, STB, STT } from "@gpu/codeobject";
import * as hsa from "../../generated/constants.ts";
import { type Attributes, bool, text, u32, u64 } from "../link/values.ts";
import type { Agent } from "../system/topology.ts";

/** HSA asks for at least this alignment of a kernel's arguments. */
const KERNARG_ALIGNMENT = 16;

export interface Definition {
  readonly name: string;
  /** A variable that the program has defined for all agents has none. */
  readonly agent: Agent | undefined;
  /** A kernel's address is its descriptor's, which is what a dispatch packet names. */
  readonly address: bigint;
  readonly size: number;
  readonly alignment: number;
  readonly isReadOnly: boolean;
  readonly kernel?: AmdgpuKernel | undefined;
}

export interface ExecutableSymbol extends Definition {
  readonly handle: number;
}

/** What an image that is loaded at `base` defines for others to use. */
export function definitionsIn(image: AmdgpuImage, base: bigint, agent: Agent): Definition[] {
  const kernels = new Map(image.kernels.map((kernel) => [kernel.symbol, kernel]));
  // An image that has not been stripped has each of these in two tables.
  const exported = new Map(
    image.elf.symbols
      .filter(({ type, defined, binding }) => type === STT.OBJECT && defined && binding !== STB.LOCAL)
      .map((symbol) => [symbol.name, symbol]),
  );
  return Array.from(exported.values(), ({ name, value, size, section }) => ({
    name,
    agent,
    address: base + value,
    size,
    alignment: section?.alignment ?? 1,
    isReadOnly: !((section?.flags ?? 0) & SHF.WRITE),
    kernel: kernels.get(name),
  }));
}

function kernelAttributes(kernel: AmdgpuKernel): Attributes {
  return {
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_TYPE]: u32(hsa.HSA_SYMBOL_KIND_KERNEL),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE]: u32(kernel.descriptor.kernargSize),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_ALIGNMENT]: u32(KERNARG_ALIGNMENT),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE]: u32(kernel.descriptor.groupSegmentFixedSize),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE]: u32(
      kernel.descriptor.privateSegmentFixedSize,
    ),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK]: bool(kernel.usesDynamicStack),
    [hsa.HSA_CODE_SYMBOL_INFO_KERNEL_WAVEFRONT_SIZE]: u32(kernel.waveSize),
  };
}

function variableAttributes({ size, alignment, isReadOnly }: Definition): Attributes {
  return {
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_TYPE]: u32(hsa.HSA_SYMBOL_KIND_VARIABLE),
    // Only the code objects of HSAIL had other allocations and segments.
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ALLOCATION]: u32(hsa.HSA_VARIABLE_ALLOCATION_PROGRAM),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SEGMENT]: u32(hsa.HSA_VARIABLE_SEGMENT_GLOBAL),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ALIGNMENT]: u32(alignment),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE]: u32(size),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST]: bool(isReadOnly),
  };
}

export function symbolAttributes(symbol: Definition): Attributes {
  const { name, agent, address, kernel } = symbol;
  return {
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH]: u32(Buffer.byteLength(name)),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_NAME]: text(name),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_MODULE_NAME_LENGTH]: u32(0),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_MODULE_NAME]: text(""),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_AGENT]: u64(agent?.handle ?? 0),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_LINKAGE]: u32(hsa.HSA_SYMBOL_LINKAGE_PROGRAM),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_IS_DEFINITION]: bool(true),
    // ROCr answers these three for every kind of symbol.
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS]: u64(address),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT]: u64(address),
    [hsa.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_CALL_CONVENTION]: u32(0),
    ...(kernel ? kernelAttributes(kernel) : variableAttributes(symbol)),
  };
}
