# The test harness would inline a whole RPC exchange at each place that logs, and generating that code
# again for every test is most of the build's time. The tests and the libc keep their own flags.
cmake_language(DEFER CALL target_compile_options LibcTest.hermetic PRIVATE -fno-inline-functions)
