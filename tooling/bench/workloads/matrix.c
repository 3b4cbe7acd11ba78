// The product of two square matrices. On a GPU they are halves, and each wave works out 32 x 32 results with matrix
// instructions. On the host they are floats, and the program prints the CPU time of the product in milliseconds.

#ifdef __AMDGPU__

#define GLOBAL __attribute__((address_space(1)))
#define VECTOR(count) __attribute__((ext_vector_type(count)))

// Each lane holds FACTORS of the 16 halves in a row of A or a column of B, and SUMS results of one column.
#if defined(__GFX9__)
enum { FACTORS = 4, SUMS = 4 };
#define MULTIPLY(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
#define ROW(group, index) (4 * (group) + (index))
#elif defined(__GFX11__)
enum { FACTORS = 16, SUMS = 8 };
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
#define ROW(group, index) ((group) + 2 * (index))
#else
enum { FACTORS = 8, SUMS = 8 };
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
#define ROW(group, index) (8 * (group) + (index))
#endif

typedef _Float16 Factors VECTOR(FACTORS);
typedef float Sums VECTOR(SUMS);

// `b` holds the columns of B one after another.
__attribute__((amdgpu_kernel, visibility("protected"))) void product(const GLOBAL _Float16 *a, const GLOBAL _Float16 *b,
                                                                     GLOBAL float *d, int size) {
  int lane = __builtin_amdgcn_workitem_id_x() % 16, group = __builtin_amdgcn_workitem_id_x() / 16;
  int top = 32 * __builtin_amdgcn_workgroup_id_y(), left = 32 * __builtin_amdgcn_workgroup_id_x();
  Sums sums[2][2] = {0};
  for (int k = FACTORS * group % 16; k < size; k += 16) {
    for (int i = 0; i < 2; i++)
      for (int j = 0; j < 2; j++)
        sums[i][j] = MULTIPLY(*(const GLOBAL Factors *)&a[(top + 16 * i + lane) * size + k],
                              *(const GLOBAL Factors *)&b[(left + 16 * j + lane) * size + k], sums[i][j]);
  }
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      for (int index = 0; index < SUMS; index++)
        d[(top + 16 * i + ROW(group, index)) * size + left + 16 * j + lane] = sums[i][j][index];
}

#else

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  int size = atoi(argv[1]), count = size * size;
  float *restrict a = calloc(count, sizeof(float)), *restrict b = calloc(count, sizeof(float));
  float *restrict d = calloc(count, sizeof(float));
  for (int i = 0; i < count; i++) a[i] = (float)rand() / RAND_MAX, b[i] = (float)rand() / RAND_MAX;

  // With the columns innermost, no addition waits for the one before it. That is the fastest order for scalar code.
  clock_t start = clock();
  for (int i = 0; i < size; i++)
    for (int k = 0; k < size; k++)
      for (int j = 0; j < size; j++) d[i * size + j] += a[i * size + k] * b[k * size + j];
  printf("%f\n", 1000.0 * (clock() - start) / CLOCKS_PER_SEC);
  return !(d[rand() % count] > 0);
}

#endif
