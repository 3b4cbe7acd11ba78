import type { Elf, ElfFile } from "../elf/elf.ts";
import { corrupt, unsupported } from "../error.ts";
import { checkKernelCount } from "../limits.ts";
import { Fields } from "./fields.ts";
import { hardwareOf } from "./hardware.ts";
import { type AmdgpuKernel, readKernel } from "./kernel.ts";
import { type MetadataMap, messagePackDecoder } from "./msgpack.ts";
import { formatTargetId, type TargetId, targetIdOf } from "./target.ts";
import { verifyAmdgpu } from "./verify.ts";

/** An AMDGPU code object for HSA. Its metadata is parsed when first asked for. */
export interface AmdgpuImage {
  readonly vendor: "amd";
  readonly bytes: Uint8Array;
  readonly elf: Elf;
  /** Such as `gfx90a:xnack-`. */
  readonly target: string;
  readonly targetId: TargetId;
  /** 3 to 6. */
  readonly codeObjectVersion: number;
  /** The revision of a generic target, and 0 for any other. */
  readonly genericVersion: number;
  readonly kernels: readonly AmdgpuKernel[];
  /** Each metadata note in full. A file that was linked without LTO has one for each object. */
  readonly metadata: readonly MetadataMap[];
  /** Throws unless the file is sound throughout. Drivers trust what they load, and damage can crash them. */
  verify(): void;
}

const ELFOSABI_AMDGPU_HSA = 64;
const NT_AMDGPU_METADATA = 32;

function readMetadata(elf: ElfFile): Fields[] {
  const decode = messagePackDecoder();
  const documents: Fields[] = [];
  for (const { owner, type, contents } of elf.notes()) {
    if (owner !== "AMDGPU" || type !== NT_AMDGPU_METADATA) continue;
    documents.push(new Fields(decode(contents), contents.place(0, "metadata")));
  }
  if (documents.length === 0 && elf.symbols.some(({ name, defined }) => defined && name.endsWith(".kd"))) {
    throw corrupt(elf.file.place(0, "code object"), "has kernels but no metadata note to describe them");
  }
  return documents;
}

function readKernels(elf: ElfFile, documents: readonly Fields[], processor: string): AmdgpuKernel[] {
  const kernels = documents.flatMap(
    (document) => document.maps("amdhsa.kernels") ?? document.missing("amdhsa.kernels"),
  );
  checkKernelCount(kernels.length, elf.file.place(0, "code object"));
  const hardware = hardwareOf(processor);
  return kernels.map((fields) => readKernel(elf, fields, hardware));
}

export function readAmdgpuImage(elf: ElfFile): AmdgpuImage {
  if (elf.osAbi !== ELFOSABI_AMDGPU_HSA) {
    throw unsupported(elf.file.place(7, "EI_OSABI"), "an AMDGPU image for a runtime other than HSA");
  }
  const version = elf.abiVersion + 2;
  if (version < 3 || version > 6) {
    throw unsupported(elf.file.place(8, "EI_ABIVERSION"), `AMDGPU code object version ${version}`);
  }

  let bytes: Uint8Array | undefined;
  let notes: Fields[] | undefined;
  let kernels: AmdgpuKernel[] | undefined;
  const documents = () => {
    notes ??= readMetadata(elf);
    return notes;
  };
  const targetId = targetIdOf(elf.flags, version, () => documents()[0]?.text("amdhsa.target"));

  return {
    vendor: "amd",
    elf,
    target: formatTargetId(targetId),
    targetId,
    codeObjectVersion: version,
    genericVersion: version >= 6 ? elf.flags >>> 24 : 0,
    get bytes() {
      bytes ??= elf.file.bytes(0, elf.file.size, "image");
      return bytes;
    },
    get kernels() {
      kernels ??= readKernels(elf, documents(), targetId.processor);
      return kernels;
    },
    get metadata() {
      return documents().map(({ map }) => map);
    },
    verify: () => verifyAmdgpu(elf),
  };
}
