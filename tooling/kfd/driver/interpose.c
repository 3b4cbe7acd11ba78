// The libc and libdrm functions through which the runtime looks for the driver.
#include "kfd.h"

#include <amdgpu.h>
#include <amdgpu_drm.h>
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define NEXT(name) ((typeof(&name))dlsym(RTLD_NEXT, #name))

static const char TOPOLOGY[] = "/sys/devices/virtual/kfd/kfd/topology";
static const char RENDER_NODES[] = "/dev/dri/renderD";

static bool starts_with(const char *text, const char *prefix) { return !strncmp(text, prefix, strlen(prefix)); }

static bool is_device_node(const char *path) { return !strcmp(path, "/dev/kfd") || starts_with(path, RENDER_NODES); }

static int open_device_node(void) {
  LOCKED;
  errno = machine.topology && !machine.is_wsl ? machine.open_error : ENOENT;
  return errno ? -1 : open_backing_file();
}

static const char *redirect(const char *path, char buffer[PATH_MAX]) {
  if (!machine.topology || !starts_with(path, TOPOLOGY)) return path;
  snprintf(buffer, PATH_MAX, "%s%s", machine.topology, path + strlen(TOPOLOGY));
  return buffer;
}

EXPORT int open(const char *path, int flags, ...) {
  va_list args;
  va_start(args, flags);
  mode_t mode = va_arg(args, mode_t);
  va_end(args);
  if (machine.is_wsl && !strcmp(path, "/dev/dxg")) path = "/dev/null";
  return is_device_node(path) ? open_device_node() : openat(AT_FDCWD, path, flags, mode);
}

EXPORT int open64(const char *path, int flags, ...) __attribute__((alias("open")));

EXPORT FILE *fopen(const char *path, const char *mode) {
  char buffer[PATH_MAX];
  return NEXT(fopen)(redirect(path, buffer), mode);
}

EXPORT DIR *opendir(const char *path) {
  char buffer[PATH_MAX];
  return NEXT(opendir)(redirect(path, buffer));
}

EXPORT int ioctl(int fd, unsigned long request, ...) {
  va_list list;
  va_start(list, request);
  void *args = va_arg(list, void *);
  va_end(list);
  if (!machine.topology || _IOC_TYPE(request) != AMDKFD_IOCTL_BASE) return NEXT(ioctl)(fd, request, args);

  // The number alone tells requests apart, since their structs grow from version to version.
  int error = handle_ioctl(_IOC_NR(request), args);
  if (!error) return 0;
  errno = error;
  return -1;
}

struct amdgpu_device {
  int render_node;
};

EXPORT int drmOpenRender(int minor) {
  (void)minor;
  return open_device_node();
}

EXPORT int amdgpu_device_initialize(int fd, uint32_t *major, uint32_t *minor, amdgpu_device_handle *handle) {
  *major = 3;
  *minor = 49;
  *handle = malloc(sizeof **handle);
  (*handle)->render_node = fcntl(fd, F_DUPFD_CLOEXEC, 0);
  return 0;
}

EXPORT int amdgpu_device_deinitialize(amdgpu_device_handle device) {
  close(device->render_node);
  free(device);
  return 0;
}

EXPORT int amdgpu_device_get_fd(amdgpu_device_handle device) { return device->render_node; }

EXPORT const char *amdgpu_get_marketing_name(amdgpu_device_handle device) {
  (void)device;
  return "Stand-in GPU";
}

EXPORT int amdgpu_query_gpu_info(amdgpu_device_handle device, struct amdgpu_gpu_info *info) {
  (void)device;
  *info = (struct amdgpu_gpu_info){.family_id = AMDGPU_FAMILY_AI, .gpu_counter_freq = machine.clock_kilohertz};
  return 0;
}
