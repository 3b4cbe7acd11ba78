// Generated from the facts in cuda.h by `pnpm generate`. Do not edit.

/** An address, a typed array whose bytes the call may use, or NULL. */
export type Pointer = bigint | ArrayBufferView | null;

export interface Functions {
  cuInit(Flags: number): number;
  cuDriverGetVersion(driverVersion: Pointer): number;
  cuGetErrorName(error: number, pStr: Pointer): number;
  cuGetErrorString(error: number, pStr: Pointer): number;
  cuDeviceGet(device: Pointer, ordinal: number): number;
  cuDeviceGetCount(count: Pointer): number;
  cuDeviceGetName(name: Pointer, len: number, dev: number): number;
  cuDeviceGetUuid(uuid: Pointer, dev: number): number;
  cuDeviceGetPCIBusId(pciBusId: Pointer, len: number, dev: number): number;
  cuDeviceGetAttribute(pi: Pointer, attrib: number, dev: number): number;
  cuDeviceTotalMem(bytes: Pointer, dev: number): number;
  cuDevicePrimaryCtxRetain(pctx: Pointer, dev: number): number;
  cuDevicePrimaryCtxRelease(dev: number): number;
  cuDevicePrimaryCtxReset(dev: number): number;
  cuDevicePrimaryCtxSetFlags(dev: number, flags: number): number;
  cuCtxCreate(pctx: Pointer, ctxCreateParams: Pointer, flags: number, dev: number): number;
  cuCtxDestroy(ctx: Pointer): number;
  cuCtxSetCurrent(ctx: Pointer): number;
  cuCtxGetCurrent(pctx: Pointer): number;
  cuCtxPushCurrent(ctx: Pointer): number;
  cuCtxPopCurrent(pctx: Pointer): number;
  cuCtxSynchronize(): number;
  cuCtxGetLimit(pvalue: Pointer, limit: number): number;
  cuCtxSetLimit(limit: number, value: bigint | number): number;
  cuModuleLoadData(module: Pointer, image: Pointer): number;
  cuModuleUnload(hmod: Pointer): number;
  cuModuleGetFunction(hfunc: Pointer, hmod: Pointer, name: string | null): number;
  cuModuleGetGlobal(dptr: Pointer, bytes: Pointer, hmod: Pointer, name: string | null): number;
  cuFuncGetAttribute(pi: Pointer, attrib: number, hfunc: Pointer): number;
  cuFuncSetAttribute(hfunc: Pointer, attrib: number, value: number): number;
  cuOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks: Pointer, func: Pointer, blockSize: number, dynamicSMemSize: bigint | number): number;
  cuMemGetInfo(free: Pointer, total: Pointer): number;
  cuMemAlloc(dptr: Pointer, bytesize: bigint | number): number;
  cuMemAllocManaged(dptr: Pointer, bytesize: bigint | number, flags: number): number;
  cuMemFree(dptr: bigint | number): number;
  cuMemAllocAsync(dptr: Pointer, bytesize: bigint | number, hStream: Pointer): number;
  cuMemFreeAsync(dptr: bigint | number, hStream: Pointer): number;
  cuMemGetAddressRange(pbase: Pointer, psize: Pointer, dptr: bigint | number): number;
  cuMemHostAlloc(pp: Pointer, bytesize: bigint | number, Flags: number): number;
  cuMemFreeHost(p: Pointer): number;
  cuMemHostRegister(p: Pointer, bytesize: bigint | number, Flags: number): number;
  cuMemHostUnregister(p: Pointer): number;
  cuMemHostGetDevicePointer(pdptr: Pointer, p: Pointer, Flags: number): number;
  cuPointerGetAttribute(data: Pointer, attribute: number, ptr: bigint | number): number;
  cuMemcpyHtoD(dstDevice: bigint | number, srcHost: Pointer, ByteCount: bigint | number): number;
  cuMemcpyDtoH(dstHost: Pointer, srcDevice: bigint | number, ByteCount: bigint | number): number;
  cuMemcpyDtoD(dstDevice: bigint | number, srcDevice: bigint | number, ByteCount: bigint | number): number;
  cuMemcpyHtoDAsync(dstDevice: bigint | number, srcHost: Pointer, ByteCount: bigint | number, hStream: Pointer): number;
  cuMemcpyDtoHAsync(dstHost: Pointer, srcDevice: bigint | number, ByteCount: bigint | number, hStream: Pointer): number;
  cuMemcpyDtoDAsync(dstDevice: bigint | number, srcDevice: bigint | number, ByteCount: bigint | number, hStream: Pointer): number;
  cuMemsetD8(dstDevice: bigint | number, uc: number, N: bigint | number): number;
  cuMemsetD8Async(dstDevice: bigint | number, uc: number, N: bigint | number, hStream: Pointer): number;
  cuMemsetD32(dstDevice: bigint | number, ui: number, N: bigint | number): number;
  cuMemsetD32Async(dstDevice: bigint | number, ui: number, N: bigint | number, hStream: Pointer): number;
  cuStreamCreate(phStream: Pointer, Flags: number): number;
  cuStreamDestroy(hStream: Pointer): number;
  cuStreamQuery(hStream: Pointer): number;
  cuStreamSynchronize(hStream: Pointer): number;
  cuStreamWaitEvent(hStream: Pointer, hEvent: Pointer, Flags: number): number;
  cuEventCreate(phEvent: Pointer, Flags: number): number;
  cuEventDestroy(hEvent: Pointer): number;
  cuEventRecord(hEvent: Pointer, hStream: Pointer): number;
  cuEventQuery(hEvent: Pointer): number;
  cuEventSynchronize(hEvent: Pointer): number;
  cuEventElapsedTime(pMilliseconds: Pointer, hStart: Pointer, hEnd: Pointer): number;
  cuLaunchKernel(f: Pointer, gridDimX: number, gridDimY: number, gridDimZ: number, blockDimX: number, blockDimY: number, blockDimZ: number, sharedMemBytes: number, hStream: Pointer, kernelParams: Pointer, extra: Pointer): number;
  cuLaunchCooperativeKernel(f: Pointer, gridDimX: number, gridDimY: number, gridDimZ: number, blockDimX: number, blockDimY: number, blockDimZ: number, sharedMemBytes: number, hStream: Pointer, kernelParams: Pointer): number;
}

