# This follows LLVM's list of the libc's functions and our additions to that list.
list(REMOVE_DUPLICATES TARGET_LIBC_ENTRYPOINTS)
list(REMOVE_DUPLICATES TARGET_LIBM_ENTRYPOINTS)
set(TARGET_LLVMLIBC_ENTRYPOINTS ${TARGET_LIBC_ENTRYPOINTS} ${TARGET_LIBM_ENTRYPOINTS})

# Release 19 also wraps each object for OpenMP, in one folder, where printf's and scanf's converter.cpp would collide.
# Nothing here uses that library, so an empty one takes its place.
function(add_gpu_entrypoint_library name)
  add_library(${name} INTERFACE)
endfunction()

# Release 19's calendar functions set this error, which its <errno.h> for GPUs lacks.
cmake_language(DEFER CALL set_property DIRECTORY src/time APPEND PROPERTY COMPILE_DEFINITIONS EOVERFLOW=75)
