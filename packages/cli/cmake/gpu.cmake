# A CMake toolchain file: `gpu cc` is the compiler, and `gpu` runs whatever it builds.
#
#   cmake -S . -B build --toolchain "$(gpu cc --print-cmake-toolchain)" -DGPU_ARCH=gfx1100 -DGPU_LLVM=22

set(CMAKE_SYSTEM_NAME Generic)

get_filename_component(_gpu_shipped "${CMAKE_CURRENT_LIST_DIR}/../dist/gpu.js" ABSOLUTE)
set(GPU "${_gpu_shipped}" CACHE FILEPATH "The gpu command")

function(_gpu_ask result)
  execute_process(COMMAND "${GPU}" cc ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE answer ERROR_VARIABLE problem
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " words)
    message(FATAL_ERROR "gpu cc ${words} failed (${status}):\n${problem}")
  endif()
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

# The defaults are settled once. They could change later, and one build cannot mix objects of two GPUs or releases.
if(NOT GPU_ARCH)
  _gpu_ask(GPU_ARCH --print-arch)
endif()
if(NOT GPU_LLVM)
  _gpu_ask(_gpu_version --arch ${GPU_ARCH} -dumpversion)
  string(REGEX MATCH "^[0-9]+" GPU_LLVM "${_gpu_version}")
endif()
set(GPU_ARCH "${GPU_ARCH}" CACHE STRING "The GPU to build for, such as gfx1030 or sm_90")
set(GPU_LLVM "${GPU_LLVM}" CACHE STRING "The release of LLVM to build with, such as 19 or 22")
set(_gpu_flags --arch ${GPU_ARCH} --llvm ${GPU_LLVM})

if(NOT GPU_AR)
  # This fails if the libc is not built, with a message that CMake's own test of the compiler would bury.
  _gpu_ask(_gpu_nothing ${_gpu_flags} -fsyntax-only -x c /dev/null)
  # Objects are bitcode, which the llvm-ar of an older release cannot read.
  _gpu_ask(_gpu_ar ${_gpu_flags} -print-prog-name=llvm-ar)
  set(GPU_AR "${_gpu_ar}" CACHE INTERNAL "llvm-ar of that release")
endif()
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES GPU GPU_ARCH GPU_LLVM GPU_AR)

get_filename_component(_gpu_tools "${GPU_AR}" DIRECTORY)
set(CMAKE_AR "${GPU_AR}" CACHE FILEPATH "The archiver")
set(CMAKE_RANLIB "${_gpu_tools}/llvm-ranlib" CACHE FILEPATH "The indexer of archives")

set(CMAKE_C_COMPILER "${GPU}" cc ${_gpu_flags})
set(CMAKE_CXX_COMPILER "${GPU}" cc ${_gpu_flags})
set(CMAKE_CROSSCOMPILING_EMULATOR "${GPU}")

# With -fopenmp, gpu cc would build a host program.
set(CMAKE_DISABLE_FIND_PACKAGE_OpenMP TRUE)
