# shellcheck shell=bash disable=SC2154
# Each GPU vendor's headers and compiler. These print a folder, or nothing if there is none.

cuda_packages=(cuda-nvrtc-dev cuda-cudart-dev)

# first_with PATTERN FOLDER...
first_with() {
  local pattern=$1 folder
  shift
  for folder; do
    if exists "$folder/$pattern"; then
      echo "$folder"
      return
    fi
  done
}

# AMD's own wheels keep ROCm beside torch. PyTorch's have only what Triton needs of the headers.
hip_include() {
  local packages=${torch_root%/*}
  first_with hip/hip_runtime_api.h "$packages"/_rocm_sdk_core*/include "$rocm/include" \
    "$machine_root"/usr/{local/,}include "$packages/triton/backends/amd/include"
}

hiprtc_folder() {
  local folder
  folder=$(first_with 'libhiprtc.so*' "$torch_root/lib" "${torch_root%/*}"/_rocm_sdk_core*/lib \
    "$rocm/lib")
  if [[ -n $folder ]]; then
    echo "$folder"
  elif is_whole hiprtc || try_once hiprtc conda_install hiprtc hip-runtime-amd=6.3.3; then
    echo "$deps/hiprtc/lib"
  else
    note "going on without hipRTC, which compiles for AMD GPUs. It comes with ROCm; or install" \
      "micromamba and run scripts/build.sh --retry."
  fi
}

# CUDA 12's wheels spread the headers over several packages.
wheel_cuda_include() {
  local wheels=$torch_root/../nvidia merged=$build/cuda-include
  if [[ -e $wheels/cuda_nvrtc/include/nvrtc.h && -e $wheels/cuda_runtime/include/cuda.h ]]; then
    mkdir -p "$merged"
    cp -rsf "$(realpath "$wheels")"/cuda_{nvrtc,runtime}/include/. "$merged"
    echo "$merged"
  else
    first_with nvrtc.h "$wheels"/cu[0-9]*/include
  fi
}

cuda_include() {
  local folder
  folder=$(first_with nvrtc.h "${CUDA_HOME:-${CUDA_PATH:-/usr/local/cuda}}/include" \
    /usr/local/cuda/include "$torch_root"/targets/*/include /usr/include)
  [[ -n $folder ]] || folder=$(wheel_cuda_include)
  if [[ -z $folder ]] && { is_whole cuda || all_vendors || [[ $vendor == nvidia ]]; }; then
    if is_whole cuda || try_once cuda conda_install cuda "${cuda_packages[@]}"; then
      folder=$(first_with nvrtc.h "$deps"/cuda/targets/*/include)
    else
      note "going on without CUDA's headers, so without NVIDIA GPUs. Set CUDA_HOME to add them."
    fi
  fi
  [[ -z $folder ]] || realpath "$folder"
}
