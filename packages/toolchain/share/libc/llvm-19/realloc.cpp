// In LLVM 19 the host makes every block, and only the host knows a block's size. LLVM's protocol has no call for that,
// so a program that grows a block needs our loader.
#include "src/__support/RPC/rpc_client.h"

#include <stdlib.h>
#include <string.h>

namespace {

namespace rpc = LIBC_NAMESPACE::rpc;

constexpr uint16_t BLOCK_SIZE = 0x4700;

size_t size_of(void *block) {
  size_t size = 0;
  rpc::Client::Port port = rpc::client.open<BLOCK_SIZE>();
  port.send_and_recv([=](rpc::Buffer *buffer) { buffer->data[0] = reinterpret_cast<uintptr_t>(block); },
                     [&](rpc::Buffer *buffer) { size = buffer->data[0]; });
  port.close();
  return size;
}

} // namespace

[[gnu::weak, gnu::noinline, gnu::used]] void *realloc(void *block, size_t size) noexcept {
  if (!block)
    return malloc(size);
  size_t old_size = size_of(block);
  void *moved = malloc(size);
  if (!moved)
    return nullptr;
  memcpy(moved, block, size < old_size ? size : old_size);
  free(block);
  return moved;
}
