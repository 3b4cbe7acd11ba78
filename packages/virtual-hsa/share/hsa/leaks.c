// HIP never frees its staging buffers and kernel arguments, and they are no leak of the program's. HIP alone can tell
// them apart, since its functions know only the blocks that it has handed out.
#include "runtime.h"

#include <dlfcn.h>

OLD_VERSION_OF(dladdr);
OLD_VERSION_OF(dlopen);
OLD_VERSION_OF(dlsym);

/** `hipMemGetAddressRange`, which returns 0 for a block that it knows. */
static int (*hip_address_range)(void **start, size_t *size, void *address);

static hsa_status_t excuse_block(handle_t address, void *unused) {
  (void)unused;
  void *start;
  size_t size;
  return hip_address_range(&start, &size, (void *)address) == 0 ? HSA_STATUS_SUCCESS : FORWARD(address);
}

static void sort_live_blocks(void) { visit_each(THIS_CALL(), excuse_block, NULL); }

void prepare_leak_check(const void *client) {
  Dl_info file;
  if (hip_address_range || !dladdr(client, &file)) return;
  void *library = dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  hip_address_range = library ? dlsym(library, "hipMemGetAddressRange") : NULL;
  if (hip_address_range && FORWARD(0) == HSA_STATUS_SUCCESS) atexit(sort_live_blocks);
}
