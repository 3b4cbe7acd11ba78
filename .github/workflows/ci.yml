name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  run:
    runs-on: ubuntu-latest
    # The script installs Debian 12's packages, as root.
    container: node:20-bookworm
    timeout-minutes: 90
    defaults:
      run:
        shell: bash --login -eo pipefail {0}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - name: Keep the builds of LLVM's libc and its tests
        uses: actions/cache@v4
        with:
          path: ~/.cache/gpu
          key: gpu-${{ hashFiles('packages/toolchain/src/**', 'packages/toolchain/share/**') }}
      - name: Let git read a checkout that another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
