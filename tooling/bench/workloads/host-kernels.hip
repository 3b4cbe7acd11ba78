// The same as src/kernel-loop.ts, as a HIP program: a kernel's name, its grid and block in two axes, and how many launches.
// It prints a checksum of the result, and then each launch's milliseconds.
#include <hip/hip_runtime.h>

#include <chrono>
#include <cstdio>
#include <cstring>
#include <vector>

extern "C" __global__ void triad(const float *a, const float *b, float *result) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  result[i] = a[i] + 3 * b[i];
}

extern "C" __global__ void product(const float *a, const float *b, float *result) {
  unsigned size = gridDim.x * blockDim.x;
  unsigned column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (unsigned k = 0; k < size; k++) sum += a[row * size + k] * b[k * size + column];
  result[row * size + column] = sum;
}

static float *array(size_t count, unsigned period) {
  std::vector<float> values(count);
  for (size_t i = 0; i < count; i++) values[i] = i % period;
  float *copy;
  if (hipMalloc(&copy, count * sizeof(float))) exit(2);
  if (hipMemcpy(copy, values.data(), count * sizeof(float), hipMemcpyHostToDevice)) exit(2);
  return copy;
}

int main(int, char **argv) {
  auto kernel = strcmp(argv[1], "triad") == 0 ? triad : product;
  dim3 grid(atoi(argv[2]), atoi(argv[3])), block(atoi(argv[4]), atoi(argv[5]));
  size_t count = std::max(1u << 20, grid.x * grid.y);
  float *a = array(count, 7), *b = array(count, 5), *result = array(count, 1);

  for (int launch = 0; launch < atoi(argv[6]); launch++) {
    auto start = std::chrono::steady_clock::now();
    kernel<<<dim3(grid.x / block.x, grid.y / block.y), block>>>(a, b, result);
    if (hipDeviceSynchronize()) return 2;
    std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
    if (launch == 0) {
      std::vector<uint32_t> words(count);
      if (hipMemcpy(words.data(), result, count * sizeof(float), hipMemcpyDeviceToHost)) return 2;
      uint32_t sum = 0;
      for (uint32_t word : words) sum = (sum ^ word ^ (sum >> 15)) * 16777619 + 1;
      printf("%u\n", sum);
    }
    printf("%f\n", elapsed.count());
  }
}
