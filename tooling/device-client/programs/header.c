// Uses everything in <gpu.h>, as C and as C++. It needs 16 bytes or more of dynamic shared memory.
// Each thread checks what it sees, and the last to finish prints "N threads, 0 wrong".
#include <gpu.h>
#include <stdio.h>

#define MOST_THREADS 4096

struct Odd {
  char bytes[7];
};

GPU_SHARED unsigned tile[1024];
static unsigned seen[MOST_THREADS], finished, wrong;

static void check(int holds, int line) {
  if (!holds && __atomic_fetch_add(&wrong, 1, __ATOMIC_RELAXED) == 0)
    printf("line %d fails in thread %u\n", line, gpu_thread_id());
}
#define CHECK(condition) check(condition, __LINE__)

static void check_wave(unsigned rank) {
  const unsigned lane = gpu_lane_id(), size = gpu_wave_size(), first = rank - lane;
  CHECK(lane == rank % size);
  CHECK(gpu_shuffle(rank, size - 1 - lane) == first + size - 1 - lane);
  CHECK(gpu_shuffle(rank, size) == rank);
  CHECK(gpu_shuffle_up(rank * 0.5, 3) == (lane < 3 ? rank : rank - 3) * 0.5);
  CHECK(gpu_shuffle_down((float)rank, 5) == (lane + 5 < size ? rank + 5 : rank));
  CHECK(gpu_shuffle_xor(0x100000001ull * rank, size / 2) == 0x100000001ull * (rank ^ size / 2));
  CHECK(gpu_shuffle_xor(gpu_shuffle_xor(rank, 1), 2) == (rank ^ 3));

  struct Odd odd = {{(char)lane, 0, 0, 0, 0, 0, (char)(lane + 1)}};
  odd = gpu_shuffle(odd, 9);
  CHECK(odd.bytes[0] == 9 && odd.bytes[6] == 10);

  CHECK(gpu_ballot(lane % 2 * 256) == 0xaaaaaaaaaaaaaaaaull >> (64 - size));
  CHECK(gpu_any(lane == size - 1) & !gpu_any(lane == size));
  CHECK(gpu_all(lane < size) & !gpu_all(lane > 0));
}

static void check_block(unsigned rank, unsigned size, unsigned block) {
  unsigned *dynamic = (unsigned *)gpu_dynamic_shared();
  tile[rank] = block + rank;
  if (rank == size - 1)
    dynamic[3] = block;
  gpu_fence_block();
  gpu_barrier();
  CHECK(((unsigned *)tile)[size - 1 - rank] == block + size - 1 - rank);
  CHECK(dynamic[3] == block && (unsigned long)dynamic % 16 == 0);
}

int main(void) {
  unsigned rank = (gpu_thread_in_block_z() * gpu_block_size_y() + gpu_thread_in_block_y()) * gpu_block_size() + gpu_thread_in_block();
  unsigned size = gpu_block_size() * gpu_block_size_y() * gpu_block_size_z();
  unsigned block = (gpu_block_id_z() * gpu_block_count_y() + gpu_block_id_y()) * gpu_block_count() + gpu_block_id();
  unsigned id = (gpu_thread_id_z() * gpu_thread_count_y() + gpu_thread_id_y()) * gpu_thread_count() + gpu_thread_id();
  unsigned count = gpu_thread_count() * gpu_thread_count_y() * gpu_thread_count_z();
  CHECK(count == size * gpu_block_count() * gpu_block_count_y() * gpu_block_count_z());
  check_wave(rank);
  check_block(rank, size, block);

  seen[id] = 1;
  gpu_fence_device();
  if (__atomic_add_fetch(&finished, 1, __ATOMIC_RELAXED) < count)
    return 0;
  gpu_fence_device();
  for (unsigned each = 0; each < count; each++)
    CHECK(seen[each] == 1);
  printf("%u threads, %u wrong\n", count, __atomic_load_n(&wrong, __ATOMIC_RELAXED));
  return 0;
}
