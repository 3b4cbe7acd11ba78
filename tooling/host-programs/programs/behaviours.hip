// Does what its first argument names, for the tests of the gpu command.
#include <hip/hip_runtime.h>
#include <unistd.h>

#include <cassert>
#include <cstdio>
#include <string>

__global__ void store(int *numbers, int index) { numbers[index] = 1; }
__global__ void check(int value) { assert(value == 0); }
__global__ void trap() { __builtin_trap(); }
__global__ void count_forever(volatile long *counter) {
  for (;;) *counter = *counter + 1;
}
__global__ void record_order(int *next, int *order) {
  if (threadIdx.x % 64 == 0) order[atomicAdd(next, 1)] = threadIdx.x / 64;
}

int main(int argc, char **argv) {
  std::string action = argc > 1 ? argv[1] : "store";
  int gpus, *numbers;
  if (hipGetDeviceCount(&gpus) || hipMalloc(&numbers, 100 * sizeof(int))) return 2;

  if (action == "gpus") printf("%d\n", gpus);
  if (action == "store" || action == "leak") store<<<1, 1>>>(numbers, 99);
  if (action == "overrun") store<<<1, 1>>>(numbers, 100);
  if (action == "assert") check<<<1, 1>>>(1);
  if (action == "trap") trap<<<1, 1>>>();
  if (action == "loop") count_forever<<<1, 1>>>((long *)numbers);
  if (action == "sleep") {
    printf("%d\n", getpid());
    fflush(stdout);
    for (;;) pause();
  }
  if (action == "order") {
    int order[16];
    if (hipMemset(numbers, 0, sizeof(int))) return 2;
    record_order<<<1, 16 * 64>>>(numbers, numbers + 1);
    if (hipMemcpy(order, numbers + 1, sizeof order, hipMemcpyDeviceToHost)) return 2;
    for (int wave : order) printf("%d ", wave);
  }

  if (hipDeviceSynchronize()) return 2;
  if (action != "leak" && hipFree(numbers)) return 2;
  return action == "exit" ? atoi(argv[2]) : 0;
}
