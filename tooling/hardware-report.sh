#!/bin/sh
# Runs the hardware tier, and writes its results and a description of the machine to one file.
# The workspace must be built; `npm run report` sees to that.
cd "$(dirname "$0")/.." || exit 125
report=hardware-report.txt
export NO_COLOR=1

section() {
  printf '\n$ %s\n' "$*"
  "$@" 2>&1
  status=$?
  printf '(status %s)\n' "$status"
}

{
  section git describe --always --dirty
  section uname -srm
  section node --version
  section grep -s . /sys/module/amdgpu/version /opt/rocm/.info/version /proc/driver/nvidia/version
  section node packages/hsa-ffi/examples/agents.js
  section node packages/cli/dist/gpu.js doctor
  section node_modules/.bin/vitest run --project hardware --reporter verbose
} | tee "$report"

printf '\nThe report is in %s. It names folders of this machine, so look it over before you send it.\n' "$report"
[ "$(tail -n 1 "$report")" = "(status 0)" ]
