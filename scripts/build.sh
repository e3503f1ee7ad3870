#!/usr/bin/env bash
# Installs what is missing and builds build/kbench. See docs/guide/install.md.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

usage() {
  cat <<'END'
Usage: scripts/build.sh [OPTION]...
  --vendor amd|nvidia|cpu|auto  Whose GPUs LibTorch is for, where this machine does not show it.
  --torch RELEASE|auto          Which PyTorch to use, such as 2.12.1 or 2.12.1+rocm7.2.
  --libtorch DIR|private|auto   Where LibTorch comes from.
  --tests                       Build the tests too.
  --configure-only              Install and configure, but compile nothing.
  --retry                       Try again the optional installs that failed before.
The build folder remembers the first three.
END
}

vendor_choice=${KBENCH_VENDOR:-} torch_choice=${KBENCH_TORCH:-} libtorch_choice=${KBENCH_LIBTORCH:-}
tests=false compile=true
while (($# > 0)); do
  case $1 in
    --vendor | --torch | --libtorch)
      (($# > 1)) || die "$1 needs a value"
      declare "${1#--}_choice=$2"
      shift
      ;;
    --vendor=* | --torch=* | --libtorch=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
    --tests) tests=true ;;
    --configure-only) compile=false ;;
    --retry) rm -rf "$deps/failed" ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && die "unknown option: $1" ;;
  esac
  shift
done
settle_choices

required=(g++ cmake make libyaml-cpp-dev libcli11-dev libfmt-dev nlohmann-json3-dev libssl-dev
  libboost-dev libseccomp2)
if $tests; then required+=(libgtest-dev libgmock-dev); fi
choose_compiler
require_packages "${required[@]}"
choose_compiler # In case that brought an old one.

find_libtorch
remember_choices
want_packages libboost-context-dev libseccomp-dev libamdhip64-dev ninja-build
hip=$(hip_include)
hiprtc=$(hiprtc_folder)
cuda=$(cuda_include)
if [[ -z $hip && $vendor == amd && $(libtorch_vendor "$torch_root") == amd ]]; then
  die "HIP's headers were not found, and AMD GPUs cannot be used without them. Install ROCm's" \
    "hip-dev or the system's libamdhip64-dev, or set ROCM_PATH to the folder above include/hip."
elif all_vendors && [[ -z $hip || -z $hiprtc || -z $cuda ]]; then
  die "KBENCH_ALL_VENDORS is set, but HIP's headers, hipRTC or CUDA's headers are missing"
fi

on_if_present() { if [[ -z $(missing_packages "$@") ]]; then echo ON; else echo OFF; fi; }

settings=(
  "KBENCH_TORCH_ROOT=$torch_root"
  "KBENCH_PYTHON=$torch_python"
  "KBENCH_HIP_INCLUDE=$hip"
  "KBENCH_HIPRTC_DIR=$hiprtc"
  "KBENCH_CUDA_INCLUDE=$cuda"
  "KBENCH_BOOST_CONTEXT=$(on_if_present libboost-context-dev)"
  "KBENCH_TESTS=$(on_if_present libgtest-dev libgmock-dev)"
)
# For CI, so that another compiler's new warning stops no user's build. It stays as it was last set.
if [[ -n ${KBENCH_WERROR:-} ]]; then settings+=("KBENCH_WERROR=$KBENCH_WERROR"); fi

is_configured() {
  local setting
  [[ -e $build/build.ninja || -e $build/Makefile ]] || return 1
  for setting in "${settings[@]}"; do
    [[ $(cached "${setting%%=*}") == "${setting#*=}" ]] || return 1
  done
}

# CMake keeps the first compiler that it met.
if is_old_compiler "$(cached CMAKE_CXX_COMPILER)"; then rm -r "$build"/CMake{Cache.txt,Files}; fi

if ! is_configured || ! $compile; then
  options=("${settings[@]/#/-D}")
  if [[ ! -e $build/CMakeCache.txt ]]; then
    if has ninja; then options+=(-G Ninja); fi
    if has ccache; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  fi
  note "using the LibTorch in $torch_root"
  cmake -S "$root" -B "$build" --log-level=WARNING "${options[@]}" >&2
fi

# The linker lets LibTorch's own needs pass unchecked, so only a start shows that they are met.
try_to_start() {
  local output status=0
  output=$(timeout 300 "$build/kbench" --version 2>&1 </dev/null) || status=$?
  if ((status == 124)); then output="It had not finished after 5 minutes."; fi
  ((status == 0)) ||
    die "$build/kbench was built, but does not start (exit code $status):"$'\n'"  $output"$'\n'"It" \
      "uses the LibTorch in $torch_root. Put the folder of a missing library in LD_LIBRARY_PATH," \
      "or pick another LibTorch with --libtorch private or --torch RELEASE."
  note "$build/kbench is ready"
}

note_what_others_cannot_read() {
  local path closed
  for path in "$torch_root" "$torch_python" "$hiprtc"; do
    closed=$(closed_folder "${path:-/}")
    [[ -n $closed ]] || continue
    note "other users cannot enter $closed, so this kbench cannot use $path for them." \
      "--libtorch private installs a LibTorch in $deps."
    return
  done
}

if $compile; then
  target=kbench
  if $tests; then target=all; fi
  cmake --build "$build" --target "$target" --parallel "$(job_count)" >&2
  if ((EUID == 0)); then note_what_others_cannot_read; fi
  try_to_start
fi
