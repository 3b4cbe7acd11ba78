/* The runtime API's types and constants. Those that are passed on to HIP have the same values there. */
#pragma once
#pragma clang system_header
/* Programs test for this macro to learn that the runtime API is there. */
#define __DRIVER_TYPES_H__

#include "vector_types.h"
#include <limits.h>
#include <stddef.h>

/* Each row has a status's name, number and description. */
#define __GPU_STATUSES(X)                                                                        \
  X(cudaSuccess, 0, "no error")                                                                  \
  X(cudaErrorInvalidValue, 1, "invalid argument")                                                \
  X(cudaErrorMemoryAllocation, 2, "out of memory")                                               \
  X(cudaErrorInitializationError, 3, "the runtime could not start")                              \
  X(cudaErrorCudartUnloading, 4, "the runtime is shutting down")                                 \
  X(cudaErrorInvalidConfiguration, 9, "invalid launch configuration")                            \
  X(cudaErrorInvalidPitchValue, 12, "invalid pitch")                                             \
  X(cudaErrorInvalidSymbol, 13, "not a device variable")                                         \
  X(cudaErrorInvalidHostPointer, 16, "not a host pointer")                                       \
  X(cudaErrorInvalidDevicePointer, 17, "not a device pointer")                                   \
  X(cudaErrorInvalidMemcpyDirection, 21, "invalid direction of a copy")                          \
  X(cudaErrorInsufficientDriver, 35, "the driver is too old")                                    \
  X(cudaErrorDevicesUnavailable, 46, "every device is busy")                                     \
  X(cudaErrorMissingConfiguration, 52, "the launch has no configuration")                        \
  X(cudaErrorInvalidDeviceFunction, 98, "not a kernel of this device")                           \
  X(cudaErrorNoDevice, 100, "no device was found")                                               \
  X(cudaErrorInvalidDevice, 101, "no device has that number")                                    \
  X(cudaErrorInvalidKernelImage, 200, "the kernel's code is invalid")                            \
  X(cudaErrorDeviceUninitialized, 201, "the device has no context")                              \
  X(cudaErrorNoKernelImageForDevice, 209, "the program has no code for this device")             \
  X(cudaErrorUnsupportedLimit, 215, "the device has no such limit")                              \
  X(cudaErrorPeerAccessUnsupported, 217, "these devices cannot reach each other's memory")       \
  X(cudaErrorInvalidResourceHandle, 400, "invalid handle")                                       \
  X(cudaErrorIllegalState, 401, "the call is not allowed in this state")                         \
  X(cudaErrorSymbolNotFound, 500, "no such symbol")                                              \
  X(cudaErrorNotReady, 600, "the work has not finished")                                         \
  X(cudaErrorIllegalAddress, 700, "a kernel accessed memory that it may not")                    \
  X(cudaErrorLaunchOutOfResources, 701, "the launch needs more than the device has")             \
  X(cudaErrorLaunchTimeout, 702, "a kernel ran for too long")                                    \
  X(cudaErrorPeerAccessAlreadyEnabled, 704, "peer access is on already")                         \
  X(cudaErrorPeerAccessNotEnabled, 705, "peer access is off")                                    \
  X(cudaErrorSetOnActiveProcess, 708, "the device is in use already")                            \
  X(cudaErrorAssert, 710, "an assertion failed in a kernel")                                     \
  X(cudaErrorHostMemoryAlreadyRegistered, 712, "the memory is registered already")               \
  X(cudaErrorHostMemoryNotRegistered, 713, "the memory is not registered")                       \
  X(cudaErrorLaunchFailure, 719, "a kernel failed")                                              \
  X(cudaErrorCooperativeLaunchTooLarge, 720, "too many blocks for a cooperative launch")         \
  X(cudaErrorNotPermitted, 800, "not permitted")                                                 \
  X(cudaErrorNotSupported, 801, "not supported")                                                 \
  X(cudaErrorStreamCaptureUnsupported, 900, "the call is not allowed while a stream is captured") \
  X(cudaErrorStreamCaptureInvalidated, 901, "an earlier error has spoilt the capture")           \
  X(cudaErrorUnknown, 999, "unknown error")

/*
 * Each row has an attribute's name and number, its field in cudaDeviceProp, and where its value comes from: HIP's
 * attribute of that number, or a constant. The compute capability is the one that the source was compiled as.
 */
