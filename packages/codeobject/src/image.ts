import { type AmdgpuImage, readAmdgpuImage } from "./amdgpu/image.ts";
import { type CubinImage, readCubinImage } from "./cuda/image.ts";
import { ELF_MAGIC, EM, ET, SHT } from "./elf/constants.ts";
import { ElfFile } from "./elf/elf.ts";
import { CodeObjectError, corrupt } from "./error.ts";
import { type FileKind, identify } from "./identify.ts";
import { Reader } from "./reader.ts";

/** Machine code for one GPU target. */
export type Image = AmdgpuImage | CubinImage;

const BUILD_FOR_GPU = "build it for amdgcn-amd-amdhsa or nvptx64-nvidia-cuda, as `gpu cc` does";

/** Reads an AMDGPU or NVIDIA ELF file, linked or not. */
export function parseImage(file: Reader): Image {
  const elf = new ElfFile(file);
  // A driver is handed the bytes without their length, so a file that was cut short must be caught here.
  if (elf.segments.length === 0 && elf.sections.length === 0) {
    throw corrupt(file.place(0, "ELF header"), "lists neither sections nor segments");
  }
  for (const section of elf.sections) {
    if (section.type !== SHT.NULL && section.type <= SHT.DYNSYM) elf.open(section);
  }
  return elf.machine === EM.AMDGPU ? readAmdgpuImage(elf) : readCubinImage(elf);
}

function unlinkedObject(image: Image): CodeObjectError {
  return new CodeObjectError(
    "UNLINKED_OBJECT",
    `this is an unlinked object file for ${image.target}, not a GPU executable; link it first`,
    { offset: 16, field: "e_type" },
  );
}

/** Says why a file that is not an image cannot be loaded. */
export function refusal(file: Reader, kind: Exclude<FileKind, "amdgpu" | "cubin">): CodeObjectError {
  switch (kind) {
    case "host-elf":
    case "pe":
    case "coff":
    case "mach-o": {
      const isObject = kind === "coff" || (kind === "host-elf" && file.u16(16, "e_type") === ET.REL);
      const what = isObject ? "object file" : "executable or library";
      return new CodeObjectError(
        "HOST_EXECUTABLE",
        `this is a host ${what}, not a GPU executable; ${BUILD_FOR_GPU}`,
        kind === "host-elf" ? file.place(18, "e_machine") : file.place(0, "magic"),
      );
    }
    case "bitcode":
      return new CodeObjectError("BITCODE", "this is LLVM bitcode, not a GPU executable; link it first");
    case "ptx":
      return new CodeObjectError("PTX", "this is PTX text, not a GPU executable; assemble and link it first");
    case "spirv":
      return new CodeObjectError("UNSUPPORTED", `this is SPIR-V, not a GPU executable; ${BUILD_FOR_GPU}`);
    case "archive":
    case "thin-archive":
      return new CodeObjectError(
        "CONTAINER",
        "this is a static archive, not a GPU executable; link it first",
      );
    case "bundle":
    case "compressed-bundle":
    case "offload-binary":
    case "fatbin":
    case "kernel-pack":
      return new CodeObjectError("CONTAINER", `this is a container (${kind}), not a single GPU executable`);
    case "unknown":
      if (file.size === 0) return new CodeObjectError("EMPTY_FILE", "the file is empty");
      if (file.size < ELF_MAGIC.length && file.matches(0, ELF_MAGIC.slice(0, file.size))) {
        return new CodeObjectError("TRUNCATED", `truncated: the file ends after ${file.size} bytes`);
      }
      return new CodeObjectError(
        "UNKNOWN_FORMAT",
        "this is not a GPU binary: expected an AMDGPU code object, a cubin or a container of them",
      );
  }
}

/**
 * Reads an image that a device can load. The result refers to `bytes` and parses most of them only on demand,
 * so its properties can throw `CodeObjectError` too.
 */
export function readImage(bytes: Uint8Array): Image {
  const file = Reader.of(bytes);
  const kind = identify(file);
  if (kind !== "amdgpu" && kind !== "cubin") throw refusal(file, kind);
  const image = parseImage(file);
  if (image.elf.type === ET.REL) throw unlinkedObject(image);
  return image;
}
