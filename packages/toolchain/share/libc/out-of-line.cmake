# The GPU back ends inline nearly everything. A program would get a copy of a whole host call, or of the
# allocator, at each place that calls one, and generating those copies would be most of its link time.
# As real functions they also show in backtraces.
include_guard(GLOBAL)

function(set_on_folders property value)
  foreach(folder IN LISTS ARGN)
    get_filename_component(path "${CMAKE_SOURCE_DIR}/../libc/src/${folder}" ABSOLUTE)
    set_property(DIRECTORY "${path}" APPEND PROPERTY ${property} "${value}")
  endforeach()
endfunction()

function(keep_out_of_line)
  set(attribute "LLVM_LIBC_FUNCTION_ATTR=__attribute__")
  set_on_folders(COMPILE_DEFINITIONS "${attribute}((noinline))" assert/gpu stdio/gpu)
  # The link leaves the arguments of a used function alone, so a checker can stand in for malloc and free.
  set_on_folders(COMPILE_DEFINITIONS "${attribute}((noinline,used))" stdlib/gpu)
  # Formatting is large even as one copy, unless its own helpers stay out of line too.
  set_on_folders(RULE_LAUNCH_COMPILE "sh \"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/out-of-line.sh\""
    stdio stdio/printf_core stdio/scanf_core time)
endfunction()

cmake_language(DEFER CALL keep_out_of_line)
