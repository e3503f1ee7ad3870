# shellcheck shell=bash disable=SC2154
# Debian's ROCm 7, unpacked in a private folder that is laid out as AMD's own. Nothing is installed.

rocm7=$deps/rocm7

# These come with what they depend on, down to a glibc of their own.
rocm7_programs=(libhiprtc7 libhiprtc-builtins7 libamdhip64-7 libamd-comgr3 patchelf)
# Of these, only the headers are kept.
rocm7_headers=(libamdhip64-dev libhipcub-dev librocprim-dev libcomposable-kernel-dev)
debian_keyring=/usr/share/keyrings/debian-archive-keyring.gpg

# The source from which apt takes this machine's own release of Debian.
debian_mirror() {
  local release
  grep -qs '^ID=debian' /etc/os-release || return 0
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  # shellcheck disable=SC2016
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 'Component: main' |
    awk -v own="^($release|stable|testing|unstable|sid)$" '$2 ~ own {
      if (!first) first = $1
      if (!debian && $1 ~ /debian(\.list)?\/?$/) debian = $1
    } END { print debian ? debian : first }'
}

# configure_private_apt FOLDER MIRROR. The machine's proxies still apply, but not its hooks or pins.
configure_private_apt() {
  mkdir -p "$1"/{lists,archives}/partial "$1/none" && touch "$1/status" &&
    printf "deb [signed-by=$debian_keyring] %s %s main\n" "$2" sid "$2" experimental \
      >"$1/sources.list" &&
    cat >"$1/apt.conf" <<END
#clear APT::Update;
#clear APT::Architectures;
#clear DPkg;
Dir::State "$1";
Dir::State::lists "$1/lists";
Dir::State::status "$1/status";
Dir::Cache "$1";
Dir::Cache::archives "$1/archives";
Dir::Cache::pkgcache "$1/pkgcache.bin";
Dir::Etc::sourcelist "$1/sources.list";
Dir::Etc::sourceparts "$1/none";
Dir::Etc::preferences "$1/none/preferences";
Dir::Etc::preferencesparts "$1/none";
APT::Default-Release "experimental";
APT::Get::AllowUnauthenticated "false";
APT::Install-Recommends "false";
APT::Sandbox::User "$(id -un)";
Acquire::AllowInsecureRepositories "false";
Acquire::GzipIndexes "false";
Acquire::Languages "none";
Acquire::Retries "1";
Acquire::http::Timeout "15";
END
}

# download_rocm7 FOLDER MIRROR: fills FOLDER/archives and FOLDER/headers.
download_rocm7() {
  local apt=(apt-get -qq -c "$1/apt.conf")
  configure_private_apt "$1" "$2" && "${apt[@]}" update --error-on=any &&
    "${apt[@]}" install --download-only "${rocm7_programs[@]}" &&
    mkdir "$1/headers" && (cd "$1/headers" && "${apt[@]}" download "${rocm7_headers[@]}")
}

# unpack_headers PACKAGE FOLDER. Composable Kernel's are followed by 2 GB of libraries, so tar stops
# early, which dpkg-deb takes for an error.
unpack_headers() {
  tar -x --occurrence -C "$2" ./usr/include < <(dpkg-deb --fsys-tarfile "$1" 2>/dev/null)
}

lay_out_rocm7() {
  local work=$1 usr=$1/tree/usr package
  for package in "$work"/archives/*.deb; do dpkg-deb -x "$package" "$work/tree" || return; done
  for package in "$work"/headers/*.deb; do unpack_headers "$package" "$work" || return; done
  mkdir "$rocm7/bin" && mv "$usr/bin/patchelf" "$rocm7/bin" &&
    mv "$work/usr/include" "$rocm7" && mv "$usr"/lib/*-linux-gnu "$rocm7/lib" &&
    mkdir -p "$rocm7/lib/llvm/lib" &&
    cp -rL "$usr"/lib/llvm-*/lib/clang "$rocm7/lib/llvm/lib" && rm -rf "$work"
}

fill_rocm7() {
  download_rocm7 "$rocm7/work" "$1" || return
  lay_out_rocm7 "$rocm7/work" || die "cannot unpack ROCm 7 in $rocm7"
}

# Unpacks it unless that is done. Otherwise it says why, and returns 1 if the packages cannot be had.
unpack_rocm7() {
  local mirror=${KBENCH_DEBIAN_MIRROR:-} problem
  is_whole rocm7 && return
  if offline; then
    problem="KBENCH_OFFLINE is set"
  elif ! has apt-get || ! has dpkg-deb; then
    problem="that takes apt-get and dpkg-deb"
  elif [[ -z ${mirror:=$(debian_mirror)} ]]; then
    problem="apt knows no mirror of Debian here. Set KBENCH_DEBIAN_MIRROR to the address of one"
  elif [[ ! -r $debian_keyring ]]; then
    problem="Debian's keys are missing. Run this:"$'\n'"  $(apt_command debian-archive-keyring)"
  elif private_install rocm7 fill_rocm7 "$mirror"; then
    return
  else
    (($? == 1)) || return 2
    problem="Debian's sid and experimental packages could not be fetched into $deps"
  fi
  note "cannot unpack ROCm 7: $problem"
  return 1
}

# Prints the path of a copy of PROGRAM, beside it, that starts on the glibc which ROCm 7 needs.
# A variable would reach g++ and Python too, and under `ld.so PROGRAM` it could not find its own file.
relinked_for_rocm7() {
  local program=$1 copy=$1-rocm7 own_path draft loader=("$rocm7"/lib/ld-linux*.so.*)
  local patchelf=("${loader[0]}" --library-path "$rocm7/lib" "$rocm7/bin/patchelf")
  if [[ ! -e $copy || $program -nt $copy || $program -ot $copy ||
    $("${patchelf[@]}" --print-interpreter "$copy") != "${loader[0]}" ]]; then
    own_path=$("${patchelf[@]}" --print-rpath "$program") || return
    draft=$(mktemp "$copy.XXXXXX") || return
    # Unlike a RUNPATH, an RPATH also serves the libraries that the program opens.
    if ! { cp -p "$program" "$draft" &&
      "${patchelf[@]}" --set-interpreter "${loader[0]}" --force-rpath --set-rpath \
        "$rocm7/lib${own_path:+:$own_path}" "$draft" &&
      touch -r "$program" "$draft" && mv "$draft" "$copy"; }; then
      rm -f "$draft"
      return 1
    fi
  fi
  echo "$copy"
}

# exec_with_rocm7 PROGRAM ARGUMENT...
exec_with_rocm7() {
  local copy
  copy=$(relinked_for_rocm7 "$1") || die "cannot make a copy of $1 for ROCm 7 beside it"
  # This glibc crashes in the machine's own converters of text. g++ and Python do not inherit the path.
  export ROCM_PATH=$rocm7 KBENCH_HIPRTC_DIR=$rocm7/lib GCONV_PATH=$rocm7/lib/gconv
  exec "$copy" "${@:2}"
}
