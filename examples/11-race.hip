// A sum that lacks one barrier: gpu run --check 11-race.hip

#include <hip/hip_runtime.h>
#include <stdio.h>
#include <vector>

constexpr int THREADS = 256;

__global__ void sum(const int *values, int *total) {
  __shared__ int partial[THREADS];
  int id = threadIdx.x;
  partial[id] = values[id];
  __syncthreads();
  for (int stride = THREADS / 2; stride > 0; stride /= 2) {
    if (id < stride)
      partial[id] += partial[id + stride];
    // A call of __syncthreads() belongs here.
  }
  if (id == 0)
    *total = partial[0];
}

int main() {
  std::vector<int> ones(THREADS, 1);
  int *values, *total, result = 0;
  if (hipMalloc(&values, THREADS * sizeof(int)) || hipMalloc(&total, sizeof(int)) ||
      hipMemcpy(values, ones.data(), THREADS * sizeof(int), hipMemcpyHostToDevice))
    return 1;
  sum<<<1, THREADS>>>(values, total);
  if (hipMemcpy(&result, total, sizeof(int), hipMemcpyDeviceToHost))
    return 1;
  printf("sum: %d\n", result);
  return 0;
}
