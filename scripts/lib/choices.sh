# shellcheck shell=bash disable=SC2154,SC2034
# The options of scripts/build.sh that the build folder remembers. Each is empty if it was not given.

remembered() { cat "$build/$1-choice" 2>/dev/null || echo auto; }

check_choices() {
  [[ $vendor_choice =~ ^(amd|nvidia|cpu|auto)?$ ]] ||
    die "--vendor is amd, nvidia, cpu or auto, not $vendor_choice"
  [[ $torch_choice =~ ^([1-9][0-9]*\.(0|[1-9][0-9]*)(\.[0-9]+)?(\+rocm[0-9.]+)?|auto)?$ ]] ||
    die "--torch is a release such as 2.12, 2.12.1 or 2.12.1+rocm7.2, or auto, not $torch_choice"
  [[ $torch_choice == [0-9]* ]] || return 0
  (($(minor_release "$torch_choice") >= oldest_torch)) ||
    die "--torch $torch_choice is too old: kbench needs 2.9 or later"
  [[ $libtorch_choice =~ ^(auto|private)?$ ]] ||
    die "--torch picks a release to install, so it cannot go with --libtorch $libtorch_choice"
}

# Fills in those that were not given, and sets vendor.
settle_choices() {
  check_choices
  if [[ -z $libtorch_choice ]]; then
    libtorch_choice=$(remembered libtorch)
    if [[ $libtorch_choice == /* && $torch_choice == [0-9]* ]]; then libtorch_choice=auto; fi
  elif [[ ! $libtorch_choice =~ ^(auto|private)$ ]]; then
    libtorch_choice=$(realpath -m "$libtorch_choice") torch_choice=auto
  fi
  : "${vendor_choice:=$(remembered vendor)}" "${torch_choice:=$(remembered torch)}"

  vendor=$vendor_choice
  if [[ $torch_choice == *+rocm* ]]; then
    [[ $vendor =~ ^(amd|auto)$ ]] ||
      die "PyTorch $torch_choice is not for --vendor $vendor. Pass another --torch or --vendor."
    vendor=amd
  elif [[ $vendor == auto ]]; then
    vendor=$(detected_vendor)
  fi
}

remember_choices() {
  mkdir -p "$build"
  echo "$libtorch_choice" >"$build/libtorch-choice"
  echo "$vendor_choice" >"$build/vendor-choice"
  echo "$torch_choice" >"$build/torch-choice"
}