/** The exported symbol, the result type and the parameter types. */
export const signatures = {
  cuInit: ["cuInit", "int32_t", ["uint32_t"]],
  cuDriverGetVersion: ["cuDriverGetVersion", "int32_t", ["void *"]],
  cuGetErrorName: ["cuGetErrorName", "int32_t", ["int32_t", "void *"]],
  cuGetErrorString: ["cuGetErrorString", "int32_t", ["int32_t", "void *"]],
  cuDeviceGet: ["cuDeviceGet", "int32_t", ["void *", "int32_t"]],
  cuDeviceGetCount: ["cuDeviceGetCount", "int32_t", ["void *"]],
  cuDeviceGetName: ["cuDeviceGetName", "int32_t", ["void *", "int32_t", "int32_t"]],
  cuDeviceGetUuid: ["cuDeviceGetUuid_v2", "int32_t", ["void *", "int32_t"]],
  cuDeviceGetPCIBusId: ["cuDeviceGetPCIBusId", "int32_t", ["void *", "int32_t", "int32_t"]],
  cuDeviceGetAttribute: ["cuDeviceGetAttribute", "int32_t", ["void *", "int32_t", "int32_t"]],
  cuDeviceTotalMem: ["cuDeviceTotalMem_v2", "int32_t", ["void *", "int32_t"]],
  cuDevicePrimaryCtxRetain: ["cuDevicePrimaryCtxRetain", "int32_t", ["void *", "int32_t"]],
  cuDevicePrimaryCtxRelease: ["cuDevicePrimaryCtxRelease_v2", "int32_t", ["int32_t"]],
  cuDevicePrimaryCtxReset: ["cuDevicePrimaryCtxReset_v2", "int32_t", ["int32_t"]],
  cuDevicePrimaryCtxSetFlags: ["cuDevicePrimaryCtxSetFlags_v2", "int32_t", ["int32_t", "uint32_t"]],
  cuCtxCreate: ["cuCtxCreate_v4", "int32_t", ["void *", "void *", "uint32_t", "int32_t"]],
  cuCtxDestroy: ["cuCtxDestroy_v2", "int32_t", ["void *"]],
  cuCtxSetCurrent: ["cuCtxSetCurrent", "int32_t", ["void *"]],
  cuCtxGetCurrent: ["cuCtxGetCurrent", "int32_t", ["void *"]],
  cuCtxPushCurrent: ["cuCtxPushCurrent_v2", "int32_t", ["void *"]],
  cuCtxPopCurrent: ["cuCtxPopCurrent_v2", "int32_t", ["void *"]],
  cuCtxSynchronize: ["cuCtxSynchronize", "int32_t", []],
  cuCtxGetLimit: ["cuCtxGetLimit", "int32_t", ["void *", "int32_t"]],
  cuCtxSetLimit: ["cuCtxSetLimit", "int32_t", ["int32_t", "uint64_t"]],
  cuModuleLoadData: ["cuModuleLoadData", "int32_t", ["void *", "void *"]],
  cuModuleUnload: ["cuModuleUnload", "int32_t", ["void *"]],
  cuModuleGetFunction: ["cuModuleGetFunction", "int32_t", ["void *", "void *", "const char *"]],
  cuModuleGetGlobal: ["cuModuleGetGlobal_v2", "int32_t", ["void *", "void *", "void *", "const char *"]],
  cuFuncGetAttribute: ["cuFuncGetAttribute", "int32_t", ["void *", "int32_t", "void *"]],
  cuFuncSetAttribute: ["cuFuncSetAttribute", "int32_t", ["void *", "int32_t", "int32_t"]],
  cuOccupancyMaxActiveBlocksPerMultiprocessor: ["cuOccupancyMaxActiveBlocksPerMultiprocessor", "int32_t", ["void *", "void *", "int32_t", "uint64_t"]],
  cuMemGetInfo: ["cuMemGetInfo_v2", "int32_t", ["void *", "void *"]],
  cuMemAlloc: ["cuMemAlloc_v2", "int32_t", ["void *", "uint64_t"]],
  cuMemAllocManaged: ["cuMemAllocManaged", "int32_t", ["void *", "uint64_t", "uint32_t"]],
  cuMemFree: ["cuMemFree_v2", "int32_t", ["uint64_t"]],
  cuMemAllocAsync: ["cuMemAllocAsync", "int32_t", ["void *", "uint64_t", "void *"]],
  cuMemFreeAsync: ["cuMemFreeAsync", "int32_t", ["uint64_t", "void *"]],
  cuMemGetAddressRange: ["cuMemGetAddressRange_v2", "int32_t", ["void *", "void *", "uint64_t"]],
  cuMemHostAlloc: ["cuMemHostAlloc", "int32_t", ["void *", "uint64_t", "uint32_t"]],
  cuMemFreeHost: ["cuMemFreeHost", "int32_t", ["void *"]],
  cuMemHostRegister: ["cuMemHostRegister_v2", "int32_t", ["void *", "uint64_t", "uint32_t"]],
  cuMemHostUnregister: ["cuMemHostUnregister", "int32_t", ["void *"]],
  cuMemHostGetDevicePointer: ["cuMemHostGetDevicePointer_v2", "int32_t", ["void *", "void *", "uint32_t"]],
  cuPointerGetAttribute: ["cuPointerGetAttribute", "int32_t", ["void *", "int32_t", "uint64_t"]],
  cuMemcpyHtoD: ["cuMemcpyHtoD_v2", "int32_t", ["uint64_t", "void *", "uint64_t"]],
  cuMemcpyDtoH: ["cuMemcpyDtoH_v2", "int32_t", ["void *", "uint64_t", "uint64_t"]],
  cuMemcpyDtoD: ["cuMemcpyDtoD_v2", "int32_t", ["uint64_t", "uint64_t", "uint64_t"]],
  cuMemcpyHtoDAsync: ["cuMemcpyHtoDAsync_v2", "int32_t", ["uint64_t", "void *", "uint64_t", "void *"]],
  cuMemcpyDtoHAsync: ["cuMemcpyDtoHAsync_v2", "int32_t", ["void *", "uint64_t", "uint64_t", "void *"]],
  cuMemcpyDtoDAsync: ["cuMemcpyDtoDAsync_v2", "int32_t", ["uint64_t", "uint64_t", "uint64_t", "void *"]],
  cuMemsetD8: ["cuMemsetD8_v2", "int32_t", ["uint64_t", "uint8_t", "uint64_t"]],
  cuMemsetD8Async: ["cuMemsetD8Async", "int32_t", ["uint64_t", "uint8_t", "uint64_t", "void *"]],
  cuMemsetD32: ["cuMemsetD32_v2", "int32_t", ["uint64_t", "uint32_t", "uint64_t"]],
  cuMemsetD32Async: ["cuMemsetD32Async", "int32_t", ["uint64_t", "uint32_t", "uint64_t", "void *"]],
  cuStreamCreate: ["cuStreamCreate", "int32_t", ["void *", "uint32_t"]],
  cuStreamDestroy: ["cuStreamDestroy_v2", "int32_t", ["void *"]],
  cuStreamQuery: ["cuStreamQuery", "int32_t", ["void *"]],
  cuStreamSynchronize: ["cuStreamSynchronize", "int32_t", ["void *"]],
  cuStreamWaitEvent: ["cuStreamWaitEvent", "int32_t", ["void *", "void *", "uint32_t"]],
  cuEventCreate: ["cuEventCreate", "int32_t", ["void *", "uint32_t"]],
  cuEventDestroy: ["cuEventDestroy_v2", "int32_t", ["void *"]],
  cuEventRecord: ["cuEventRecord", "int32_t", ["void *", "void *"]],
  cuEventQuery: ["cuEventQuery", "int32_t", ["void *"]],
  cuEventSynchronize: ["cuEventSynchronize", "int32_t", ["void *"]],
  cuEventElapsedTime: ["cuEventElapsedTime_v2", "int32_t", ["void *", "void *", "void *"]],
  cuLaunchKernel: ["cuLaunchKernel", "int32_t", ["void *", "uint32_t", "uint32_t", "uint32_t", "uint32_t", "uint32_t", "uint32_t", "uint32_t", "void *", "void *", "void *"]],
  cuLaunchCooperativeKernel: ["cuLaunchCooperativeKernel", "int32_t", ["void *", "uint32_t", "uint32_t", "uint32_t", "uint32_t", "uint32_t", "uint32_t", "uint32_t", "void *", "void *"]],
} as const;
