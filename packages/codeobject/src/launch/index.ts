// AMD's launch ABI, for whatever starts a kernel: a runtime's client or an emulator.
export {
  DEFAULT_STACK_BYTES,
  dimensionsOf,
  type HiddenArguments,
  kernargsFor,
  type LaunchShape,
  maxStackBytes,
  stackBytesFor,
} from "./abi.ts";
export {
  type BitField,
  CodeProperties,
  DescriptorLayout,
  extract,
  KernargPreload,
  PRELOAD_PROLOGUE_BYTES,
  Rsrc1,
  Rsrc2,
  Rsrc3,
} from "./descriptor-fields.ts";
