// Prints a number from hipMalloc's memory, which the host fills first in the way that the argument names.
#include <hip/hip_runtime.h>
#include <string>

__global__ void print(const int *numbers) { printf("%s %d %f\n", "number", numbers[3], 0.5); }

int main(int argc, char **argv) {
  const std::string way = argc > 1 ? argv[1] : "";
  const int zeros[4] = {};
  int *numbers;
  if (hipMalloc(&numbers, sizeof zeros)) return 1;
  if (way == "set" && hipMemset(numbers, 0, sizeof zeros)) return 1;
  if (way == "copy" && hipMemcpy(numbers, zeros, sizeof zeros, hipMemcpyHostToDevice)) return 1;
  if (way == "short" && hipMemcpy(numbers, zeros, 3 * sizeof(int), hipMemcpyHostToDevice)) return 1;
  print<<<1, 1>>>(numbers);
  return hipDeviceSynchronize();
}
