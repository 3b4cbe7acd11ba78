/* Reductions over a group within a warp, and the operations that they and scans take. */
#pragma once
#pragma clang system_header

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define __GPU_OPERATION(name, result)                                \
  template <class T> struct name {                                   \
    __GPU_DEVICE T operator()(T a, T b) const { return result; }     \
  }

__GPU_OPERATION(plus, a + b);
__GPU_OPERATION(less, b < a ? b : a);
__GPU_OPERATION(greater, a < b ? b : a);
__GPU_OPERATION(bit_and, a & b);
__GPU_OPERATION(bit_or, a | b);
__GPU_OPERATION(bit_xor, a ^ b);

template <class T, class Combine> __GPU_DEVICE T reduce(const coalesced_group &group, T value, Combine combine) {
  return __gpu_reduce(group.__mask(), value, combine);
}

} // namespace cooperative_groups