#define __GPU_ATTRIBUTES(X, HIP, FIXED)                                                                    \
  X(cudaDevAttrMaxThreadsPerBlock, 1, maxThreadsPerBlock, HIP(56))                                         \
  X(cudaDevAttrMaxBlockDimX, 2, maxThreadsDim[0], HIP(26))                                                 \
  X(cudaDevAttrMaxBlockDimY, 3, maxThreadsDim[1], HIP(27))                                                 \
  X(cudaDevAttrMaxBlockDimZ, 4, maxThreadsDim[2], FIXED(64))                                               \
  X(cudaDevAttrMaxGridDimX, 5, maxGridSize[0], FIXED(INT_MAX))                                             \
  X(cudaDevAttrMaxGridDimY, 6, maxGridSize[1], FIXED(65535))                                               \
  X(cudaDevAttrMaxGridDimZ, 7, maxGridSize[2], FIXED(65535))                                               \
  X(cudaDevAttrMaxSharedMemoryPerBlock, 8, sharedMemPerBlock, FIXED(48 * 1024))                            \
  X(cudaDevAttrTotalConstantMemory, 9, totalConstMem, FIXED(64 * 1024))                                    \
  X(cudaDevAttrWarpSize, 10, warpSize, FIXED(32))                                                          \
  X(cudaDevAttrMaxPitch, 11, memPitch, FIXED(INT_MAX))                                                     \
  X(cudaDevAttrMaxRegistersPerBlock, 12, regsPerBlock, FIXED(65536))                                       \
  X(cudaDevAttrClockRate, 13, clockRate, FIXED(100000)) /* In kHz: clock64 counts at 100 MHz. */           \
  X(cudaDevAttrTextureAlignment, 14, textureAlignment, FIXED(512))                                         \
  X(cudaDevAttrGpuOverlap, 15, deviceOverlap, FIXED(1))                                                    \
  X(cudaDevAttrMultiProcessorCount, 16, multiProcessorCount, HIP(63))                                      \
  X(cudaDevAttrKernelExecTimeout, 17, kernelExecTimeoutEnabled, FIXED(0))                                  \
  X(cudaDevAttrIntegrated, 18, integrated, FIXED(0))                                                       \
  X(cudaDevAttrCanMapHostMemory, 19, canMapHostMemory, FIXED(1))                                           \
  X(cudaDevAttrComputeMode, 20, computeMode, FIXED(cudaComputeModeDefault))                                \
  X(cudaDevAttrConcurrentKernels, 31, concurrentKernels, FIXED(1))                                         \
  X(cudaDevAttrEccEnabled, 32, ECCEnabled, FIXED(0))                                                       \
  X(cudaDevAttrPciBusId, 33, pciBusID, HIP(67))                                                            \
  X(cudaDevAttrPciDeviceId, 34, pciDeviceID, HIP(68))                                                      \
  X(cudaDevAttrTccDriver, 35, tccDriver, FIXED(0))                                                         \
  X(cudaDevAttrMemoryClockRate, 36, memoryClockRate, HIP(60))                                              \
  X(cudaDevAttrGlobalMemoryBusWidth, 37, memoryBusWidth, HIP(59))                                          \
  X(cudaDevAttrL2CacheSize, 38, l2CacheSize, HIP(19))                                                      \
  X(cudaDevAttrMaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor, HIP(57))                      \
  X(cudaDevAttrAsyncEngineCount, 40, asyncEngineCount, FIXED(1))                                           \
  X(cudaDevAttrUnifiedAddressing, 41, unifiedAddressing, FIXED(1))                                         \
  X(cudaDevAttrPciDomainId, 50, pciDomainID, FIXED(0))                                                     \
  X(cudaDevAttrComputeCapabilityMajor, 75, major, FIXED(__CUDA_ARCH_LIST__ / 100))                         \
  X(cudaDevAttrComputeCapabilityMinor, 76, minor, FIXED(__CUDA_ARCH_LIST__ / 10 % 10))                     \
  X(cudaDevAttrStreamPrioritiesSupported, 78, streamPrioritiesSupported, FIXED(1))                         \
  X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor, HIP(74))                  \
  X(cudaDevAttrMaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor, FIXED(65536))                     \
  X(cudaDevAttrManagedMemory, 83, managedMemory, FIXED(1))                                                 \
  X(cudaDevAttrIsMultiGpuBoard, 84, isMultiGpuBoard, FIXED(0))                                             \
  X(cudaDevAttrPageableMemoryAccess, 88, pageableMemoryAccess, FIXED(0))                                   \
  X(cudaDevAttrConcurrentManagedAccess, 89, concurrentManagedAccess, FIXED(1))                             \
  X(cudaDevAttrCooperativeLaunch, 95, cooperativeLaunch, HIP(10))                                          \
  X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin, HIP(74))                          \
  X(cudaDevAttrMaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor, FIXED(16))                     \
  X(cudaDevAttrMemoryPoolsSupported, 115, memoryPoolsSupported, HIP(88))

#define __GPU_ENUMERATOR(name, number, ...) name = number,
typedef enum cudaError { __GPU_STATUSES(__GPU_ENUMERATOR) } cudaError_t;
enum cudaDeviceAttr { __GPU_ATTRIBUTES(__GPU_ENUMERATOR, , ) };

struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  int major, minor, warpSize, multiProcessorCount, regsPerBlock, regsPerMultiprocessor;
  int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, maxThreadsDim[3], maxGridSize[3];
  int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize, pciBusID, pciDeviceID, pciDomainID;
  int computeMode, integrated, isMultiGpuBoard, tccDriver, ECCEnabled, kernelExecTimeoutEnabled;
  int deviceOverlap, asyncEngineCount, concurrentKernels, cooperativeLaunch, streamPrioritiesSupported;
  int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess, pageableMemoryAccess;
  int memoryPoolsSupported;
};

/* The fields are in the order of hipFuncAttributes. */
struct cudaFuncAttributes {
  int binaryVersion, cacheModeCA;
  size_t constSizeBytes, localSizeBytes;
  int maxDynamicSharedSizeBytes, maxThreadsPerBlock, numRegs, preferredShmemCarveout, ptxVersion;
  size_t sharedSizeBytes;
};

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
};
enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
};
enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};
enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};
enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout
};
enum cudaMemPoolAttr { cudaMemPoolAttrReleaseThreshold = 4 };
enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };
enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal,
  cudaStreamCaptureModeThreadLocal,
  cudaStreamCaptureModeRelaxed
};

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef void (*cudaHostFn_t)(void *data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void *data);

#define cudaStreamLegacy ((cudaStream_t)0)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4
#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceBlockingSync 4
#define cudaDeviceMapHost 8
#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)
