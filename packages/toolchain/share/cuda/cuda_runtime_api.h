/* CUDA's runtime API, for C and C++. Most of its functions are HIP's under another name. */
#pragma once
#pragma clang system_header
#define __CUDA_RUNTIME_API_H__

#include "driver_types.h"

#define CUDART_VERSION 12000

#ifdef __cplusplus
#define __GPU_DEFAULT(value) = value
extern "C" {
#else
#define __GPU_DEFAULT(value)
#endif

/* Declares cudaName as the symbol hipName. */
#define __GPU_SAME(Name, ...) cudaError_t cuda##Name(__VA_ARGS__) __asm__("hip" #Name)
#define __GPU_STREAM cudaStream_t stream __GPU_DEFAULT(0)

/* Errors and versions */

__GPU_SAME(GetLastError, void);
__GPU_SAME(PeekAtLastError, void);

#define __GPU_NAME_CASE(name, number, description) case name: return #name;
#define __GPU_DESCRIPTION_CASE(name, number, description) case name: return description;

static __inline__ const char *cudaGetErrorName(cudaError_t status) {
  switch (status) { __GPU_STATUSES(__GPU_NAME_CASE) }
  return "unrecognized error code";
}

static __inline__ const char *cudaGetErrorString(cudaError_t status) {
  switch (status) { __GPU_STATUSES(__GPU_DESCRIPTION_CASE) }
  return "unrecognized error code";
}

static __inline__ cudaError_t cudaRuntimeGetVersion(int *version) {
  if (!version) return cudaErrorInvalidValue;
  *version = CUDART_VERSION;
  return cudaSuccess;
}

static __inline__ cudaError_t cudaDriverGetVersion(int *version) { return cudaRuntimeGetVersion(version); }

/* Devices */

__GPU_SAME(GetDeviceCount, int *count);
__GPU_SAME(GetDevice, int *device);
__GPU_SAME(SetDevice, int device);
__GPU_SAME(GetDeviceFlags, unsigned *flags);
__GPU_SAME(SetDeviceFlags, unsigned flags);
__GPU_SAME(DeviceSynchronize, void);
__GPU_SAME(DeviceReset, void);
__GPU_SAME(DeviceGetLimit, size_t *value, enum cudaLimit limit);
__GPU_SAME(DeviceSetLimit, enum cudaLimit limit, size_t value);
__GPU_SAME(DeviceGetPCIBusId, char *text, int length, int device);
__GPU_SAME(DeviceGetStreamPriorityRange, int *least, int *greatest);
__GPU_SAME(DeviceCanAccessPeer, int *can, int device, int peer);
__GPU_SAME(DeviceEnablePeerAccess, int peer, unsigned flags);
__GPU_SAME(DeviceDisablePeerAccess, int peer);
cudaError_t cudaThreadSynchronize(void) __asm__("hipDeviceSynchronize");
cudaError_t cudaThreadExit(void) __asm__("hipDeviceReset");

/* hipDeviceProp_t changes between releases, so the properties are asked for one by one. */
cudaError_t hipDeviceGetAttribute(int *value, int attribute, int device);
cudaError_t hipDeviceGetName(char *name, int length, int device);
cudaError_t hipDeviceTotalMem(size_t *bytes, int device);

static __inline__ cudaError_t __gpu_fixed_attribute(int *value, int fixed, int device) {
  size_t bytes;
  cudaError_t status = value ? hipDeviceTotalMem(&bytes, device) : cudaErrorInvalidValue;
  if (status == cudaSuccess) *value = fixed;
  return status;
}

#define __GPU_FROM_HIP(number) hipDeviceGetAttribute(value, number, device)
#define __GPU_FIXED(fixed) __gpu_fixed_attribute(value, fixed, device)
#define __GPU_ATTRIBUTE_CASE(name, number, field, query) case name: return query;
#define __GPU_FILL_FIELD(name, number, field, query) \
  if (status == cudaSuccess && (status = cudaDeviceGetAttribute(&value, name, device)) == cudaSuccess) \
    properties->field = value;

static __inline__ cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
  switch (attribute) { __GPU_ATTRIBUTES(__GPU_ATTRIBUTE_CASE, __GPU_FROM_HIP, __GPU_FIXED) }
  return cudaErrorInvalidValue;
}

