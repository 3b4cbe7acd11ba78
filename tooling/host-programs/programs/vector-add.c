// Adds two vectors with OpenMP or OpenACC, whichever it is compiled for. It fails if the loop ran on the host.
#include <stdio.h>
#ifdef _OPENACC
#include <openacc.h>
#else
#include <omp.h>
#endif

enum { COUNT = 1000 };

int main(void) {
  float a[COUNT], b[COUNT], sum[COUNT];
  int on_host = 1;
  for (int i = 0; i < COUNT; i++) a[i] = i, b[i] = 2 * i;

#ifdef _OPENACC
#define IS_ON_HOST acc_on_device(acc_device_host)
#pragma acc parallel loop copyin(a, b) copyout(sum) copy(on_host)
#else
#define IS_ON_HOST omp_is_initial_device()
#pragma omp target teams distribute parallel for map(to : a, b) map(from : sum) map(tofrom : on_host)
#endif
  for (int i = 0; i < COUNT; i++) {
    sum[i] = a[i] + b[i];
    if (i != 7) continue;
    on_host = IS_ON_HOST;
    printf("device: sum[7] = %d\n", (int)sum[i]);
  }

  int wrong = 0;
  for (int i = 0; i < COUNT; i++) wrong += sum[i] != 3 * i;
  printf("host: %d wrong%s\n", wrong, on_host ? ", and the loop ran on the host" : "");
  return wrong || on_host;
}
