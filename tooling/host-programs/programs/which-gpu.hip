// Holds a kernel, but only says which GPU it has been started for.
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void nothing() {}

int main() { puts(getenv("GPU_EXEC_SERVER") ? "emulator" : getenv("ROCR_VISIBLE_DEVICES")); }
