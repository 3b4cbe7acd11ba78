// A plain C++ program whose only GPU code is in Debian's rocRAND. It prints the moments of normal numbers.
#include <hip/hip_runtime_api.h>
#include <rocrand/rocrand.h>

#include <cmath>
#include <cstdio>
#include <vector>

constexpr int COUNT = 1 << 16;

static bool print_moments(rocrand_rng_type type, const char *name) {
  rocrand_generator generator;
  float *numbers;
  std::vector<float> copy(COUNT);
  if (rocrand_create_generator(&generator, type) || hipMalloc((void **)&numbers, COUNT * sizeof(float))) return false;
  if (rocrand_generate_normal(generator, numbers, COUNT, 3, 2)) return false;
  if (hipMemcpy(copy.data(), numbers, COUNT * sizeof(float), hipMemcpyDeviceToHost)) return false;
  if (hipFree(numbers) || rocrand_destroy_generator(generator)) return false;

  double mean = 0, variance = 0;
  for (float number : copy) mean += number / COUNT;
  for (float number : copy) variance += (number - mean) * (number - mean) / COUNT;
  printf("%s: mean %.1f, variance %.1f\n", name, mean, variance);
  return true;
}

int main() {
  bool ran = print_moments(ROCRAND_RNG_PSEUDO_PHILOX4_32_10, "Philox") && print_moments(ROCRAND_RNG_PSEUDO_MTGP32, "MTGP32") &&
             print_moments(ROCRAND_RNG_QUASI_SOBOL32, "Sobol");
  return !ran;
}
