// Only the host knows the size of a block that it has made. LLVM's protocol has no call for that, so a program that
// grows such a block needs our loader.
#include "heap.h"
#include "src/__support/RPC/rpc_client.h"

#include <string.h>

#ifndef HAS_CUDA_HEAP
namespace {

namespace rpc = LIBC_NAMESPACE::rpc;

constexpr uint16_t BLOCK_SIZE = 0x4700;

size_t size_of(void *block) {
  size_t size = 0;
  rpc::Client::Port port = rpc::client.open<BLOCK_SIZE>();
  port.send_and_recv([=](rpc::Buffer *buffer, uint32_t) { buffer->data[0] = reinterpret_cast<uintptr_t>(block); },
                     [&](rpc::Buffer *buffer, uint32_t) { size = buffer->data[0]; });
#if __clang_major__ < 23
  port.close();
#endif
  return size;
}

#ifdef HAS_SLABS
void *resize_in_slab(void *block, size_t size) {
#if __clang_major__ < 23
  // These releases copy to the new block even if there is none, so a large one is tried first.
  if (size >= SLAB_BYTES / 2) {
    void *trial = malloc(size);
    if (!trial)
      return nullptr;
    free(trial);
  }
#endif
  return LIBC_NAMESPACE::gpu::reallocate(block, size);
}
#endif

} // namespace

[[gnu::weak, gnu::noinline, gnu::used]] void *realloc(void *block, size_t size) noexcept {
  if (!block)
    return malloc(size);
  if (size > MOST_BYTES)
    return nullptr;
#ifdef HAS_SLABS
  if (!__builtin_is_aligned(block, SLAB_BYTES))
    return resize_in_slab(block, size);
#endif
  size_t old_size = size_of(block);
  void *moved = malloc(size);
  if (!moved)
    return nullptr;
  memcpy(moved, block, size < old_size ? size : old_size);
  free(block);
  return moved;
}
#endif
