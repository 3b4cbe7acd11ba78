#!/bin/sh
# Each release of Node that the installed packages are tried on.
set -eu

for release in 20 22 24; do
  if [ ! -e "/opt/node-$release/bin/node" ]; then
    micromamba create --yes --quiet --prefix "/opt/node-$release" --channel conda-forge "nodejs=$release"
  fi
done
