// OpenCL's printf, with what it has beyond C's.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void formats(int n) {
  printf("scalars: %d %hhd %ld %c %5.2f %.1f 100%%\n", n, (char)n, (long)n << 40, 'x', (float)n, (double)n);
  printf("%s|%6s|\t|\n", "plain", "ab");
  printf("%v4hld %#v3hhx %v2hhd %v2ld\n", (int4)(1, 2, 3, n), (uchar3)(1, 2, n), (char2)(n, 1), (long2)(n, 5));
  printf("%.1v2hlf %.1v3lf %.2v2hf\n", (float2)(n, 2), (double3)(1, 2, n), (half2)(0.25f, n));
}

kernel void everyone(void) { printf("%d\n", (int)get_global_id(0)); }

kernel void floods(int count) {
  for (int i = 0; i < count; i++) printf("%v16ld\n", (long16)i);
}
