#!/usr/bin/env bash
# Usage: tests/rocm7.sh [PROGRAM FILTER]
# Runs those tests of build/tests/PROGRAM with ROCm 7, or with no arguments unpacks it.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../scripts/lib/common.sh"
# shellcheck source=scripts/lib/rocm7.sh
source "$root/scripts/lib/rocm7.sh"

skipped=77
if (($# == 0)); then
  unpack_rocm7 || exit $(($? == 1 ? skipped : 1))
  exec "$root/scripts/rocm7.sh" --version
fi
is_whole rocm7 || exit "$skipped"

# The tests of the command line start kbench, and load no ROCm themselves.
export KBENCH_TEST_WRAPPER=$root/scripts/rocm7.sh ROCM_PATH=$rocm7
start=exec_with_rocm7
if [[ $1 == test_cli ]]; then start='exec'; fi
"$start" "$build/tests/$1" --gtest_filter="$2"
