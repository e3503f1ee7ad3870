#pragma once

#include <fmt/format.h>

#include "driver.h"

namespace kbench::test {

// A machine for scripts/build.sh, with its own /dev, /sys, /usr and home. Its compilers and
// installers only log their calls and leave files of the right names.
class MockMachine {
 public:
  MockMachine() {
    std::filesystem::permissions(folder_.path(), std::filesystem::perms::others_exec,
                                 std::filesystem::perm_options::add);
    prepare(R"sh(mkdir -p bin dev usr/local/lib; mkdir -m 700 home; chmod 755 usr usr/local{,/lib}
      for tool in awk bash cat chmod cp dirname env find flock grep ln mkdir mktemp mv nproc \
        realpath rm sed timeout touch true; do ln -s "$(type -P $tool)" bin; done)sh");
    folder_.write("usr/include/hip/hip_runtime_api.h", "");
    add_compiler("g++", "13");
    for (const char* name : {"make", "ninja"}) add_program(name, "");
    add_program("apt-get", "exit 1");
    add_program("cmake", R"sh(
      if [[ $1 == --build ]]; then cp "$MOCK_MACHINE/bin/built" "$2/kbench"; exit; fi
      mkdir -p "$4/CMakeFiles" && touch "$4/build.ninja"
      compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:STRING=//p' "$4/CMakeCache.txt" 2>/dev/null)
      printf '%s\n' "$@" "-DCMAKE_CXX_COMPILER=${compiler:-${CXX:-g++}}" |
        sed -n 's/^-D\([^=]*\)/\1:STRING/p' >"$4/CMakeCache.txt")sh");
    add_program("built", "");
    // PREFIX VERSION: a Python with that torch.
    add_program("add_torch", R"sh(torch=$1/site/torch
      mkdir -p "$1/bin" "$torch"/{lib,include/ATen,include/torch/headeronly}
      touch "$torch"/{lib/libtorch.so,include/ATen/ATen.h}
      echo __cxx11 >"$torch/lib/libc10.so"
      printf '#define TORCH_VERSION_%s\n' 'MAJOR 2' 'MINOR 10' >"$torch/include/torch/headeronly/version.h"
      echo "__version__ = '$2'" >"$torch/version.py"
      case $2 in
        *+rocm*) touch "$torch/lib/libtorch_hip.so" ;;
        *+cu*) touch "$torch/lib/libtorch_cuda.so" ;;
      esac
      ln -sf "$MOCK_MACHINE/bin/python3" "$1/bin/python")sh");
    add_program("python3", R"sh(prefix=${0%/bin/*}
      case $* in
        *find_spec*) [[ -e $prefix/site/torch ]] && printf '%s\t%s\t%s\n' "$0" "$prefix/site/torch" "$prefix" ;;
        *base_prefix*) echo "${PYTHONHOME:-$prefix}" ;;
        '-m venv'*) mkdir -p "$3/bin" && ln -s "$MOCK_MACHINE/bin/python3" "$3/bin/python" ;;
        '-m pip'*) [[ $* =~ /([a-z0-9.]+)\ torch==([0-9.]+)\.\* ]] &&
          add_torch "$prefix" "${BASH_REMATCH[2]}+${BASH_REMATCH[1]}" ;;
      esac)sh");
    add_program("micromamba", R"sh(umask 077
      if [[ $* =~ pytorch=([0-9.]+)\.\*=([a-z]+) ]]; then
        add_torch "$4" "${BASH_REMATCH[1]}+${BASH_REMATCH[2]}"
      else
        mkdir -p "$4/lib"
      fi)sh");
  }

  [[nodiscard]] std::string path(const std::string& name) const { return folder_.path() / name; }

  void add_file(const std::string& name, std::string_view text = "") const {
    folder_.write(name, text);
  }

  void add_program(const std::string& name, const std::string& script) const {
    std::filesystem::permissions(
        folder_.write("bin/" + name,
                      "#!/bin/bash\necho \"$0 $*\" >>\"$MOCK_MACHINE/calls\"\n" + script),
        std::filesystem::perms::owner_all);
  }

  void add_compiler(const std::string& name, const std::string& version) const {
    add_program(name, "case $1 in -dumpversion) echo " + version +
                          " ;; -print-file-name*) echo /lib ;; *) cat ;; esac");
  }

  // The driver lists the processor too, with a target of 0.
  void add_amd_gpu(int target) const {
    add_file("dev/kfd");
    for (const int node : {0, target}) {
      add_file(fmt::format("sys/class/kfd/kfd/topology/nodes/{}/properties", node),
               fmt::format("simd_count 4\ngfx_target_version {}\nvendor_id 4098\n", node));
    }
  }

  // Runs a script in the machine's top folder.
  void prepare(const std::string& script) const {
    const Outcome outcome =
        run_program({"/usr/bin/env", "-C", folder_.path(), "bash", "-ec", "umask 022; " + script},
                    {{"MOCK_MACHINE", folder_.path()}});
    if (outcome.exit_code != 0) throw std::runtime_error(script + " failed: " + outcome.err);
  }

  // bash takes EUID from `variables`, if it is there.
  Outcome build(const Words& options = {}, const Words& variables = {}) const {
    add_file("calls");
    return run_program(Words{"/usr/bin/env", "-i", "EUID=1000",
                             "MOCK_MACHINE=" + folder_.path().string(), "PATH=" + path("bin"),
                             "HOME=" + path("home"), "KBENCH_BUILD=" + path("build")} +
                       variables + Words{"scripts/build.sh"} + options);
  }

  // Those of the last build.
  [[nodiscard]] std::string calls() const { return file_bytes(path("calls")); }

  // What CMake was told, with paths from the machine's top folder.
  [[nodiscard]] std::string setting(const std::string& name) const {
    std::ifstream cache(path("build/CMakeCache.txt"));
    for (std::string line; std::getline(cache, line);) {
      if (!line.starts_with(name + ":")) continue;
      const std::string value = line.substr(line.find('=') + 1);
      return value.starts_with(path("")) ? value.substr(path("").size()) : value;
    }
    return "not configured";
  }

 private:
  ScratchFolder folder_;
};

}  // namespace kbench::test
