// Uses CUDA's runtime API, and prints what it sees.
#include <cassert>
#include <cstdio>
#include <vector>

#define OK(call) \
  if (cudaError_t status = call) printf("line %d: %s\n", __LINE__, cudaGetErrorName(status))

constexpr int N = 96;

__constant__ float4 coefficients;
__device__ int launches[2];
__managed__ int total;

template <class T> __global__ void __launch_bounds__(64) scale(T *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  assert(values);
  if (i < count) values[i] = values[i] * coefficients.x + coefficients.w;
  if (i == 0) launches[1]++;
}

__global__ void sum(const float *values) {
  extern __shared__ float staged[];
  dim3 block = blockDim;
  int i = threadIdx.y * block.x + threadIdx.x;
  staged[i] = values[i];
  __syncthreads();
  atomicAdd(&total, (int)staged[N - 1 - i]);
}

__global__ void greet(const char *name) {
#ifdef __CUDA_ARCH__
  int *number = new int(__CUDA_ARCH__);
  printf("%s from block %u of %u, sm_%d, warps of %d\n", name, blockIdx.z, gridDim.z, *number / 10, warpSize);
  delete number;
#endif
}

void describeDevice() {
  cudaDeviceProp properties;
  int threads;
  OK(cudaGetDeviceProperties(&properties, 0));
  OK(cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerBlock, 0));
  printf("capability %d.%d, %d and %d threads, %zu bytes shared\n", properties.major, properties.minor, threads,
         properties.maxThreadsDim[1], properties.sharedMemPerBlock);
  printf("plausible %d\n", properties.multiProcessorCount > 0 && properties.multiProcessorCount < 1000 &&
                               properties.maxThreadsPerMultiProcessor >= 1024 && properties.totalGlobalMem > 1 << 30);
  printf("%s\n", cudaGetErrorName(cudaSetDevice(99)));
  cudaGetLastError();
}

int main() {
  describeDevice();
  std::vector<float> values(N, 1);
  float *onDevice, *pinned, milliseconds;
  float4 factors = make_float4(2, 0, 0, 1);
  cudaStream_t stream;
  cudaEvent_t start, end;
  OK(cudaMalloc(&onDevice, N * sizeof(float)));
  OK(cudaMallocHost(&pinned, N * sizeof(float)));
  OK(cudaMemcpy(onDevice, values.data(), N * sizeof(float), cudaMemcpyHostToDevice));
  OK(cudaMemcpyToSymbol(coefficients, &factors, sizeof factors));
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&end));
  OK(cudaDeviceSynchronize());

  int count = N / 2, launched;
  void *arguments[] = {&onDevice, &count};
  OK(cudaEventRecord(start, stream));
  scale<<<2, 64, 0, stream>>>(onDevice, N);
  OK(cudaLaunchKernel((const void *)scale<float>, 1, 64, arguments, 0, stream));
  sum<<<1, dim3(32, 3), N * sizeof(float), stream>>>(onDevice);
  OK(cudaMemcpyAsync(pinned, onDevice, N * sizeof(float), cudaMemcpyDeviceToHost, stream));
  OK(cudaEventRecord(end, stream));
  OK(cudaEventSynchronize(end));
  OK(cudaEventElapsedTime(&milliseconds, start, end));
  OK(cudaMemcpyFromSymbol(&launched, launches, sizeof launched, sizeof(int)));
  printf("%g to %g, total %d, %d launches, timed %d\n", pinned[0], pinned[N - 1], total, launched, milliseconds > 0);

  char *name;
  OK(cudaMallocManaged(&name, 6));
  strcpy(name, "hello");
  fflush(stdout);
  greet<<<1, 1>>>(name);
  OK(cudaDeviceSynchronize());
  greet<<<1, 4096>>>(name);
  printf("too wide %d\n", cudaGetLastError() != cudaSuccess);

  OK(cudaStreamDestroy(stream));
  OK(cudaFreeHost(pinned));
  OK(cudaFree(name));
  OK(cudaFree(onDevice));
}
