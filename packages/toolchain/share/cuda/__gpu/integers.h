/* Integer intrinsics. */

__GPU_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
__GPU_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__GPU_DEVICE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
__GPU_DEVICE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
__GPU_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
__GPU_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
__GPU_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__GPU_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

/* The position of the set bit that is the `offset`th from bit `base`, upwards or downwards. There may be none. */
__GPU_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : ~0u;
  int step = offset > 0 ? 1 : -1;
  for (unsigned position = base; position < 32; position += step)
    if (mask >> position & 1 && (offset -= step) == 0) return position;
  return ~0u;
}

__GPU_DEVICE int __mulhi(int a, int b) { return (long long)a * b >> 32; }
__GPU_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
__GPU_DEVICE long long __mul64hi(long long a, long long b) { return (__int128)a * b >> 64; }
__GPU_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return (unsigned __int128)a * b >> 64;
}
__GPU_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
__GPU_DEVICE int __mul24(int a, int b) { return (long long)(_BitInt(24))a * (_BitInt(24))b; }

__GPU_DEVICE int __hadd(int a, int b) { return ((long long)a + b) >> 1; }
__GPU_DEVICE int __rhadd(int a, int b) { return ((long long)a + b + 1) >> 1; }
__GPU_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return ((long long)a + b) >> 1; }
__GPU_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return ((long long)a + b + 1) >> 1; }
__GPU_DEVICE unsigned __sad(int a, int b, unsigned sum) { return sum + max(a, b) - min(a, b); }
__GPU_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + max(a, b) - min(a, b); }

__GPU_DEVICE unsigned long long __gpu_join(unsigned low, unsigned high) { return (unsigned long long)high << 32 | low; }

__GPU_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __gpu_join(low, high) << shift % 32 >> 32;
}
__GPU_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return __gpu_join(low, high) << min(shift, 32u) >> 32;
}
__GPU_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __gpu_join(low, high) >> shift % 32;
}
__GPU_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return __gpu_join(low, high) >> min(shift, 32u);
}

__GPU_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  unsigned result = 0;
  for (int i = 0; i < 4; i++) result |= (__gpu_join(low, high) >> (selectors >> 4 * i & 7) * 8 & 0xff) << 8 * i;
  return result;
}

__GPU_DEVICE int __dp4a(char4 a, char4 b, int sum) {
  return (unsigned)sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
__GPU_DEVICE unsigned __dp4a(uchar4 a, uchar4 b, unsigned sum) {
  return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
__GPU_DEVICE int __dp4a(int a, int b, int sum) {
  return __dp4a(__builtin_bit_cast(char4, a), __builtin_bit_cast(char4, b), sum);
}
__GPU_DEVICE unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
  return __dp4a(__builtin_bit_cast(uchar4, a), __builtin_bit_cast(uchar4, b), sum);
}
