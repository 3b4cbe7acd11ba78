# An ordinary project. Only the toolchain file says that it is for a GPU.
#
#   cmake -S . -B build --toolchain "$(gpu cc --print-cmake-toolchain)"
#   cmake --build build
#   ctest --test-dir build

cmake_minimum_required(VERSION 3.21)
project(primes C)
enable_testing()

add_library(primes STATIC primes.c)
add_executable(primes_test primes_test.c)
target_link_libraries(primes_test primes)

add_test(NAME below_100 COMMAND primes_test 100 25)
add_test(NAME wrong_count COMMAND primes_test 100 26)
set_tests_properties(wrong_count PROPERTIES WILL_FAIL ON)

# Flags for the loader go before the program, so a test on many threads names the loader itself.
add_test(NAME below_10000_wide
         COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} --blocks 4 --threads 64 $<TARGET_FILE:primes_test> 10000 1229)
