// HIP never frees its staging buffers and kernel arguments, and they are no leak of the program's. HIP alone can tell
// them apart, since its functions know only the blocks that it has handed out.
#include "runtime.h"

#include <dlfcn.h>
#include <execinfo.h>

OLD_VERSION_OF(dladdr);
OLD_VERSION_OF(dlopen);
OLD_VERSION_OF(dlsym);

enum { MOST_FRAMES = 64 };

/** Where HIP is loaded. */
static void *hip_base;
/** `hipMemGetAddressRange`, which returns 0 for a block that it knows. */
static int (*hip_address_range)(void **start, size_t *size, void *address);

static hsa_status_t excuse_block(handle_t address) { return FORWARD(address); }

static hsa_status_t excuse_unless_known(handle_t address, void *unused) {
  (void)unused;
  void *start;
  size_t size;
  return hip_address_range(&start, &size, (void *)address) == 0 ? HSA_STATUS_SUCCESS : excuse_block(address);
}

/** The two outermost of HIP's frames tell which part of which API function is running. */
struct activity {
  void *outermost, *next;
};
static struct activity starting;

static struct activity current_activity(void) {
  void *frames[MOST_FRAMES];
  struct activity found = {0};
  for (int index = 0, count = backtrace(frames, MOST_FRAMES); index < count; index++) {
    Dl_info file;
    if (dladdr(frames[index], &file) && file.dli_fbase == hip_base) found = (struct activity){frames[index], found.outermost};
  }
  return found;
}

// HIP 5 does know one block of its own, which it allocates in the same step that starts HSA.
void note_allocation(void *address) {
  if (!hip_address_range) return;
  struct activity now = current_activity();
  if (now.outermost == starting.outermost && now.next == starting.next) excuse_block((handle_t)address);
}

static void sort_live_blocks(void) { visit_each(THIS_CALL(), excuse_unless_known, NULL); }

void prepare_leak_check(const void *client) {
  Dl_info file;
  if (hip_address_range || !dladdr(client, &file)) return;
  void *library = dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  hip_base = file.dli_fbase;
  starting = current_activity();
  hip_address_range = library ? dlsym(library, "hipMemGetAddressRange") : NULL;
  if (hip_address_range && FORWARD(0) == HSA_STATUS_SUCCESS) atexit(sort_live_blocks);
}
