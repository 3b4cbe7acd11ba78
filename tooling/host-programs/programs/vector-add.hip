// Adds two vectors, and prints one sum from the device and the verdict from the host.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <vector>

__global__ void add(const float *a, const float *b, float *sum, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) sum[i] = a[i] + b[i];
  if (i == 7) printf("device: sum[7] = %d\n", (int)sum[i]);
}

int main() {
  const int count = 1000, bytes = count * sizeof(float);
  std::vector<float> a(count), b(count), sum(count);
  for (int i = 0; i < count; i++) a[i] = i, b[i] = 2 * i;

  float *deviceA, *deviceB, *deviceSum;
  if (hipMalloc(&deviceA, bytes) || hipMalloc(&deviceB, bytes) || hipMalloc(&deviceSum, bytes)) return 2;
  if (hipMemcpy(deviceA, a.data(), bytes, hipMemcpyHostToDevice)) return 2;
  if (hipMemcpy(deviceB, b.data(), bytes, hipMemcpyHostToDevice)) return 2;
  add<<<(count + 255) / 256, 256>>>(deviceA, deviceB, deviceSum, count);
  if (hipMemcpy(sum.data(), deviceSum, bytes, hipMemcpyDeviceToHost)) return 2;
  if (hipFree(deviceA) || hipFree(deviceB) || hipFree(deviceSum)) return 2;

  int wrong = 0;
  for (int i = 0; i < count; i++) wrong += sum[i] != 3 * i;
  printf("host: %d wrong\n", wrong);
  return wrong != 0;
}
