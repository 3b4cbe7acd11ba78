// linux/kfd_ioctl.h includes this header, which Debian leaves out, for the integer types alone.
#include <linux/types.h>