static __inline__ cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
  int value;
  cudaError_t status = properties ? hipDeviceTotalMem(&properties->totalGlobalMem, device) : cudaErrorInvalidValue;
  if (status == cudaSuccess) status = hipDeviceGetName(properties->name, sizeof properties->name, device);
  __GPU_ATTRIBUTES(__GPU_FILL_FIELD, , )
  return status;
}

/* These only tune NVIDIA's hardware. HIP refuses some of them, where CUDA programs expect success. */
static __inline__ cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config) { return cudaSuccess; }
static __inline__ cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config) { return cudaSuccess; }
static __inline__ cudaError_t cudaProfilerStart(void) { return cudaSuccess; }
static __inline__ cudaError_t cudaProfilerStop(void) { return cudaSuccess; }

/* Memory */

__GPU_SAME(Malloc, void **pointer, size_t bytes);
__GPU_SAME(MallocAsync, void **pointer, size_t bytes, cudaStream_t stream);
__GPU_SAME(MallocManaged, void **pointer, size_t bytes, unsigned flags __GPU_DEFAULT(cudaMemAttachGlobal));
__GPU_SAME(MallocPitch, void **pointer, size_t *pitch, size_t width, size_t height);
__GPU_SAME(Free, void *pointer);
__GPU_SAME(FreeAsync, void *pointer, cudaStream_t stream);
__GPU_SAME(DeviceGetDefaultMemPool, cudaMemPool_t *pool, int device);
__GPU_SAME(MemPoolSetAttribute, cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value);
__GPU_SAME(MemGetInfo, size_t *available, size_t *total);
__GPU_SAME(MemAdvise, const void *pointer, size_t bytes, enum cudaMemoryAdvise advice, int device);
__GPU_SAME(MemPrefetchAsync, const void *pointer, size_t bytes, int device, __GPU_STREAM);
__GPU_SAME(HostRegister, void *pointer, size_t bytes, unsigned flags);
__GPU_SAME(HostUnregister, void *pointer);
__GPU_SAME(HostGetDevicePointer, void **onDevice, void *onHost, unsigned flags);
cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags) __asm__("hipHostMalloc");
cudaError_t cudaFreeHost(void *pointer) __asm__("hipHostFree");

static __inline__ cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
  return cudaHostAlloc(pointer, bytes, cudaHostAllocDefault);
}

__GPU_SAME(Memset, void *to, int byte, size_t bytes);
__GPU_SAME(MemsetAsync, void *to, int byte, size_t bytes, __GPU_STREAM);
__GPU_SAME(Memset2D, void *to, size_t pitch, int byte, size_t width, size_t height);
__GPU_SAME(Memset2DAsync, void *to, size_t pitch, int byte, size_t width, size_t height, __GPU_STREAM);
__GPU_SAME(Memcpy, void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind);
__GPU_SAME(MemcpyAsync, void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, __GPU_STREAM);
__GPU_SAME(MemcpyPeer, void *to, int toDevice, const void *from, int fromDevice, size_t bytes);
__GPU_SAME(MemcpyPeerAsync, void *to, int toDevice, const void *from, int fromDevice, size_t bytes, __GPU_STREAM);
__GPU_SAME(Memcpy2D, void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
           enum cudaMemcpyKind kind);
__GPU_SAME(Memcpy2DAsync, void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
           enum cudaMemcpyKind kind, __GPU_STREAM);

__GPU_SAME(GetSymbolAddress, void **address, const void *symbol);
__GPU_SAME(GetSymbolSize, size_t *bytes, const void *symbol);
__GPU_SAME(MemcpyToSymbol, const void *symbol, const void *from, size_t bytes, size_t offset __GPU_DEFAULT(0),
           enum cudaMemcpyKind kind __GPU_DEFAULT(cudaMemcpyHostToDevice));
__GPU_SAME(MemcpyFromSymbol, void *to, const void *symbol, size_t bytes, size_t offset __GPU_DEFAULT(0),
           enum cudaMemcpyKind kind __GPU_DEFAULT(cudaMemcpyDeviceToHost));
