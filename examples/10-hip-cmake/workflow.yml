# Tests a HIP project on a free GitHub runner, which has no GPU. Copy this to .github/workflows/hip.yml, and set the
# repository variable GPU_GIT_URL to the git URL of `gpu`, such as git+https://HOST/OWNER/gpu.git#TAG.
name: HIP

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # This is Debian 12 with Node.
    container: node:22-bookworm
    timeout-minutes: 30
    env:
      HIP_PLATFORM: amd
      GPU_GIT_URL: ${{ vars.GPU_GIT_URL }}
    steps:
      - uses: actions/checkout@v4
      - name: Install HIP and gpu
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends cmake hipcc libamdhip64-dev rocm-device-libs
          npm install --prefix /opt/gpu "$GPU_GIT_URL"
          echo /opt/gpu/node_modules/.bin >> "$GITHUB_PATH"
      - name: Build
        run: |
          cmake -B build -DCMAKE_CXX_COMPILER=hipcc -DGPU_TARGETS=gfx1030 -DCMAKE_BUILD_TYPE=RelWithDebInfo
          cmake --build build --parallel
      - name: Test, and look for races and overruns
        run: gpu exec --check ctest --test-dir build --output-on-failure
