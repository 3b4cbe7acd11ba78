#!/bin/sh
# AMD's HSA runtime in two releases, and what the driver stand-in is built with.
set -eu

apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends \
  gcc libc6-dev linux-libc-dev libdrm-dev libhsa-runtime64-1 libhsa-runtime-dev

if [ ! -e /opt/rocr-6.3.3/lib/libhsa-runtime64.so.1 ]; then
  micromamba create --yes --quiet --prefix /opt/rocr-6.3.3 --channel conda-forge rocr-runtime=6.3.3
fi
