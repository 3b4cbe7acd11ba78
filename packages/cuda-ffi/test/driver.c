// A pretend NVIDIA driver, for what can be tested with no GPU: it runs no code, and its memory is the host's.
// It is compiled against cuda.h, so its signatures are the real ones. A test steers it through the environment:
//
//   FAKE_CUDA_INIT     the status of cuInit
//   FAKE_CUDA_BUS      a number for its PCI address
//   FAKE_CUDA_KERNEL   the status with which _start ends; CUDA_ERROR_NOT_READY means that it goes on for now
//   FAKE_CUDA_MAILBOX  what _start writes to the first mailbox of the RPC client
//
// It aborts where the real driver would deadlock, and at exit it prints what was left behind.
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEVICE_BYTES = 1 << 30, GLOBAL_BYTES = 4096, SHARED_BYTES = 227 << 10, NULL_PAGE_BYTES = 4096, HEAP_BYTES = 8 << 20 };

static int live;
static CUresult kernel_status;
static int context_users, has_launched;
static size_t limits[CU_LIMIT_MAX];
static struct client { size_t ports; unsigned *inbox, *outbox; } *latest_module;

static int setting(const char *name) { return getenv(name) ? atoi(getenv(name)) : 0; }

static void waits_for_kernel(const char *call) {
  if (kernel_status != CUDA_ERROR_NOT_READY) return;
  fprintf(stderr, "fake driver: %s would deadlock\n", call);
  abort();
}

static CUresult create(void *result, size_t size) {
  if (size > DEVICE_BYTES) return CUDA_ERROR_OUT_OF_MEMORY;
  *(void **)result = calloc(1, size);
  live++;
  return CUDA_SUCCESS;
}

static CUresult destroy(const char *call, void *object) {
  waits_for_kernel(call);
  free(object);
  live--;
  return CUDA_SUCCESS;
}

static CUresult copy(void *to, const void *from, size_t size) {
  if ((size_t)to < NULL_PAGE_BYTES || (size_t)from < NULL_PAGE_BYTES) return CUDA_ERROR_INVALID_VALUE;
  memmove(to, from, size);
  return CUDA_SUCCESS;
}

__attribute__((destructor)) static void report_leaks(void) {
  if (live && kernel_status == CUDA_SUCCESS) fprintf(stderr, "fake driver: %d objects leaked\n", live);
}

CUresult cuInit(unsigned flags) { return setting("FAKE_CUDA_INIT"); }

CUresult cuGetErrorName(CUresult status, const char **name) {
  switch (status) {
#define NAME(known) case known: *name = #known; return CUDA_SUCCESS
    NAME(CUDA_ERROR_INVALID_VALUE);
    NAME(CUDA_ERROR_LAUNCH_TIMEOUT);
    NAME(CUDA_ERROR_OUT_OF_MEMORY);
    NAME(CUDA_ERROR_NO_DEVICE);
    NAME(CUDA_ERROR_ILLEGAL_ADDRESS);
    NAME(CUDA_ERROR_LAUNCH_FAILED);
    NAME(CUDA_ERROR_ECC_UNCORRECTABLE);
  default:
    return CUDA_ERROR_INVALID_VALUE;
  }
}

CUresult cuGetErrorString(CUresult status, const char **text) {
  *text = "the driver's text";
  return cuGetErrorName(status, &(const char *){0});
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  switch (attribute) {
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *value = 9; break;
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *value = 0; break;
  case CU_DEVICE_ATTRIBUTE_WARP_SIZE: *value = 32; break;
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z: *value = 64; break;
  default: *value = 1024;
  }
  return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version) { return *version = 12080, CUDA_SUCCESS; }