__GPU_SAME(MemcpyToSymbolAsync, const void *symbol, const void *from, size_t bytes, size_t offset,
           enum cudaMemcpyKind kind, __GPU_STREAM);
__GPU_SAME(MemcpyFromSymbolAsync, void *to, const void *symbol, size_t bytes, size_t offset, enum cudaMemcpyKind kind,
           __GPU_STREAM);

/* Streams and events */

__GPU_SAME(StreamCreate, cudaStream_t *stream);
__GPU_SAME(StreamCreateWithFlags, cudaStream_t *stream, unsigned flags);
__GPU_SAME(StreamCreateWithPriority, cudaStream_t *stream, unsigned flags, int priority);
__GPU_SAME(StreamDestroy, cudaStream_t stream);
__GPU_SAME(StreamGetFlags, cudaStream_t stream, unsigned *flags);
__GPU_SAME(StreamGetPriority, cudaStream_t stream, int *priority);
__GPU_SAME(StreamQuery, cudaStream_t stream);
__GPU_SAME(StreamSynchronize, cudaStream_t stream);
__GPU_SAME(StreamWaitEvent, cudaStream_t stream, cudaEvent_t event, unsigned flags __GPU_DEFAULT(0));
__GPU_SAME(StreamAddCallback, cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned flags);
__GPU_SAME(StreamAttachMemAsync, cudaStream_t stream, void *pointer, size_t bytes __GPU_DEFAULT(0),
           unsigned flags __GPU_DEFAULT(cudaMemAttachSingle));
__GPU_SAME(LaunchHostFunc, cudaStream_t stream, cudaHostFn_t function, void *data);

__GPU_SAME(EventCreate, cudaEvent_t *event);
__GPU_SAME(EventCreateWithFlags, cudaEvent_t *event, unsigned flags);
__GPU_SAME(EventDestroy, cudaEvent_t event);
__GPU_SAME(EventRecord, cudaEvent_t event, __GPU_STREAM);
__GPU_SAME(EventQuery, cudaEvent_t event);
__GPU_SAME(EventSynchronize, cudaEvent_t event);
__GPU_SAME(EventElapsedTime, float *milliseconds, cudaEvent_t start, cudaEvent_t end);

/* Graphs, as far as capturing a stream and replaying it */

__GPU_SAME(StreamBeginCapture, cudaStream_t stream, enum cudaStreamCaptureMode mode);
__GPU_SAME(StreamEndCapture, cudaStream_t stream, cudaGraph_t *graph);
__GPU_SAME(GraphInstantiateWithFlags, cudaGraphExec_t *instance, cudaGraph_t graph,
           unsigned long long flags __GPU_DEFAULT(0));
__GPU_SAME(GraphLaunch, cudaGraphExec_t instance, cudaStream_t stream);
__GPU_SAME(GraphExecDestroy, cudaGraphExec_t instance);
__GPU_SAME(GraphDestroy, cudaGraph_t graph);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *instance, cudaGraph_t graph,
                                 unsigned long long flags __GPU_DEFAULT(0)) __asm__("hipGraphInstantiateWithFlags");

/* Kernels */

__GPU_SAME(LaunchKernel, const void *kernel, dim3 grid, dim3 block, void **arguments,
           size_t sharedBytes __GPU_DEFAULT(0), __GPU_STREAM);
__GPU_SAME(LaunchCooperativeKernel, const void *kernel, dim3 grid, dim3 block, void **arguments,
           size_t sharedBytes __GPU_DEFAULT(0), __GPU_STREAM);
__GPU_SAME(FuncGetAttributes, struct cudaFuncAttributes *attributes, const void *kernel);
__GPU_SAME(FuncSetAttribute, const void *kernel, enum cudaFuncAttribute attribute, int value);
__GPU_SAME(FuncSetCacheConfig, const void *kernel, enum cudaFuncCache config);
__GPU_SAME(OccupancyMaxActiveBlocksPerMultiprocessor, int *blocks, const void *kernel, int blockSize,
           size_t sharedBytes);

#ifdef __cplusplus
}
#endif
