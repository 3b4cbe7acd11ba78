#!/bin/sh
# usage: out-of-line.sh CLANG ARGUMENTS... -o OBJECT ...
#
# Compiles a source to small code, and keeps the link from inlining any more of it. AMD's back end otherwise inlines
# every function that takes a pointer to the stack. That makes snprintf one function of a megabyte, which takes minutes
# to generate in each link.
set -eu
for argument; do
  case ${previous-} in -o) object=$argument ;; esac
  case $argument in --target=amdgcn*) limit="-mllvm -amdgpu-inline-arg-alloca-cost=0" ;; esac
  previous=$argument
done
# shellcheck disable=SC2086
"$@" -Oz ${limit-}
"$(dirname "$1")/opt" -passes=forceattrs -force-remove-attribute=alwaysinline -force-attribute=noinline \
  -module-summary "$object" -o "$object"
