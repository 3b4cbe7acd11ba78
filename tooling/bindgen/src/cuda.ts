import { join } from "node:path";
import { banner, emitEnum, emitFunctions } from "./emit.ts";
import { readHeader } from "./header.ts";

const ENUMS = `CUresult CUdevice_attribute CUlimit CUfunction_attribute CUpointer_attribute CUctx_flags
  CUstream_flags CUevent_flags`;

const FUNCTIONS = `cuInit cuDriverGetVersion cuGetErrorName cuGetErrorString
  cuDeviceGet cuDeviceGetCount cuDeviceGetName cuDeviceGetUuid cuDeviceGetPCIBusId cuDeviceGetAttribute
  cuDeviceTotalMem
  cuDevicePrimaryCtxRetain cuDevicePrimaryCtxRelease cuDevicePrimaryCtxReset cuDevicePrimaryCtxSetFlags
  cuCtxCreate cuCtxDestroy cuCtxSetCurrent cuCtxGetCurrent cuCtxPushCurrent cuCtxPopCurrent cuCtxSynchronize
  cuCtxGetLimit cuCtxSetLimit
  cuModuleLoadData cuModuleUnload cuModuleGetFunction cuModuleGetGlobal
  cuFuncGetAttribute cuFuncSetAttribute cuOccupancyMaxActiveBlocksPerMultiprocessor
  cuMemGetInfo cuMemAlloc cuMemAllocManaged cuMemFree cuMemAllocAsync cuMemFreeAsync cuMemGetAddressRange
  cuMemHostAlloc cuMemFreeHost cuMemHostRegister cuMemHostUnregister cuMemHostGetDevicePointer
  cuPointerGetAttribute
  cuMemcpyHtoD cuMemcpyDtoH cuMemcpyDtoD cuMemcpyHtoDAsync cuMemcpyDtoHAsync cuMemcpyDtoDAsync
  cuMemsetD8 cuMemsetD8Async cuMemsetD32 cuMemsetD32Async
  cuStreamCreate cuStreamDestroy cuStreamQuery cuStreamSynchronize cuStreamWaitEvent
  cuEventCreate cuEventDestroy cuEventRecord cuEventQuery cuEventSynchronize cuEventElapsedTime
  cuLaunchKernel cuLaunchCooperativeKernel`;

const CONSTANTS = `CU_MEMHOSTALLOC_PORTABLE CU_MEMHOSTALLOC_DEVICEMAP CU_MEMHOSTALLOC_WRITECOMBINED
  CU_MEMHOSTREGISTER_PORTABLE CU_MEMHOSTREGISTER_DEVICEMAP CU_MEMHOSTREGISTER_READ_ONLY
  CU_LAUNCH_PARAM_END_AS_INT CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT`;

const words = (list: string) => list.split(/\s+/);

/** The generated files of `@gpu/cuda-ffi`, by their path in the repository. */
export function generateCuda(): Record<string, string> {
  const header = readHeader(join(process.env.CUDA_PATH ?? "/usr/local/cuda", "include/cuda.h"));
  const constants = words(CONSTANTS).map((name) => `export const ${name} = ${header.macros.get(name)};\n`);
  const enums = words(ENUMS).map((name) => emitEnum(header, name));
  const file = (...parts: string[]) => [banner("cuda.h"), ...parts].join("\n");
  return {
    "packages/cuda-ffi/src/generated/constants.ts": file(constants.join(""), ...enums),
    "packages/cuda-ffi/src/generated/functions.ts": file(emitFunctions(header, words(FUNCTIONS))),
  };
}
