#!/bin/sh
# What @gpu/toolchain needs to build LLVM 19's GPU libc and its tests.
set -eu
packages="clang-19 lld-19 llvm-19 clang-tools-19 cmake ninja-build python3-yaml xz-utils"
# shellcheck disable=SC2086
dpkg-query --status $packages >/dev/null 2>&1 && exit 0
apt-get -o DPkg::Lock::Timeout=300 update
# shellcheck disable=SC2086
apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends $packages
