#!/bin/sh
# genhtml and lcov read the files of `--coverage`.
set -eu

apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends lcov
