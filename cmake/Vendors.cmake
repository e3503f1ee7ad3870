# Each GPU vendor's headers, as the targets kbench::amd and kbench::nvidia. Nothing is linked: the
# libraries are bound at run time. A vendor whose headers are absent is left out of the build.
set(KBENCH_HIPRTC_DIR "" CACHE PATH "A folder to try for libhiprtc when ROCm has none")

add_library(kbench::amd INTERFACE IMPORTED)
find_path(KBENCH_HIP_INCLUDE hip/hip_runtime_api.h
          HINTS ENV ROCM_PATH ENV HIP_PATH PATHS /opt/rocm PATH_SUFFIXES include)
if(KBENCH_HIP_INCLUDE)
  target_include_directories(kbench::amd INTERFACE "${KBENCH_HIP_INCLUDE}")
  target_compile_definitions(kbench::amd INTERFACE KBENCH_WITH_AMD __HIP_PLATFORM_AMD__
                             "KBENCH_HIPRTC_DIR=\"${KBENCH_HIPRTC_DIR}\"")
endif()

add_library(kbench::nvidia INTERFACE IMPORTED)
find_path(KBENCH_CUDA_INCLUDE nvrtc.h
          HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES include)
if(KBENCH_CUDA_INCLUDE)
  target_include_directories(kbench::nvidia INTERFACE "${KBENCH_CUDA_INCLUDE}")
  target_compile_definitions(kbench::nvidia INTERFACE KBENCH_WITH_NVIDIA
                             "KBENCH_CUDA_INCLUDE=\"${KBENCH_CUDA_INCLUDE}\"")
endif()

message(STATUS "HIP headers: ${KBENCH_HIP_INCLUDE}")
message(STATUS "CUDA headers: ${KBENCH_CUDA_INCLUDE}")
