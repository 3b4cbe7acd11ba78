// Who makes the blocks of the heap, which depends on the release and the vendor.
#pragma once

#include "src/__support/GPU/allocator.h"

#include <stdint.h>
#include <stdlib.h>

#if defined(__NVPTX__) && __clang_major__ > 19
#define HAS_CUDA_HEAP
#elif __clang_major__ >= 21
// The GPU cuts small blocks from slabs. The host makes the rest, as it does every block in earlier releases.
#define HAS_SLABS
#endif

constexpr size_t SLAB_BYTES = 2 << 20;

// A block is rounded up to whole slabs, in 32 bits before LLVM 23. One beyond this size would come out too small.
#if defined(HAS_SLABS) && __clang_major__ < 23
constexpr size_t MOST_BYTES = UINT32_MAX - 2 * SLAB_BYTES;
#else
constexpr size_t MOST_BYTES = PTRDIFF_MAX;
#endif
