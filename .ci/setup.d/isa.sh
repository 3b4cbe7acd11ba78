#!/bin/sh
# The disassembler that the opcode tables come from, and the differential runner's program generator.
set -eu
packages="llvm-22 csmith libcsmith-dev"
# shellcheck disable=SC2086
dpkg-query --status $packages >/dev/null 2>&1 && exit 0
apt-get -o DPkg::Lock::Timeout=300 update
# shellcheck disable=SC2086
apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends $packages
