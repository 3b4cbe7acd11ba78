# The toolchain file ships with the command. Outside this repository, `gpu cc --print-cmake-toolchain` gives its path.
include("${CMAKE_CURRENT_LIST_DIR}/../../packages/cli/cmake/gpu.cmake")
