# The runtime that host halves call, and the program that loads it. Of kbench's own code it has only
# the confinement.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS runtime/*.cpp)
set(confinement "${PROJECT_SOURCE_DIR}/src/process/confinement")
add_library(kbench_confinement OBJECT "${confinement}/file_access.cpp" "${confinement}/host_code.cpp")
add_library(kbench_stand_in MODULE ${sources})
add_executable(kbench_loader loader/main.cpp)
foreach(target kbench_confinement kbench_stand_in kbench_loader)
  kbench_target(${target})
  target_include_directories(${target} PRIVATE include runtime "${PROJECT_SOURCE_DIR}/include")
  target_compile_options(${target} PRIVATE -O1)
  target_link_options(${target} PRIVATE -s)  # Each sandbox gets a copy.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON SKIP_BUILD_RPATH ON)
endforeach()
target_link_libraries(kbench_stand_in PRIVATE kbench_confinement nlohmann_json::nlohmann_json
                      "${KBENCH_SECCOMP_LIBRARY}" ${CMAKE_DL_LIBS})
# Its own calls need no lookup, so a sandbox starts sooner. Python loads it only if nothing is undefined.
target_link_options(kbench_stand_in PRIVATE LINKER:-Bsymbolic-functions LINKER:--no-undefined)
target_link_libraries(kbench_loader PRIVATE ${CMAKE_DL_LIBS})

add_library(kbench_stand_in_files STATIC)
kbench_embed(kbench_stand_in_files stand_in_header "${CMAKE_CURRENT_SOURCE_DIR}/include")
kbench_embed_binary(kbench_stand_in_files stand_in_runtime kbench_stand_in)
kbench_embed_binary(kbench_stand_in_files stand_in_loader kbench_loader)
target_link_libraries(kbench_record PRIVATE kbench_stand_in_files)
