// primes_test LIMIT COUNT passes if there are COUNT primes below LIMIT, on any number of threads.

#include "primes.h"
#include <gpu.h>
#include <stdio.h>
#include <stdlib.h>

// The count of finished threads is in the high half, and that of their primes in the low.
static unsigned long long tally;

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  unsigned limit = atoi(argv[1]), expected = atoi(argv[2]);
  unsigned long long mine = 0;
  for (unsigned number = gpu_thread_id(); number < limit; number += gpu_thread_count())
    mine += is_prime(number);

  // The last thread to get here sees the whole count.
  unsigned long long total = __atomic_add_fetch(&tally, 1ull << 32 | mine, __ATOMIC_RELAXED);
  if (total >> 32 < gpu_thread_count())
    return 0;
  unsigned found = total;
  printf("%u primes below %u\n", found, limit);
  return found != expected;
}
