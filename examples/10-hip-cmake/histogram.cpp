#include "histogram.h"

#include <hip/hip_runtime.h>

#include <stdexcept>

constexpr unsigned BINS = 256;

// A block has a thread for each bin. It counts in shared memory, and then adds its counts to the total.
__global__ void count(const unsigned char *text, size_t length, unsigned *total) {
  __shared__ unsigned bins[BINS];
  bins[threadIdx.x] = 0;
  __syncthreads();
  size_t index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < length) atomicAdd(&bins[text[index]], 1);
  __syncthreads();
  atomicAdd(&total[threadIdx.x], bins[threadIdx.x]);
}

static void check(hipError_t error) {
  if (error != hipSuccess) throw std::runtime_error(hipGetErrorString(error));
}

Histogram count_bytes(const std::string &text) {
  Histogram histogram{};
  unsigned char *bytes;
  unsigned *total;
  check(hipMalloc(&bytes, text.size()));
  check(hipMalloc(&total, sizeof histogram));
  check(hipMemcpy(bytes, text.data(), text.size(), hipMemcpyHostToDevice));
  check(hipMemset(total, 0, sizeof histogram));
  count<<<(text.size() + BINS - 1) / BINS, BINS>>>(bytes, text.size(), total);
  check(hipMemcpy(histogram.data(), total, sizeof histogram, hipMemcpyDeviceToHost));
  check(hipFree(bytes));
  check(hipFree(total));
  return histogram;
}
