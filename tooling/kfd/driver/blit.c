// The runtime's own copy and fill kernels. Their caller blocks, so they run here and not on the shader.
#include "kfd.h"

// The runtime gives them a 256-byte header and fills in little of it. No compiler emits code that close
// to its descriptor while taking a pointer to arguments of size 0.
enum { HEADER_SIZE = 256, PROPERTY_KERNARG_POINTER = 1 << 3 };

// They differ in the registers that they ask for.
enum { ALIGNED_COPY_SGPR_BLOCKS = 3, FILL_VGPR_BLOCKS = 1 };

bool is_blit_kernel(const struct kernel_descriptor *kernel) {
  return kernel->entry_offset == HEADER_SIZE && kernel->kernarg_size == 0 &&
         kernel->properties == PROPERTY_KERNARG_POINTER;
}

static bool fill(unsigned gpu, uint64_t start, uint64_t end, uint32_t value) {
  uint32_t *words = reach(gpu, start, end - start, true);
  if (!words) return false;
  for (uint64_t i = 0; i < (end - start) / sizeof *words; i++) words[i] = value;
  return true;
}

bool run_blit_kernel(unsigned gpu, const struct kernel_descriptor *kernel, uint64_t kernarg_address) {
  bool is_aligned_copy = (kernel->rsrc1 >> 6 & 0xf) == ALIGNED_COPY_SGPR_BLOCKS;
  bool is_fill = !is_aligned_copy && (kernel->rsrc1 & 0x3f) == FILL_VGPR_BLOCKS;
  // A copy goes in phases, each a source and a destination; the end of the last source follows them.
  unsigned source_end = is_aligned_copy ? 8 : 4;
  const uint64_t *args = reach(gpu, kernarg_address, (source_end + 1) * sizeof *args, false);
  if (!args) return false;
  if (is_fill) return fill(gpu, args[0], args[2], args[3]);
  return copy_memory(gpu, args[1], args[0], args[source_end] - args[0]);
}
