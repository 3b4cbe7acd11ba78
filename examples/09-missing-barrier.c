// A bug that `--check` finds although the output may look right: gpu run --check --threads 64 09-missing-barrier.c

#include <gpu.h>
#include <stdio.h>

GPU_SHARED int tile[64];

int main(void) {
  int id = gpu_thread_in_block();
  tile[id] = id;
  // A call of gpu_barrier() belongs here.
  int mirrored = tile[63 - id];
  if (id == 63)
    printf("the last thread read %d\n", mirrored);
  return 0;
}