CUresult cuDeviceGetCount(int *count) { return *count = 1, CUDA_SUCCESS; }
CUresult cuDeviceGet(CUdevice *device, int ordinal) { return *device = ordinal, CUDA_SUCCESS; }
CUresult cuDeviceGetName(char *name, int size, CUdevice device) { return copy(name, "Fake GPU", 9); }
CUresult cuDeviceGetPCIBusId(char *id, int size, CUdevice device) {
  snprintf(id, size, "fake-%d", setting("FAKE_CUDA_BUS"));
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  if (context_users++ == 0) has_launched = 0, limits[CU_LIMIT_MALLOC_HEAP_SIZE] = HEAP_BYTES;
  return *context = (void *)&live, live++, CUDA_SUCCESS;
}
CUresult cuDevicePrimaryCtxRelease(CUdevice device) { return context_users--, destroy(__func__, NULL); }
CUresult cuCtxSetCurrent(CUcontext context) { return CUDA_SUCCESS; }
CUresult cuCtxGetLimit(size_t *value, CUlimit limit) { return *value = limits[limit], CUDA_SUCCESS; }
CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  waits_for_kernel(__func__);
  // cuda.h allows this only before the first kernel that calls malloc. Here, every kernel counts as one.
  if (limit == CU_LIMIT_MALLOC_HEAP_SIZE && has_launched) return CUDA_ERROR_INVALID_VALUE;
  return value > DEVICE_BYTES ? CUDA_ERROR_OUT_OF_MEMORY : (limits[limit] = value, CUDA_SUCCESS);
}

// Every global of a module is the same block.
CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  waits_for_kernel(__func__);
  create(module, GLOBAL_BYTES);
  return latest_module = (struct client *)*module, CUDA_SUCCESS;
}
CUresult cuModuleUnload(CUmodule module) { return destroy(__func__, module); }
CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *size, CUmodule module, const char *name) {
  return *address = (CUdeviceptr)module, *size = GLOBAL_BYTES, CUDA_SUCCESS;
}
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  waits_for_kernel(__func__);
  *function = strcmp(name, "_start") == 0 ? (void *)&kernel_status : (void *)module;
  return strcmp(name, "absent") ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}
CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
  return *value = attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? 512 : 24, CUDA_SUCCESS;
}
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return value > SHARED_BYTES ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t size) { return create(address, size); }
CUresult cuMemFree(CUdeviceptr address) { return destroy(__func__, (void *)address); }
CUresult cuMemHostAlloc(void **address, size_t size, unsigned flags) { return create(address, size); }
CUresult cuMemFreeHost(void *address) { return destroy(__func__, address); }
CUresult cuMemHostRegister(void *address, size_t size, unsigned flags) { return live++, CUDA_SUCCESS; }
CUresult cuMemHostUnregister(void *address) { return destroy(__func__, NULL); }
CUresult cuMemHostGetDevicePointer(CUdeviceptr *device, void *host, unsigned flags) { return *device = (CUdeviceptr)host, CUDA_SUCCESS; }
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t size, CUstream stream) { return copy((void *)to, from, size); }
CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t size, CUstream stream) { return copy(to, (void *)from, size); }
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) { return copy((void *)to, (void *)from, size); }

CUresult cuStreamCreate(CUstream *stream, unsigned flags) { return create(stream, 1); }
CUresult cuStreamDestroy(CUstream stream) { return destroy(__func__, stream); }
CUresult cuStreamSynchronize(CUstream stream) { return CUDA_SUCCESS; }
CUresult cuStreamQuery(CUstream stream) {
  if (kernel_status == CUDA_ERROR_NOT_READY) kernel_status = setting("FAKE_CUDA_KERNEL");
  return kernel_status;
}

CUresult cuLaunchKernel(CUfunction function, unsigned blocks_x, unsigned blocks_y, unsigned blocks_z, unsigned threads_x,
                        unsigned threads_y, unsigned threads_z, unsigned shared, CUstream stream, void **parameters,
                        void **extra) {
  has_launched = 1;
  if (function == (void *)&kernel_status) {
    kernel_status = setting("FAKE_CUDA_KERNEL");
    if (setting("FAKE_CUDA_MAILBOX")) *latest_module->outbox = setting("FAKE_CUDA_MAILBOX");
  }
  if (setting("CUDA_LAUNCH_BLOCKING")) waits_for_kernel(__func__);
  return CUDA_SUCCESS;
}
