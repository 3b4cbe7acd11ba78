#!/bin/sh
# What @gpu/codeobject is compared with: two releases of CUDA's tools, a second LLVM, a ROCm library, and a browser.
set -eu

apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends chromium g++ clang-22 lld-22 llvm-22

for release in 12.9 13.0; do
  if [ ! -e "/opt/cuda-$release/bin/cuobjdump" ]; then
    micromamba create --yes --quiet --prefix "/opt/cuda-$release" --channel conda-forge "cuda-version=$release" \
      cuda-nvcc-tools cuda-cuobjdump cuda-cudart-static_linux-64 cuda-cudart-dev_linux-64
  fi
done

# Our CUDA headers are compared with NVIDIA's, which include these.
if [ ! -e /opt/cuda-12.9/targets/x86_64-linux/include/crt ]; then
  micromamba install --yes --quiet --prefix /opt/cuda-12.9 --channel conda-forge cuda-version=12.9 cuda-crt-dev_linux-64
fi

# The library is only read, so it is unpacked without the ROCm stack that installing it would bring.
if [ ! -e /opt/librocrand1/usr/lib/x86_64-linux-gnu/librocrand.so.1 ]; then
  mkdir -p /opt/librocrand1
  cd /opt/librocrand1
  apt-get download librocrand1
  dpkg-deb --extract librocrand1_*.deb .
fi
