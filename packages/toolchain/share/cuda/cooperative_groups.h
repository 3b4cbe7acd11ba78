/* Cooperative groups: the grid, the block, and groups of the lanes of one warp. */
#pragma once
#pragma clang system_header

#include "cuda_runtime.h"

#ifdef __CUDACC__
extern "C" __device__ void __ockl_grid_sync();
extern "C" __device__ int __ockl_grid_is_valid();

namespace cooperative_groups {

/* Any group. One within a warp is a mask of its lanes. */
class thread_group {
public:
  __GPU_DEVICE unsigned long long num_threads() const {
    if (extent == Extent::lanes) return __popc(mask);
    return extent == Extent::block ? threadsInBlock() : blocksInGrid() * threadsInBlock();
  }
  __GPU_DEVICE unsigned long long thread_rank() const {
    if (extent == Extent::lanes) return __popc(mask & ((1u << __gpu_lane()) - 1));
    return extent == Extent::block ? rankInBlock() : rankOfBlock() * threadsInBlock() + rankInBlock();
  }
  __GPU_DEVICE unsigned long long size() const { return num_threads(); }
  __GPU_DEVICE void sync() const {
    if (extent == Extent::lanes) __syncwarp(mask);
    else if (extent == Extent::block) __syncthreads();
    else __ockl_grid_sync();
  }

  /* The lanes of the tile that this thread is in, when the group is cut into tiles of `size` threads. */
  __GPU_DEVICE unsigned __tile_mask(unsigned size) const {
    unsigned rest = extent == Extent::lanes ? mask : ~0u >> (warpSize - lanesInThisWarp());
    unsigned first = thread_rank() % warpSize / size * size, tile = 0;
    for (unsigned rank = 0; rest; rest &= rest - 1, rank++)
      if (rank - first < size) tile |= rest & -rest;
    return tile;
  }

protected:
  enum class Extent { lanes, block, grid };
  __GPU_DEVICE thread_group(Extent extent, unsigned mask = 0) : extent(extent), mask(mask) {}

  static __GPU_DEVICE unsigned threadsInBlock() { return blockDim.x * blockDim.y * blockDim.z; }
  static __GPU_DEVICE unsigned rankInBlock() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
  static __GPU_DEVICE unsigned lanesInThisWarp() { return min(threadsInBlock() - (rankInBlock() & -warpSize), warpSize); }
  static __GPU_DEVICE unsigned long long blocksInGrid() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  static __GPU_DEVICE unsigned long long rankOfBlock() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }

  Extent extent;
  unsigned mask;
};

/* Its sync needs a launch by cudaLaunchCooperativeKernel. */
struct grid_group : thread_group {
  __GPU_DEVICE grid_group() : thread_group(Extent::grid) {}
  static __GPU_DEVICE bool is_valid() { return __ockl_grid_is_valid(); }
  static __GPU_DEVICE unsigned long long block_rank() { return rankOfBlock(); }
  static __GPU_DEVICE unsigned long long num_blocks() { return blocksInGrid(); }
  static __GPU_DEVICE dim3 block_index() { return blockIdx; }
  static __GPU_DEVICE dim3 dim_blocks() { return gridDim; }
  static __GPU_DEVICE dim3 group_dim() { return gridDim; }
};

struct thread_block : thread_group {
  __GPU_DEVICE thread_block() : thread_group(Extent::block) {}
  static __GPU_DEVICE void sync() { __syncthreads(); }
  static __GPU_DEVICE unsigned thread_rank() { return rankInBlock(); }
  static __GPU_DEVICE unsigned num_threads() { return threadsInBlock(); }
  static __GPU_DEVICE unsigned size() { return threadsInBlock(); }
  static __GPU_DEVICE dim3 thread_index() { return threadIdx; }
  static __GPU_DEVICE dim3 group_index() { return blockIdx; }
  static __GPU_DEVICE dim3 dim_threads() { return blockDim; }
  static __GPU_DEVICE dim3 group_dim() { return blockDim; }
};

/* Any lanes of one warp. Its members are numbered by rank, in shuffles and in the bits of a ballot. */
class coalesced_group : public thread_group {
public:
  __GPU_DEVICE explicit coalesced_group(unsigned mask, unsigned tileRank = 0, unsigned tileCount = 1)
      : thread_group(Extent::lanes, mask), tileRank(tileRank), tileCount(tileCount) {}

