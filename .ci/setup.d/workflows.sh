#!/bin/sh
# The checker of GitHub Actions workflows.
set -eu

if [ ! -e /opt/actionlint/bin/actionlint ]; then
  micromamba create --yes --quiet --prefix /opt/actionlint --channel conda-forge actionlint
fi
