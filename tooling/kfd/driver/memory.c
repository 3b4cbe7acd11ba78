// Buffers, and each GPU's address space.
//
// Buffers are ranges of one sparse file. The runtime maps those that the CPU may see, and the
// stand-in maps the whole file, so it also reaches VRAM that the CPU cannot. A user-pointer buffer
// is the process's own memory instead.
#include "kfd.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const uint64_t BUFFER_SPACE = 1ull << 40;
// ROCr 5.2.3's thunk needs the low 32 bits of a doorbell page's offset to be zero.
static const uint64_t DOORBELL_STRIDE = 1ull << 32;

struct buffer {
  struct buffer *next;
  uint64_t handle;
  uint64_t address;
  uint64_t size;
  char *host;
  uint32_t flags;
  unsigned owner;
  /** A bit for each GPU that has the buffer mapped. */
  unsigned mapped;
};

static struct buffer *buffers;
static char *file_contents;
static uint64_t vram_used[MAX_GPUS];

static int backing_file(void) {
  static int file = -1;
  if (file >= 0) return file;
  uint64_t size = doorbell_offset(MAX_GPUS, 0);
  file = memfd_create("kfd-stand-in", MFD_CLOEXEC);
  if (file < 0 || ftruncate(file, size)) die("cannot create the backing file: %m");
  file_contents = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE, file, 0);
  if (file_contents == MAP_FAILED) die("cannot map the backing file: %m");
  madvise(file_contents, size, MADV_DONTDUMP);
  return file;
}

/** Each open gets a file position of its own, by which its duplicates can be told from other opens. */
int open_backing_file(void) {
  static off_t opens;
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", backing_file());
  int file = openat(AT_FDCWD, path, O_RDWR | O_CLOEXEC);
  if (file >= 0) lseek(file, ++opens, SEEK_SET);
  return file;
}

/** An open render node is an address space. Linux binds a process to the first that it names for a GPU, for good. */
int acquire_address_space(struct kfd_ioctl_acquire_vm_args *args) {
  static off_t acquired[MAX_GPUS];
  unsigned gpu = gpu_index(args->gpu_id);
  off_t space = lseek(args->drm_fd, 0, SEEK_CUR);
  if (gpu >= machine.gpu_count || space <= 0) return EINVAL;
  if (!acquired[gpu]) acquired[gpu] = space;
  return acquired[gpu] == space ? 0 : EBUSY;
}

uint64_t doorbell_offset(unsigned gpu, unsigned queue_id) {
  return BUFFER_SPACE + gpu * DOORBELL_STRIDE + queue_id * sizeof(uint64_t);
}

uint64_t *doorbell_at(unsigned gpu, unsigned queue_id) {
  return (uint64_t *)(file_contents + doorbell_offset(gpu, queue_id));
}

uint64_t available_memory(unsigned gpu) { return machine.vram_size - vram_used[gpu]; }

static bool is_user_pointer(uint32_t flags) { return flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR; }
static bool is_vram(uint32_t flags) { return flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM; }
static bool is_writable(uint32_t flags) { return flags & KFD_IOC_ALLOC_MEM_FLAGS_WRITABLE; }

int allocate_memory(struct kfd_ioctl_alloc_memory_of_gpu_args *args) {
  static uint64_t last_handle, next_offset = 0x10000;
  unsigned gpu = gpu_index(args->gpu_id);
  if (gpu >= machine.gpu_count || args->size == 0) return EINVAL;

  char *host;
  if (is_user_pointer(args->flags)) {
    host = (char *)args->mmap_offset;
    // The driver faults the pages in, and so refuses those that are absent or read-only.
    if (madvise(host, args->size, is_writable(args->flags) ? MADV_POPULATE_WRITE : MADV_POPULATE_READ)) return EFAULT;
  } else {
    if (is_vram(args->flags) && args->size > available_memory(gpu)) return ENOMEM;
    if (args->size > BUFFER_SPACE - next_offset) return ENOMEM;
    if (is_vram(args->flags)) vram_used[gpu] += args->size;
    host = file_contents + next_offset;
    args->mmap_offset = next_offset;
    next_offset += (args->size + 0xffff) & ~0xffffull;
  }

  struct buffer *buffer = malloc(sizeof *buffer);
  *buffer = (struct buffer){
      .next = buffers,
      .handle = args->handle = ++last_handle,
      .address = args->va_addr,
      .size = args->size,
      .host = host,
      .flags = args->flags,
      .owner = gpu,
  };
  buffers = buffer;
  return 0;
}

