// A library that allocates through HIP, for @gpu/hsa-hooks to observe.
#include <hip/hip_runtime.h>

extern "C" int start() { return hipFree(nullptr); }

extern "C" void *allocate_device(size_t size) {
  void *block;
  return hipMalloc(&block, size) ? nullptr : block;
}

extern "C" void *allocate_host(size_t size) {
  void *block;
  return hipHostMalloc(&block, size) ? nullptr : block;
}

extern "C" void *allocate_managed(size_t size) {
  void *block;
  return hipMallocManaged(&block, size) ? nullptr : block;
}

extern "C" int release(void *block) { return hipFree(block); }
