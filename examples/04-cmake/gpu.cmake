# A toolchain file: `gpu cc` is the compiler, and `gpu` runs whatever it builds.
set(CMAKE_SYSTEM_NAME Generic)

find_program(GPU gpu REQUIRED)
set(GPU_ARCH gfx1030 CACHE STRING "The GPU to build for, such as gfx1030 or sm_90")
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES GPU GPU_ARCH)

set(CMAKE_C_COMPILER ${GPU} cc --arch ${GPU_ARCH})
set(CMAKE_CXX_COMPILER ${GPU} cc --arch ${GPU_ARCH})
set(CMAKE_CROSSCOMPILING_EMULATOR ${GPU})
