# An ordinary HIP project, which knows nothing of the emulator.
#
#   export HIP_PLATFORM=amd
#   cmake -S examples/10-hip-cmake -B build -DCMAKE_CXX_COMPILER=hipcc -DGPU_TARGETS=gfx1030
#   cmake --build build
#   gpu exec ctest --test-dir build
cmake_minimum_required(VERSION 3.21)
project(histogram LANGUAGES CXX)
find_package(hip REQUIRED)

add_library(histogram SHARED histogram.cpp)
target_link_libraries(histogram PRIVATE hip::device)

add_executable(histogram_test histogram_test.cpp)
target_link_libraries(histogram_test PRIVATE histogram)

enable_testing()
add_test(NAME one_letter COMMAND histogram_test 1)
add_test(NAME many_blocks COMMAND histogram_test 100000)
