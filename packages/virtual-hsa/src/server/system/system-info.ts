/** Questions about the runtime as a whole, and about its extensions. */

import * as hsa from "../../generated/constants.ts";
import { demand, type Handlers, StatusError } from "../link/calls.ts";
import { type Attributes, bool, lookUp, u16, u32, u64 } from "../link/values.ts";
import type { Topology } from "./topology.ts";

/** HIP 6 takes the system's timestamps for nanoseconds, whatever this says. */
export const SYSTEM_CLOCK_FREQUENCY = 1e9;

/** There are no images. The extension is claimed all the same, since HIP takes its pitch alignment from there. */
export const GPU_EXTENSIONS = [hsa.HSA_EXTENSION_IMAGES, hsa.HSA_EXTENSION_AMD_PROFILER];
const SYSTEM_EXTENSIONS = [...GPU_EXTENSIONS, hsa.HSA_EXTENSION_AMD_LOADER];

export function extensionMask(extensions: readonly number[]): Uint8Array {
  const mask = new Uint8Array(128);
  for (const extension of extensions) (mask[extension >> 3] as number) |= 1 << (extension & 7);
  return mask;
}

function isSupported(
  extensions: readonly number[],
  extension: number,
  major: number,
  minor: number,
): Uint8Array {
  const isAmds = extension >= hsa.HSA_AMD_FIRST_EXTENSION && extension <= hsa.HSA_AMD_LAST_EXTENSION;
  demand(extension <= hsa.HSA_EXTENSION_STD_LAST || isAmds);
  return bool(extensions.includes(extension) && major === 1 && minor === 0);
}

export function systemHandlers(topology: Topology): Handlers {
  const attributes: Attributes = {
    [hsa.HSA_SYSTEM_INFO_VERSION_MAJOR]: u16(1),
    [hsa.HSA_SYSTEM_INFO_VERSION_MINOR]: u16(1),
    [hsa.HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY]: u64(SYSTEM_CLOCK_FREQUENCY),
    [hsa.HSA_SYSTEM_INFO_SIGNAL_MAX_WAIT]: u64(2n ** 64n - 1n),
    [hsa.HSA_SYSTEM_INFO_ENDIANNESS]: u32(hsa.HSA_ENDIANNESS_LITTLE),
    [hsa.HSA_SYSTEM_INFO_MACHINE_MODEL]: u32(hsa.HSA_MACHINE_MODEL_LARGE),
    [hsa.HSA_SYSTEM_INFO_EXTENSIONS]: extensionMask(GPU_EXTENSIONS),
    // Without SVM, HIP takes managed memory from the host's pool, where kernels run at full speed. With it, HIP takes the
    // program's own.
    [hsa.HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED]: bool(topology.hasUnifiedMemory),
    [hsa.HSA_AMD_SYSTEM_INFO_SVM_ACCESSIBLE_BY_DEFAULT]: bool(topology.hasUnifiedMemory),
    [hsa.HSA_AMD_SYSTEM_INFO_XNACK_ENABLED]: bool(topology.hasUnifiedMemory),
    [hsa.HSA_AMD_SYSTEM_INFO_MWAITX_ENABLED]: bool(false),
    [hsa.HSA_AMD_SYSTEM_INFO_DMABUF_SUPPORTED]: bool(false),
    [hsa.HSA_AMD_SYSTEM_INFO_VIRTUAL_MEM_API_SUPPORTED]: bool(false),
    [hsa.HSA_AMD_SYSTEM_INFO_EXT_VERSION_MAJOR]: u16(1),
    [hsa.HSA_AMD_SYSTEM_INFO_EXT_VERSION_MINOR]: u16(6),
  };
  return {
    hsa_system_get_info: ({ args: [attribute] }) => lookUp(attributes, attribute),

    hsa_system_extension_supported: ({ args: [extension, major, minor] }) =>
      isSupported(SYSTEM_EXTENSIONS, extension, major, minor),

    hsa_agent_extension_supported: ({ args: [extension, agent, major, minor] }) =>
      isSupported(topology.agents.get(agent).isGpu ? GPU_EXTENSIONS : [], extension, major, minor),

    // The library has the loader's table itself.
    hsa_system_get_major_extension_table({ args: [extension] }) {
      throw new StatusError(
        hsa.HSA_STATUS_ERROR,
        `the emulated GPU has no table for the HSA extension ${extension}`,
      );
    },
  };
}
