// Launches an empty kernel and waits for it, over and over, through the CUDA driver API.
//
//   launch-loop IMAGE WARM_UP COUNT     prints the milliseconds that COUNT launches took
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CHECK(call)                                                                                          \
  if ((call) != CUDA_SUCCESS) {                                                                              \
    fputs(#call " failed\n", stderr);                                                                        \
    exit(1);                                                                                                 \
  }

static double time_launches(CUfunction kernel, CUstream stream, int count) {
  struct timespec start, end;
  clock_gettime(CLOCK_MONOTONIC, &start);
  for (int i = 0; i < count; i++) {
    CHECK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, NULL, NULL));
    CHECK(cuStreamSynchronize(stream));
  }
  clock_gettime(CLOCK_MONOTONIC, &end);
  return (end.tv_sec - start.tv_sec) * 1e3 + (end.tv_nsec - start.tv_nsec) / 1e6;
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  CUdevice device;
  CUcontext context;
  CUmodule module;
  CUfunction kernel;
  CUstream stream;
  CHECK(cuInit(0));
  CHECK(cuDeviceGet(&device, 0));
  CHECK(cuDevicePrimaryCtxRetain(&context, device));
  CHECK(cuCtxSetCurrent(context));
  CHECK(cuModuleLoad(&module, argv[1]));
  CHECK(cuModuleGetFunction(&kernel, module, "nothing"));
  CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  time_launches(kernel, stream, atoi(argv[2]));
  printf("%f\n", time_launches(kernel, stream, atoi(argv[3])));
  return 0;
}
