// Where its plug-in is missing, GCC 12's libgomp runs every region on the host, even if offloading is mandatory.
// It then never calls us, so only the end of the process can tell.
#include "runtime.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <strings.h>

OLD_VERSION_OF(dlopen);
OLD_VERSION_OF(dlsym);

/** A file that GCC has given GPU code calls this. */
static const char REGISTRATION[] = "GOMP_offload_register_ver";
static const char PLUG_IN[] = "libgomp-plugin-gcn.so.1";

static int registers_gpu_code(struct dl_phdr_info *file, size_t size, void *unused) {
  (void)size, (void)unused;
  if (strstr(file->dlpi_name, "libgomp")) return false;
  uintptr_t names = 0, names_size = 0;
  for (const ElfW(Phdr) *segment = file->dlpi_phdr; segment < file->dlpi_phdr + file->dlpi_phnum; segment++) {
    if (segment->p_type != PT_DYNAMIC) continue;
    for (const ElfW(Dyn) *entry = (void *)(file->dlpi_addr + segment->p_vaddr); entry->d_tag != DT_NULL; entry++) {
      if (entry->d_tag == DT_STRTAB) names = entry->d_un.d_ptr;
      if (entry->d_tag == DT_STRSZ) names_size = entry->d_un.d_val;
    }
  }
  // The dynamic linker leaves this address relative where the segment is read-only, as the vDSO's is.
  if (names < file->dlpi_addr) names += file->dlpi_addr;
  return memmem((void *)names, names_size, REGISTRATION, sizeof REGISTRATION) != NULL;
}

__attribute__((destructor)) static void refuse_host_fallback(void) {
  const char *policy = getenv("OMP_TARGET_OFFLOAD");
  if (has_started() || !policy || strcasecmp(policy, "mandatory") != 0 || !dlsym(RTLD_DEFAULT, REGISTRATION)) return;
  if (!dl_iterate_phdr(registers_gpu_code, NULL) || dlopen(PLUG_IN, RTLD_LAZY)) return;
  fflush(NULL);
  say("this program's OpenMP regions could only run on the host, since libgomp cannot load %s. "
      "On Debian: apt-get install libgomp-plugin-amdgcn1",
      PLUG_IN);
  end_process(EXIT_INTERNAL);
}
