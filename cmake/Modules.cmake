# How every module and test program is built.

# kbench_target(TARGET): warnings, and one translation unit per target. Most of the compile and lint
# time goes into third-party headers, which are then read once.
function(kbench_target target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         -Wno-missing-field-initializers $<$<BOOL:${KBENCH_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)  # It misfires on std::string.
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KBENCH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# kbench_module(NAME [UNHURRIED] [USES module...]): the .cpp files below this folder, as the library
# kbench_NAME. It can use only modules that come before it, and finds the headers of no others.
# One that is UNHURRIED spends its time waiting for others, so it is optimised less, to build sooner.
function(kbench_module name)
  cmake_parse_arguments(arg "UNHURRIED" "" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
  add_library(kbench_${name} STATIC ${sources})
  kbench_target(kbench_${name})
  target_compile_options(kbench_${name} PRIVATE $<$<BOOL:${arg_UNHURRIED}>:-Og>)

  set(view "${CMAKE_CURRENT_BINARY_DIR}/include")
  file(MAKE_DIRECTORY "${view}/kbench")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include/kbench/${name}" "${view}/kbench/${name}" SYMBOLIC)
  target_include_directories(kbench_${name} PUBLIC "${view}" PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")

  foreach(used IN LISTS arg_USES)
    if(NOT TARGET kbench_${used})
      message(FATAL_ERROR "${name} cannot use ${used}, which does not come before it")
    endif()
    target_link_libraries(kbench_${name} PUBLIC kbench_${used})
  endforeach()
endfunction()
