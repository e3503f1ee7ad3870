#!/usr/bin/env bash
# Installs what is missing and builds build/kbench. See docs/guide/install.md.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

usage() {
  cat <<'END'
Usage: scripts/build.sh [OPTION]...
  --libtorch DIR|private|auto  Which LibTorch to use. The choice is remembered.
  --tests                      Build the tests too.
  --configure-only             Install and configure, but compile nothing.
  --retry                      Try again the optional installs that failed before.
END
}

libtorch=${KBENCH_LIBTORCH:-} tests=false compile=true
while (($# > 0)); do
  case $1 in
    --libtorch)
      (($# > 1)) || die "--libtorch needs a folder"
      libtorch=$2
      shift
      ;;
    --libtorch=*) libtorch=${1#*=} ;;
    --tests) tests=true ;;
    --configure-only) compile=false ;;
    --retry) rm -rf "$deps/failed" ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && die "unknown option: $1" ;;
  esac
  shift
done

required=(g++ cmake make libyaml-cpp-dev libcli11-dev libfmt-dev nlohmann-json3-dev libssl-dev
  libboost-dev libseccomp2)
if $tests; then required+=(libgtest-dev libgmock-dev); fi
if all_vendors; then required+=(libamdhip64-dev); fi
require_packages "${required[@]}"
want_packages libboost-context-dev libseccomp-dev libamdhip64-dev ninja-build

find_libtorch "$libtorch"
hiprtc=$(hiprtc_folder)
cuda=$(cuda_include)
if all_vendors && [[ -z $hiprtc || -z $cuda ]]; then
  die "KBENCH_ALL_VENDORS is set, but hipRTC or CUDA's headers are missing"
fi

on_if_present() { if [[ -z $(missing_packages "$@") ]]; then echo ON; else echo OFF; fi; }

settings=(
  "KBENCH_TORCH_ROOT=$torch_root"
  "KBENCH_PYTHON=$torch_python"
  "KBENCH_HIP_INCLUDE=$(hip_include)"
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

if ! is_configured || ! $compile; then
  options=("${settings[@]/#/-D}")
  if [[ ! -e $build/CMakeCache.txt ]]; then
    if has ninja; then options+=(-G Ninja); fi
    if has ccache; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  fi
  note "using the LibTorch in $torch_root"
  cmake -S "$root" -B "$build" --log-level=WARNING "${options[@]}" >&2
fi

if $compile; then
  target=kbench
  if $tests; then target=all; fi
  cmake --build "$build" --target "$target" --parallel "$(job_count)" >&2
fi
