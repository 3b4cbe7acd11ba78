import type { AmdgpuImage } from "../amdgpu/image.ts";
import type { AmdgpuKernel } from "../amdgpu/kernel.ts";
import type { Found } from "../containers/found.ts";
import { findImages, locate } from "../containers/search.ts";
import type { CubinImage } from "../cuda/image.ts";
import type { CubinKernel } from "../cuda/kernel.ts";
import { demangle } from "../demangle/index.ts";
import { ET } from "../elf/constants.ts";
import { amdOccupancy } from "../occupancy/amd.ts";
import { nvidiaOccupancy } from "../occupancy/nvidia.ts";
import type { Source } from "../reader.ts";
import { type ImageReport, type KernelReport, type Report, SCHEMA_VERSION } from "./schema.ts";

function namedOnly(name: string): KernelReport {
  return {
    name,
    demangledName: demangle(name),
    waveSize: null,
    registers: null,
    accumulationRegisters: null,
    scalarRegisters: null,
    spills: null,
    scalarSpills: null,
    sharedBytes: null,
    stackBytes: null,
    dynamicStack: null,
    localBytes: null,
    constantBytes: null,
    maxThreadsPerBlock: null,
    occupancy: null,
    argumentBytes: null,
    arguments: null,
  };
}

function describeAmd(image: AmdgpuImage, kernel: AmdgpuKernel): KernelReport {
  return {
    ...namedOnly(kernel.name),
    waveSize: kernel.waveSize,
    registers: kernel.vgprCount,
    accumulationRegisters: kernel.agprCount ?? null,
    scalarRegisters: kernel.sgprCount,
    spills: kernel.vgprSpillCount ?? null,
    scalarSpills: kernel.sgprSpillCount ?? null,
    sharedBytes: kernel.groupSegmentSize,
    stackBytes: kernel.privateSegmentSize,
    // Before version 5, the compiler may add a guess to the stack size and not say so.
    dynamicStack: kernel.usesDynamicStack || (".uses_dynamic_stack" in kernel.metadata ? false : null),
    maxThreadsPerBlock: kernel.maxThreadsPerBlock,
    occupancy: amdOccupancy(image.targetId.processor, kernel) ?? null,
    argumentBytes: kernel.explicitArgumentBytes,
    arguments: kernel.arguments
      .filter(({ kind }) => !kind.startsWith("hidden_"))
      .map(({ offset, size, kind, name }) => ({ offset, size, kind, name: name ?? null })),
  };
}

function describeNvidia(image: CubinImage, kernel: CubinKernel): KernelReport {
  return {
    ...namedOnly(kernel.name),
    waveSize: kernel.waveSize,
    registers: kernel.registers,
    spills: kernel.spillInstructions ?? null,
    sharedBytes: kernel.sharedBytes,
    stackBytes: kernel.stackBytes ?? kernel.frameBytes ?? null,
    dynamicStack: kernel.stackBytes === undefined,
    localBytes: kernel.localBytes,
    constantBytes: Object.values(kernel.constantBytes).reduce((total, size) => total + size, 0),
    maxThreadsPerBlock: kernel.maxThreadsPerBlock ?? null,
    occupancy: nvidiaOccupancy(image, kernel) ?? null,
    argumentBytes: kernel.explicitArgumentBytes,
    arguments: kernel.arguments.map(({ offset, size }) => ({ offset, size, kind: null, name: null })),
  };
}

function describeKernels(found: Found): KernelReport[] | null {
  if ("reason" in found) return null;
  if ("ptx" in found) return found.ptx.entries.map((name) => ({ ...namedOnly(name), waveSize: 32 }));
  const { image } = found;
  return image.vendor === "amd"
    ? image.kernels.map((kernel) => describeAmd(image, kernel))
    : image.kernels.map((kernel) => describeNvidia(image, kernel));
}

/** Puts either vendor's code in the same terms. */
export function describeImage(found: Found): ImageReport {
  const image = "image" in found ? found.image : undefined;
  try {
    return {
      path: found.path,
      format: found.format,
      target: found.target ?? null,
      size: found.size,
      codeObjectVersion: image?.vendor === "amd" ? image.codeObjectVersion : null,
      linked: image ? image.elf.type !== ET.REL : null,
      unreadable: "reason" in found ? found.reason : null,
      kernels: describeKernels(found),
    };
  } catch (error) {
    throw locate(error, found);
  }
}

/** Every kernel in a file, for whichever GPUs. */
export async function inspect(input: Uint8Array | Source): Promise<Report> {
  const images: ImageReport[] = [];
  for await (const found of findImages(input)) images.push(describeImage(found));
  return { schemaVersion: SCHEMA_VERSION, images };
}
