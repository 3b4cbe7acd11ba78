// Ordinary CUDA, which runs here with no GPU. It has a race, unless it is compiled with -DFIXED.
//
//   gpu run --check 08-reverse.cu

#include <cstdio>

constexpr int N = 64;

__global__ void reverse(int *values) {
  __shared__ int staged[N];
  int i = threadIdx.x;
  staged[i] = values[i];
#ifdef FIXED
  __syncthreads();
#endif
  values[i] = staged[N - 1 - i];
}

int main() {
  int *values;
  cudaMallocManaged(&values, N * sizeof(int));
  for (int i = 0; i < N; i++)
    values[i] = i;
  reverse<<<1, N>>>(values);
  cudaDeviceSynchronize();
  printf("%d to %d\n", values[0], values[N - 1]);
  cudaFree(values);
}
