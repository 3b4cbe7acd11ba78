# For a release that has no cache file for GPUs. Its libc lacks what locales, and so streams, are built on.
foreach(feature EXCEPTIONS FILESYSTEM LOCALIZATION MONOTONIC_CLOCK RANDOM_DEVICE RTTI SHARED THREADS UNICODE
    WIDE_CHARACTERS)
  set(LIBCXX_ENABLE_${feature} OFF CACHE BOOL "")
endforeach()
foreach(feature EXCEPTIONS SHARED THREADS)
  set(LIBCXXABI_ENABLE_${feature} OFF CACHE BOOL "")
endforeach()
set(LIBCXX_ENABLE_STATIC_ABI_LIBRARY ON CACHE BOOL "")
set(LIBCXXABI_BAREMETAL ON CACHE BOOL "")
set(LIBCXXABI_USE_LLVM_UNWINDER OFF CACHE BOOL "")