static struct buffer **link_to(uint64_t handle) {
  struct buffer **link = &buffers;
  while (*link && (*link)->handle != handle) link = &(*link)->next;
  return link;
}

int free_memory(struct kfd_ioctl_free_memory_of_gpu_args *args) {
  pause_shader();
  struct buffer **link = link_to(args->handle), *buffer = *link;
  if (!buffer) return EINVAL;
  *link = buffer->next;
  if (is_vram(buffer->flags)) vram_used[buffer->owner] -= buffer->size;
  if (!is_user_pointer(buffer->flags)) {
    fallocate(backing_file(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, buffer->host - file_contents, buffer->size);
  }
  free(buffer);
  invalidate_mappings();
  return 0;
}

int map_memory(struct kfd_ioctl_map_memory_to_gpu_args *args, bool mapped) {
  pause_shader();
  struct buffer *buffer = *link_to(args->handle);
  if (!buffer) return EINVAL;
  const uint32_t *gpu_ids = (void *)args->device_ids_array_ptr;
  invalidate_mappings();
  for (; args->n_success < args->n_devices; args->n_success++) {
    unsigned gpu = gpu_index(gpu_ids[args->n_success]);
    if (gpu >= machine.gpu_count) return EINVAL;
    buffer->mapped = (buffer->mapped & ~(1u << gpu)) | (unsigned)mapped << gpu;
  }
  return 0;
}

static struct buffer *buffer_at(unsigned gpu, uint64_t address) {
  struct buffer *buffer = buffers;
  while (buffer && !(buffer->mapped >> gpu & 1 && address - buffer->address < buffer->size)) buffer = buffer->next;
  return buffer;
}

void *translate(unsigned gpu, uint64_t address, uint64_t size, bool write) {
  struct buffer *buffer = buffer_at(gpu, address);
  if (!buffer || (write && !is_writable(buffer->flags))) return NULL;
  uint64_t offset = address - buffer->address;
  return size <= buffer->size - offset ? buffer->host + offset : NULL;
}

void *reach(unsigned gpu, uint64_t address, uint64_t size, bool write) {
  void *host = translate(gpu, address, size, write);
  if (!host) raise_memory_fault(gpu, address, translate(gpu, address, size, false));
  return host;
}

bool copy_memory(unsigned gpu, uint64_t destination, uint64_t source, uint64_t size) {
  void *from = reach(gpu, source, size, false);
  void *to = from ? reach(gpu, destination, size, true) : NULL;
  if (to) __builtin_memmove(to, from, size);
  return to;
}

EXPORT void *stand_in_translate(unsigned gpu, uint64_t address, uint64_t size, bool write) {
  LOCKED;
  return translate(gpu, address, size, write);
}

/** src/memory.ts reads it as 64-bit words. */
struct mapping {
  uint64_t handle, address, size, host, flags;
};

/** Lists up to `room` of the buffers that `gpu` has mapped, and returns how many there are. */
EXPORT unsigned stand_in_mappings(unsigned gpu, struct mapping *mappings, unsigned room) {
  LOCKED;
  unsigned count = 0;
  for (struct buffer *b = buffers; b; b = b->next) {
    if (!(b->mapped >> gpu & 1)) continue;
    if (count < room) mappings[count] = (struct mapping){b->handle, b->address, b->size, (uint64_t)b->host, b->flags};
    count++;
  }
  return count;
}
