/* The libc defines none of these functions. Code that mentions one compiles, and links if it never calls it. */
#ifndef __GPU_SYS_STAT_H
#define __GPU_SYS_STAT_H

#include <__llvm-libc-common.h>
#include <sys/types.h>

#define S_IFMT 0170000
#define S_IFIFO 0010000
#define S_IFDIR 0040000
#define S_IFREG 0100000
#define S_IFLNK 0120000

#define S_ISFIFO(mode) (((mode) & S_IFMT) == S_IFIFO)
#define S_ISDIR(mode) (((mode) & S_IFMT) == S_IFDIR)
#define S_ISREG(mode) (((mode) & S_IFMT) == S_IFREG)
#define S_ISLNK(mode) (((mode) & S_IFMT) == S_IFLNK)

struct stat {
  dev_t st_dev;
  ino_t st_ino;
  mode_t st_mode;
  nlink_t st_nlink;
  uid_t st_uid;
  gid_t st_gid;
  off_t st_size;
  time_t st_atime, st_mtime, st_ctime;
};

__BEGIN_C_DECLS

int chmod(const char *, mode_t) __NOEXCEPT;
int fstat(int, struct stat *) __NOEXCEPT;
int mkdir(const char *, mode_t) __NOEXCEPT;
int stat(const char *__restrict, struct stat *__restrict) __NOEXCEPT;

__END_C_DECLS

#endif