  __GPU_DEVICE unsigned __mask() const { return mask; }
  __GPU_DEVICE void sync() const { __syncwarp(mask); }
  __GPU_DEVICE unsigned thread_rank() const { return thread_group::thread_rank(); }
  __GPU_DEVICE unsigned num_threads() const { return __popc(mask); }
  __GPU_DEVICE unsigned size() const { return num_threads(); }
  __GPU_DEVICE unsigned meta_group_rank() const { return tileRank; }
  __GPU_DEVICE unsigned meta_group_size() const { return tileCount; }

  template <class T> __GPU_DEVICE T shfl(T value, unsigned rank) const { return __gpu_shuffle(value, laneOf(rank % size())); }
  template <class T> __GPU_DEVICE T shfl_up(T value, unsigned distance) const {
    return shfl(value, thread_rank() >= distance ? thread_rank() - distance : thread_rank());
  }
  template <class T> __GPU_DEVICE T shfl_down(T value, unsigned distance) const {
    return shfl(value, thread_rank() + distance < size() ? thread_rank() + distance : thread_rank());
  }

  __GPU_DEVICE int any(int condition) const { return __any_sync(mask, condition); }
  __GPU_DEVICE int all(int condition) const { return __all_sync(mask, condition); }
  __GPU_DEVICE unsigned ballot(int condition) const { return ranksOf(__ballot_sync(mask, condition)); }
  template <class T> __GPU_DEVICE unsigned match_any(T value) const { return ranksOf(__gpu_match(mask, value)); }
  template <class T> __GPU_DEVICE unsigned match_all(T value, int &allSame) const {
    return ranksOf(__match_all_sync(mask, value, &allSame));
  }

private:
  __GPU_DEVICE bool hasNoGaps() const { return (mask + (mask & -mask) & mask) == 0; }
  __GPU_DEVICE unsigned laneOf(unsigned rank) const { return hasNoGaps() ? __builtin_ctz(mask) + rank : __fns(mask, 0, rank + 1); }
  __GPU_DEVICE unsigned ranksOf(unsigned lanes) const {
    if (hasNoGaps()) return lanes >> __builtin_ctz(mask);
    unsigned ranks = 0;
    for (unsigned rest = mask, rank = 0; rest; rest &= rest - 1, rank++)
      if (lanes & rest & -rest) ranks |= 1u << rank;
    return ranks;
  }

  unsigned tileRank, tileCount;
};

template <unsigned Size, class Parent = void> struct thread_block_tile : coalesced_group {
  static_assert(Size <= warpSize, "a tile of more than 32 threads is not supported");
  static_assert(Size > 0 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");

  __GPU_DEVICE thread_block_tile(unsigned tileRank, unsigned tileCount)
      : coalesced_group(~0u >> (warpSize - Size) << (__gpu_lane() & -Size), tileRank, tileCount) {}
  template <class Other>
  __GPU_DEVICE thread_block_tile(const thread_block_tile<Size, Other> &tile) : coalesced_group(tile) {}

  static __GPU_DEVICE unsigned thread_rank() { return __gpu_lane() % Size; }
  static __GPU_DEVICE constexpr unsigned num_threads() { return Size; }
  static __GPU_DEVICE constexpr unsigned size() { return Size; }
  template <class T> __GPU_DEVICE T shfl_xor(T value, unsigned bits) const { return shfl(value, thread_rank() ^ bits); }
};

__GPU_DEVICE grid_group this_grid() { return {}; }
__GPU_DEVICE thread_block this_thread_block() { return {}; }
__GPU_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }
__GPU_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned Size, class Parent> __GPU_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
  return {unsigned(parent.thread_rank() / Size), unsigned((parent.size() + Size - 1) / Size)};
}

__GPU_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
  return coalesced_group(parent.__tile_mask(size), parent.thread_rank() / size, (parent.size() + size - 1) / size);
}

template <class Label> __GPU_DEVICE coalesced_group labeled_partition(const coalesced_group &parent, Label label) {
  return coalesced_group(__gpu_match(parent.__mask(), label));
}

__GPU_DEVICE coalesced_group binary_partition(const coalesced_group &parent, bool side) {
  return labeled_partition(parent, side);
}

template <class Group> __GPU_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> __GPU_DEVICE void synchronize(const Group &group) { group.sync(); }
template <class Group> __GPU_DEVICE auto thread_rank(const Group &group) -> decltype(group.size()) { return group.thread_rank(); }
template <class Group> __GPU_DEVICE auto group_size(const Group &group) -> decltype(group.size()) { return group.size(); }

} // namespace cooperative_groups
#endif
