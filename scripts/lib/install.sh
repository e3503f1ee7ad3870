# shellcheck shell=bash disable=SC2154
# The three installers: apt, conda and pip. Each returns non-zero if it cannot do its job.

apt_command() { echo "sudo apt-get update && sudo apt-get install -y $*"; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

can_use_apt() {
  ! offline && has apt-get &&
    { ((EUID == 0)) || { has sudo && { sudo -n true 2>/dev/null || [[ -t 0 ]]; }; }; }
}

# Without a network apt retries for minutes, so ask for one small file first.
apt_answers() {
  local uri folder status=0
  uri=$(apt-get update --print-uris 2>/dev/null | awk -F"'" '/InRelease/ && !n++ { print $2 }')
  folder=$(mktemp -d)
  timeout 2 /usr/lib/apt/apt-helper -o Acquire::Retries=0 download-file "$uri" "$folder/index" \
    &>/dev/null || status=1
  rm -rf "$folder"
  return "$status"
}

apt_install() {
  can_use_apt || return 1
  note "installing $*"
  as_root apt-get -qq update >&2 || true # One broken source need not stop the rest.
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 \
    install -y --no-install-recommends "$@" >&2
}

# An environment is finished once its installer is: conda writes the history last.
is_finished() { [[ -e $1/.complete ]] || grep -qs '^+' "$1/conda-meta/history"; }

# Links or copies what root has in its home, to save the download. It stays there for older builds.
share_home_install() {
  local old=$home_deps/$1 new=$deps/$1 draft script
  [[ $deps == "$shared_deps" && ! -e $new ]] && is_finished "$old" || return 1
  mkdir -p "$deps" && draft=$(mktemp -d "$deps/.$1.XXXXXX") || return 1
  note "taking $1 from $home_deps to $deps, where every user can read it"
  if cp -al "$old/." "$draft" 2>/dev/null || { rm -rf "$draft" && cp -a "$old/." "$draft"; }; then
    # A script names its interpreter by the whole path.
    while IFS= read -r -d '' script; do
      sed -i "1,2s|$old/|$new/|" "$script"
    done < <(grep -rlsIZF "$old/bin/" "$draft/bin")
    chmod -R go+rX "$draft" && mv -T "$draft" "$new" 2>/dev/null
  fi
  rm -rf "$draft"
  is_finished "$new"
}

# is_whole NAME: whether that private environment is there to be used, with no download.
is_whole() { is_finished "$deps/$1" || share_home_install "$1"; }

# private_install NAME COMMAND...: fills $deps/NAME, unless another run has done so meanwhile.
private_install() (
  local name=$1
  shift
  mkdir -p "$deps" && exec 9>"$deps/.lock" && flock 9 || exit 1
  is_whole "$name" && exit 0
  note "installing $name in $deps"
  rm -rf "${deps:?}/$name"
  if "$@" >&2; then
    # conda links files from its cache, which has whatever modes it was filled with.
    if ((EUID == 0)); then chmod -R go+rX "$deps/$name"; fi
    touch "$deps/$name/.complete"
  else
    rm -rf "${deps:?}/$name"
    exit 1
  fi
)

# With -q, micromamba would not say why it failed.
without_progress() { "$@" >/dev/null; }

# conda_install NAME PACKAGE...
conda_install() {
  local name=$1 tool
  shift
  offline && return 1
  for tool in micromamba mamba conda; do
    has "$tool" || continue
    private_install "$name" without_progress "$tool" create -y -p "$deps/$name" \
      --override-channels -c conda-forge "$@"
    return
  done
  return 1
}

# A virtual environment needs the Python that made it, so root passes over one of its own.
venv_python() {
  local prefix system=$machine_root/usr/bin/python3
  prefix=$(python3 -c 'import sys; print(sys.base_prefix)' 2>/dev/null) || prefix=/
  if ((EUID == 0)) && [[ -n $(closed_folder "$prefix") ]] &&
    "$system" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
    echo "$system"
  else
    echo python3
  fi
}

fill_venv() {
  local python=$1 folder=$2
  shift 2
  "$python" -m venv "$folder" && "$folder/bin/python" -m pip install --retries 1 "$@"
}

# pip_install NAME PIP-ARGUMENT...
pip_install() {
  local name=$1 python
  shift
  offline && return 1
  python=$(venv_python)
  "$python" -c 'import ensurepip' 2>/dev/null || install_or_die python3 python3-venv
  private_install "$name" fill_venv "$python" "$deps/$name" "$@"
}

# try_once WHAT COMMAND...: for what kbench can do without. A failure is remembered until --retry.
try_once() {
  local marker=$deps/failed/$1
  shift
  if offline || { [[ -e $marker ]] && ! all_vendors; }; then return 1; fi
  "$@" && return
  { mkdir -p "$deps/failed" && touch "$marker"; } 2>/dev/null
  return 1
}
