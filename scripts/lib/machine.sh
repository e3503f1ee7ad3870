# shellcheck shell=bash disable=SC2154
# Which GPU vendor a machine is for.

rocm=${ROCM_PATH:-${HIP_PATH:-$machine_root/opt/rocm}}

# The target of each AMD GPU, as the driver writes it: 90402 for gfx942.
amd_targets() {
  [[ -e $machine_root/dev/kfd ]] || return 0
  cat "$machine_root"/sys/class/kfd/kfd/topology/nodes/*/properties 2>/dev/null |
    awk '$1 == "gfx_target_version" && $2 > 0 { print $2 }' || true
}

# The graphics in a Ryzen are gfx902, 909, 90c, 1033, 1035 to 1037, 1103 and 115x.
has_amd_card() {
  [[ -n $(amd_targets | sed -E '/^(9000[29]|90012|10030[3567]|110003|1105..)$/d') ]]
}

has_nvidia_gpu() {
  exists "$machine_root/dev/nvidia[0-9]*" || { [[ -e $machine_root/dev/dxg ]] && has nvidia-smi; }
}

# Its jobs run on other machines, whose GPUs it cannot see.
is_login_node() { [[ ! -e $machine_root/dev/kfd ]] && ! has_nvidia_gpu && has sbatch; }

# amd, nvidia or cpu.
detected_vendor() {
  if has_amd_card; then
    echo amd
  elif has_nvidia_gpu; then
    echo nvidia
  elif [[ -e $machine_root/dev/kfd ]] || { is_login_node && exists "$rocm/bin/rocminfo"; }; then
    echo amd
  else
    echo cpu
  fi
}
