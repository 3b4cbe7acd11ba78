// Kernels of the shape that people write: a thread for each element, so most waves are short.
// Each takes three arrays of 2^20 floats. a[i] = i % 7 and b[i] = i % 5, so every sum is exact, and c starts as zeros.
// The line before each kernel gives its launch, in threads.

// grid: 1048576 in blocks of 256
kernel void triad(global const float *a, global const float *b, global float *c) {
  uint i = get_global_id(0);
  c[i] = a[i] + 2 * b[i];
}

// grid: 1048576 in blocks of 256
kernel void stencil(global const float *a, global const float *b, global float *c) {
  uint i = get_global_id(0), x = i % 1024, y = i / 1024;
  if (x > 0 && x < 1023 && y > 0 && y < 1023) c[i] = a[i - 1] + a[i + 1] + a[i - 1024] + a[i + 1024] - 3 * a[i];
}

// grid: 1048576 in blocks of 256
kernel void reduce(global const float *a, global const float *b, global float *c) {
  local float sums[256];
  uint t = get_local_id(0);
  sums[t] = a[get_global_id(0)] * b[get_global_id(0)];
  for (uint step = 128; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < step) sums[t] += sums[t + step];
  }
  if (t == 0) c[get_group_id(0)] = sums[0];
}

// grid: 65536 in blocks of 256
kernel void tiled_product(global const float *a, global const float *b, global float *c) {
  local float left[16][16], right[16][16];
  uint x = get_local_id(0) % 16, y = get_local_id(0) / 16;
  uint column = get_group_id(0) % 16 * 16 + x, row = get_group_id(0) / 16 * 16 + y;
  float sum = 0;
  for (uint tile = 0; tile < 256; tile += 16) {
    left[y][x] = a[row * 256 + tile + x];
    right[y][x] = b[(tile + y) * 256 + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0; k < 16; k++) sum += left[y][k] * right[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * 256 + column] = sum;
}

// grid: 1048576 in blocks of 256
kernel void histogram(global const float *a, global const float *b, global float *c) {
  local uint bins[256];
  uint t = get_local_id(0), i = get_global_id(0);
  bins[t] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&bins[(uint)(a[i] * 31 + b[i] * 7) % 256]);
  barrier(CLK_LOCAL_MEM_FENCE);
  c[i] = bins[t];
}

// grid: 262144 in blocks of 256
kernel void wide_copy(global const float4 *a, global const float4 *b, global float4 *c) {
  uint i = get_global_id(0);
  c[i] = a[i].wzyx + b[i];
}

// grid: 1024x1024 in blocks of 16x16
kernel void transpose(global const float *a, global const float *b, global float *c) {
  local float tile[16][17];
  uint x = get_local_id(0), y = get_local_id(1), left = get_group_id(0) * 16, top = get_group_id(1) * 16;
  tile[y][x] = a[(top + y) * 1024 + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  c[(left + y) * 1024 + top + x] = tile[x][y];
}

// grid: 1024x1024 in blocks of 32x8
kernel void blur(global const float *a, global const float *b, global float *c) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) sum += a[clamp(y + dy, 0, 1023) * 1024 + clamp(x + dx, 0, 1023)];
  c[y * 1024 + x] = sum * 0.125f;
}

// grid: 1048576 in blocks of 256
kernel void scan(global const float *a, global const float *b, global float *c) {
  local float sums[2][256];
  uint t = get_local_id(0), side = 0;
  sums[0][t] = a[get_global_id(0)];
  for (uint step = 1; step < 256; step *= 2, side ^= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[side ^ 1][t] = sums[side][t] + (t >= step ? sums[side][t - step] : 0);
  }
  c[get_global_id(0)] = sums[side][t];
}

// grid: 1048576 in blocks of 256
kernel void gather(global const float *a, global const float *b, global float *c) {
  uint i = get_global_id(0);
  c[i] = a[(i * 2654435761u + (uint)b[i]) >> 12];
}

// grid: 262144 in blocks of 128
kernel void strided(global const float *a, global const float *b, global float *c) {
  uint i = get_global_id(0);
  c[4 * i + 1] = a[4 * i] + b[3 * i];
}

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// grid: 524288 in blocks of 256
kernel void doubles(global const float *a, global const float *b, global double *c) {
  uint i = get_global_id(0);
  double x = a[i], y = b[i];
  c[i] = ((0.5 * x + y) * x + 3) * x + y;
}

// grid: 1048576 in blocks of 256
kernel void bytes(global const uchar *a, global const uchar *b, global uchar *c) {
  uint i = get_global_id(0);
  c[i] = (3 * a[i] + b[i] + 2) / 4;
}

// PoCL 3.1 has no shuffles, so there the lanes meet in local memory.
// grid: 1048576 in blocks of 256
kernel void shuffle_sum(global const float *a, global const float *b, global float *c) {
  local float lanes[256];
  uint i = get_global_id(0), t = get_local_id(0);
  float sum = a[i] * b[i];
  for (uint step = 16; step > 0; step /= 2) {
#ifdef __AMDGCN__
    sum += as_float(__builtin_amdgcn_ds_bpermute(4 * (t ^ step), as_int(sum)));
#else
    lanes[t] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    sum += lanes[t ^ step];
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
  }
  if (t % 32 == 0) c[i / 32] = sum;
}

// grid: 1048576 in blocks of 256
kernel void global_atomics(global const float *a, global const float *b, global uint *c) {
  uint i = get_global_id(0);
  atomic_add(&c[(i * 2654435761u) >> 20], (uint)a[i]);
}

// The emulator was not tuned on these last two.

// One step of a bitonic sort.
// grid: 524288 in blocks of 256
kernel void bitonic_step(global const float *a, global const float *b, global float *c) {
  uint i = get_global_id(0), low = (i & ~15u) * 2 + (i & 15), high = low + 16;
  float x = a[low], y = a[high];
  bool swaps = (x > y) == ((low & 64) == 0);
  c[low] = swaps ? y : x;
  c[high] = swaps ? x : y;
}

// A sparse matrix by a vector, with rows of 1 to 13 entries.
// grid: 65536 in blocks of 64
kernel void sparse_product(global const float *a, global const float *b, global float *c) {
  uint row = get_global_id(0), length = 1 + row * 7 % 13;
  float sum = 0;
  for (uint k = 0; k < length; k++) sum += a[row * 16 + k] * b[(row + k * k * 37) % 65536];
  c[row] = sum;
}
