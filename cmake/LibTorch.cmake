# The target kbench::torch. find_package(Torch) demands a whole CUDA or ROCm SDK, so the headers and
# libraries are found directly.
include("${CMAKE_CURRENT_LIST_DIR}/RocmSdk.cmake")

set(KBENCH_TORCH_ROOT "" CACHE PATH "The folder that holds LibTorch's include and lib")
set(KBENCH_PYTHON "" CACHE FILEPATH "A Python that can import that torch, if there is one")

find_path(KBENCH_TORCH_INCLUDE ATen/ATen.h HINTS "${KBENCH_TORCH_ROOT}/include" NO_CACHE)
find_library(KBENCH_TORCH_LIBRARY torch HINTS "${KBENCH_TORCH_ROOT}/lib" NO_CACHE)
if(NOT KBENCH_TORCH_INCLUDE OR NOT KBENCH_TORCH_LIBRARY)
  message(FATAL_ERROR "LibTorch was not found. Run scripts/build.sh, or set KBENCH_TORCH_ROOT.")
endif()
get_filename_component(torch_libraries "${KBENCH_TORCH_LIBRARY}" DIRECTORY)

add_library(kbench::torch INTERFACE IMPORTED)
target_include_directories(kbench::torch INTERFACE "${KBENCH_TORCH_INCLUDE}")
# Nothing calls libtorch itself, so without --no-as-needed its GPU half would be dropped. The files
# are given as flags, or CMake would warn that a conda folder holds newer copies of system libraries.
# libstdc++ goes first: PyTorch's wheels export parts of it, and their remove_all() crashes.
set(torch_flags "-Wl,--push-state,--no-as-needed -lstdc++")
set(torch_files libtorch.so libtorch_cpu.so libc10.so)
list(TRANSFORM torch_files PREPEND "${torch_libraries}/")
kbench_rocm_sdk_libraries(rocm_files "${torch_libraries}")
set(torch_folders "")
foreach(file IN LISTS torch_files rocm_files)
  string(APPEND torch_flags " \"${file}\"")
  cmake_path(GET file PARENT_PATH folder)
  list(APPEND torch_folders "${folder}")
endforeach()
string(APPEND torch_flags " -Wl,--pop-state,--allow-shlib-undefined")
list(REMOVE_DUPLICATES torch_folders)
foreach(folder IN LISTS torch_folders)
  string(APPEND torch_flags " -Xlinker -rpath -Xlinker \"${folder}\"")
endforeach()
if(rocm_files)  # As in Python, they come before another ROCm in LD_LIBRARY_PATH.
  string(APPEND torch_flags " -Wl,--disable-new-dtags")
endif()
target_link_libraries(kbench::torch INTERFACE "${torch_flags}")
