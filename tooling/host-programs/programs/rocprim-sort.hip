// Sorts with rocPRIM's radix sort, and compares the result with the standard library's.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdio>
#include <random>
#include <rocprim/device/device_radix_sort.hpp>
#include <vector>

int main() {
  const size_t count = 100000, bytes = count * sizeof(unsigned);
  std::vector<unsigned> keys(count), sorted(count);
  std::generate(keys.begin(), keys.end(), std::mt19937());

  unsigned *input, *output;
  void *scratch = nullptr;
  size_t scratchBytes = 0;
  if (hipMalloc(&input, bytes) || hipMalloc(&output, bytes)) return 2;
  if (hipMemcpy(input, keys.data(), bytes, hipMemcpyHostToDevice)) return 2;
  // The first call only asks how much scratch memory the second needs.
  if (rocprim::radix_sort_keys(scratch, scratchBytes, input, output, count) || hipMalloc(&scratch, scratchBytes)) return 2;
  if (rocprim::radix_sort_keys(scratch, scratchBytes, input, output, count)) return 2;
  if (hipMemcpy(sorted.data(), output, bytes, hipMemcpyDeviceToHost)) return 2;

  std::sort(keys.begin(), keys.end());
  puts(sorted == keys ? "sorted" : "wrong");
  return sorted != keys;
}
