// What loading one image needs. It imports no library, to keep a loader's start-up short.
export type { KernelDescriptor } from "./amdgpu/descriptor.ts";
export type { AmdgpuImage } from "./amdgpu/image.ts";
export type { AmdgpuArgument, AmdgpuKernel } from "./amdgpu/kernel.ts";
export type { MetadataMap, MetadataValue } from "./amdgpu/msgpack.ts";
export {
  type FeatureSetting,
  formatTargetId,
  parseTargetId,
  type TargetId,
  withFeatures,
} from "./amdgpu/target.ts";
export type { CubinImage } from "./cuda/image.ts";
export type { CubinKernel, CubinParameter } from "./cuda/kernel.ts";
export { EM, ET, PF, PT, SHF, SHT, STB, STT } from "./elf/constants.ts";
export type { Elf } from "./elf/elf.ts";
export type { ElfRelocation } from "./elf/relocation.ts";
export type { ElfSection } from "./elf/section.ts";
export type { ElfSegment } from "./elf/segment.ts";
export type { ElfSymbol } from "./elf/symbol.ts";
export { CodeObjectError, type CodeObjectErrorCode } from "./error.ts";
export { type Image, readImage } from "./image.ts";
export { bestMatch, matchTarget, type TargetMatch } from "./match.ts";
export type { Source } from "./reader.ts";
export { escapeText } from "./text.ts";
