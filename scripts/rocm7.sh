#!/usr/bin/env bash
# Usage: scripts/rocm7.sh ARGUMENT...
# Runs `build/kbench ARGUMENT...` with Debian's ROCm 7, which it unpacks privately on first use.
# It needs no GPU and no root. See docs/reference/devices.md.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$(realpath "$0")")/lib/common.sh"
# shellcheck source=scripts/lib/rocm7.sh
source "$root/scripts/lib/rocm7.sh"

[[ -x $build/kbench ]] || die "there is no $build/kbench. Run scripts/build.sh first."
unpack_rocm7 </dev/null || exit 2
exec_with_rocm7 "$build/kbench" "$@"
