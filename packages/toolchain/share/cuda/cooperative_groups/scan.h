/* Scans over a group within a warp. */
#pragma once
#pragma clang system_header

#include "reduce.h"

namespace cooperative_groups {

template <class T, class Combine = plus<T>>
__GPU_DEVICE T inclusive_scan(const coalesced_group &group, T value, Combine combine = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    T earlier = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = combine(earlier, value);
  }
  return value;
}

template <class T, class Combine = plus<T>>
__GPU_DEVICE T exclusive_scan(const coalesced_group &group, T value, Combine combine = {}) {
  T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T{} : earlier;
}

} // namespace cooperative_groups
