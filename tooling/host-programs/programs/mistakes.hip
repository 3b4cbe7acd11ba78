// Makes the mistake that its argument names. Tests find their lines by the comments.

#include <hip/hip_runtime.h>
#include <string>

constexpr int COUNT = 100;

__global__ void fill(int *values, int count) {
  if (threadIdx.x < count)
    values[threadIdx.x] = 1; // fill
}

__global__ void count_set(const int *values, int *total) {
  if (values[threadIdx.x]) // branch
    atomicAdd(total, threadIdx.x);
}

__global__ void collide(int *total) { *total = blockIdx.x; } // collide

int main(int argc, char **argv) {
  std::string mode = argc > 1 ? argv[1] : "";
  int *values, *total, half[COUNT / 2] = {};
  if (hipMalloc(&values, COUNT * sizeof(int)) || hipMalloc(&total, sizeof(int)) || hipMemset(total, 0, sizeof(int)))
    return 1;
  if (mode == "stale" && hipFree(values))
    return 1;

  if (mode == "unwritten" || mode == "copied") {
    if (hipMemcpy(values, half, sizeof half, hipMemcpyHostToDevice))
      return 1;
    count_set<<<1, mode == "copied" ? COUNT / 2 : COUNT>>>(values, total);
  } else if (mode == "race") {
    collide<<<2, 1>>>(total);
  } else {
    fill<<<1, 128>>>(values, mode == "overrun" ? 128 : COUNT);
  }
  return hipDeviceSynchronize();
}
