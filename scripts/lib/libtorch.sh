# shellcheck shell=bash disable=SC2154,SC2034
# Finds or installs LibTorch. find_libtorch sets torch_root, and torch_python and torch_version,
# which may be empty.

torch_root=
oldest_torch=209
usual_torch=2.10
# Wheels for ROCm before 7.2 crash on gfx1151, and 2.13 can hang at start on a machine with no GPU.
usual_amd_torch=2.12.1

# 212 for 2.12.1+rocm7.2.
minor_release() { awk -F'[.+]' '{ print $1 * 100 + $2 }' <<<"$1"; }

# Prints why a folder's LibTorch will not do, if it will not.
libtorch_problem() {
  local version
  if [[ ! -e $1/lib/libtorch.so || ! -e $1/include/ATen/ATen.h ]]; then
    echo "it lacks lib/libtorch.so or include/ATen"
    return
  fi
  version=$(cat "$1"/include/torch/{headeronly,csrc/api/include/torch}/version.h 2>/dev/null |
    awk '/^#define TORCH_VERSION_M/ { v[$2] = $3 }
         END { print v["TORCH_VERSION_MAJOR"] * 100 + v["TORCH_VERSION_MINOR"] }' || true)
  if ((version < oldest_torch)); then
    echo "it is older than 2.9"
  elif ! grep -qa __cxx11 "$1/lib/libc10.so"; then
    echo "it uses the old C++ ABI"
  fi
}

libtorch_vendor() {
  if [[ -e $1/lib/libtorch_hip.so ]]; then
    echo amd
  elif [[ -e $1/lib/libtorch_cuda.so ]]; then
    echo nvidia
  else
    echo cpu
  fi
}

# is_chosen_release VERSION: --torch 2.12 stands for 2.12.0 and 2.12.1, with any ROCm.
is_chosen_release() {
  [[ $torch_choice == auto ]] && return
  [[ ${1%%+*}. == "${torch_choice%%+*}".* ]] &&
    [[ $torch_choice != *+* || ${1#*+}. == "${torch_choice#*+}".* ]]
}

# A vendor that was only detected is no reason to download another LibTorch.
is_for_chosen_vendor() {
  [[ $vendor_choice == auto || $vendor == cpu || $vendor == "$(libtorch_vendor "$1")" ]]
}

version_of_package() { sed -n "s/^__version__ = '\(.*\)'/\1/p" "$1/version.py" 2>/dev/null || true; }

# Takes the torch of that Python, without the seconds that importing it costs.
use_python_torch() {
  local found python package prefix version problem
  found=$("$1" -c 'import importlib.util as u, sys
print(sys.executable, u.find_spec("torch").submodule_search_locations[0], sys.prefix, sep="\t")' \
    2>/dev/null) || return 1
  IFS=$'\t' read -r python package prefix <<<"$found"
  version=$(version_of_package "$package")
  # conda keeps the libraries and headers outside the package.
  if [[ -e $prefix/lib/libtorch.so && $package == "$prefix"/* ]]; then package=$prefix; fi
  problem=$(libtorch_problem "$package")
  is_chosen_release "$version" || : "${problem:=it is $version, not $torch_choice}"
  is_for_chosen_vendor "$package" || : "${problem:=it is not for ${vendor^^} GPUs}"
  if [[ -n $problem ]]; then
    note "passing over the torch in $package: $problem"
    return 1
  fi
  torch_root=$package torch_python=$python torch_version=$version
}

use_named_libtorch() {
  local folder=$1 problem
  [[ -d $folder/libtorch/lib ]] && folder=$folder/libtorch
  problem=$(libtorch_problem "$folder")
  [[ -z $problem ]] ||
    die "cannot use the LibTorch in $folder: $problem. Name another, or pass --libtorch auto."
  torch_root=$folder torch_python='' torch_version=$(version_of_package "$folder")
  if [[ -x $folder/bin/python ]]; then torch_python=$folder/bin/python; fi
}

# rocm_for RELEASE: the ROCm that it names, or else one that it has a wheel for.
rocm_for() {
  case $1 in
    *+rocm*) echo "${1#*+}" ;;
    2.9 | 2.9.*) echo rocm6.4 ;;
    2.10 | 2.10.*) echo rocm7.1 ;;
    *) echo rocm7.2 ;;
  esac
}

install_libtorch() {
  local name=$1 index=${KBENCH_TORCH_INDEX:-https://download.pytorch.org/whl}
  local release=$torch_choice python=(python pyyaml numpy)
  if [[ $release == auto ]]; then
    release=$usual_torch python[0]=python=3.12
    if [[ $vendor == amd ]]; then release=$usual_amd_torch; fi
  fi
  local wheel="torch==${release%%+*}.*" package="pytorch=$release.*"
  case $vendor in
    amd) pip_install "$name" --index-url "$index/$(rocm_for "$release")" "$wheel" numpy pyyaml ;;
    nvidia)
      # conda takes the CUDA release from the driver, where there is one.
      has_nvidia_gpu || export CONDA_OVERRIDE_CUDA=${CONDA_OVERRIDE_CUDA:-12.9}
      conda_install "$name" "$package=cuda*" "${python[@]}" "${cuda_packages[@]}" ||
        pip_install "$name" "$wheel" numpy pyyaml
      ;;
    *)
      conda_install "$name" "$package=cpu_mkl*" "${python[@]}" ||
        pip_install "$name" --index-url "$index/cpu" "$wheel" numpy pyyaml
      ;;
  esac
}

use_private_libtorch() {
  local name=torch
  [[ $vendor == cpu ]] || name+=-$vendor
  if [[ $torch_choice != auto ]]; then
    is_whole "$name" && use_python_torch "$deps/$name/bin/python" 2>/dev/null && return
    name+=-$torch_choice
  fi
  { is_whole "$name" || install_libtorch "$name"; } && use_python_torch "$deps/$name/bin/python"
}

advise_on_libtorch() {
  local own
  own=$(libtorch_vendor "$torch_root")
  if [[ $vendor != cpu && $vendor != "$own" ]]; then
    note "the LibTorch in $torch_root cannot use ${vendor^^} GPUs." \
      "Run scripts/build.sh --libtorch private to install one that can."
  elif [[ $vendor_choice == auto && $own == cpu ]] && is_login_node; then
    note "this machine has no GPU. If its Slurm jobs do, pass --vendor amd or --vendor nvidia."
  elif [[ $torch_version =~ \+rocm(6\.|7\.[01](\.|$)) && $(amd_targets) == *110501* ]]; then
    note "PyTorch $torch_version is reported to crash on this machine's gfx1151." \
      "If it does, run scripts/build.sh --torch $usual_amd_torch+$(rocm_for "$usual_amd_torch")."
  fi
}

find_libtorch() {
  local wanted="--vendor $vendor"
  [[ $torch_choice == auto ]] || wanted+=" --torch $torch_choice"
  case $libtorch_choice in
    auto) use_python_torch python3 || use_private_libtorch ;;
    private) use_private_libtorch ;;
    *) use_named_libtorch "$libtorch_choice" ;;
  esac || die "no LibTorch was found or could be installed for $wanted. Install torch 2.9 or" \
    "later for python3, or unpack a LibTorch and pass --libtorch DIR."
  advise_on_libtorch
}
