#!/bin/sh
# The host programs that `gpu exec` is tried on: Debian's HIP, LLVM's and GCC's offloading, two ROCm libraries, and HIP 6.
set -eu

# hipcc needs libc6-i386, which would upgrade glibc unless it is held to the installed version.
apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends \
  "libc6-i386=$(dpkg-query --show --showformat '${Version}' libc6)" \
  hipcc libamdhip64-dev rocm-device-libs librocprim-dev librocrand-dev \
  clang-19 clang-tools-19 lld-19 clang-22 clang-tools-22 lld-22 libomp-19-dev llvm-19-tools cmake g++ gcc-12-offload-amdgcn

if [ ! -e /opt/hip-6.3.3/lib/libamdhip64.so.6 ]; then
  micromamba create --yes --quiet --prefix /opt/hip-6.3.3 --channel conda-forge hip-runtime-amd=6.3.3
fi

# These are LLVM 19 bitcode, and know the targets that came after Debian's 5.2.3.
if [ ! -e /opt/rocm-device-libs-6.4.3/lib/amdgcn/bitcode/ockl.bc ]; then
  micromamba create --yes --quiet --prefix /opt/rocm-device-libs-6.4.3 --channel conda-forge --no-deps rocm-device-libs=6.4.3
fi
