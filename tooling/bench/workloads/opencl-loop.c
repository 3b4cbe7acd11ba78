// Times a kernel of everyday.cl on the first OpenCL device. src/kernel-loop.ts does the same on the emulator.
//
//   opencl-loop SOURCE KERNEL GRID_X GRID_Y BLOCK_X BLOCK_Y LAUNCHES
//
// It prints a checksum of the first launch's result, and then the milliseconds of CPU time for each launch.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ELEMENTS = 1 << 20, MAX_SOURCE = 1 << 16 };

static float a[ELEMENTS], b[ELEMENTS];
static uint32_t c[ELEMENTS];
static char source[MAX_SOURCE];

static void check(cl_int status, const char *step) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "OpenCL could not %s: error %d\n", step, status);
  exit(1);
}

static double cpu_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
  FILE *file = argc == 8 ? fopen(argv[1], "r") : NULL;
  if (!file || !fread(source, 1, MAX_SOURCE - 1, file)) return 2;
  size_t grid[] = {atol(argv[3]), atol(argv[4])}, block[] = {atol(argv[5]), atol(argv[6])};

  cl_int status;
  cl_platform_id platform;
  cl_device_id device;
  check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL), "find a CPU device");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "create a context");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "create a queue");
  cl_program program = clCreateProgramWithSource(context, 1, &(const char *){source}, NULL, &status);
  check(clBuildProgram(program, 1, &device, "", NULL, NULL), "build the program");
  cl_kernel kernel = clCreateKernel(program, argv[2], &status);
  check(status, "find the kernel");

  for (int i = 0; i < ELEMENTS; i++) a[i] = i % 7, b[i] = i % 5;
  void *arrays[] = {a, b, c};
  cl_mem buffers[3];
  for (int i = 0; i < 3; i++) {
    buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof c, arrays[i], &status);
    check(status, "create a buffer");
    check(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]), "set an argument");
  }

  for (int launch = 0; launch < atoi(argv[7]); launch++) {
    double start = cpu_ms();
    check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, grid, block, 0, NULL, NULL), "launch the kernel");
    check(clFinish(queue), "finish the kernel");
    double ms = cpu_ms() - start;
    if (launch == 0) {
      check(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, sizeof c, c, 0, NULL, NULL), "read the result");
      uint32_t checksum = 0;
      for (int i = 0; i < ELEMENTS; i++) checksum = (checksum ^ c[i] ^ (checksum >> 15)) * 16777619 + 1;
      printf("%u\n", checksum);
    }
    printf("%f\n", ms);
  }
  return 0;
}
