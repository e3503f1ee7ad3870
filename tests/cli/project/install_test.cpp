#include "driver.h"

namespace kbench::test {
namespace {

class Installed : public testing::Test {
 protected:
  // Runs in the scratch folder, with the build folder as $1.
  Outcome shell(const std::string& script, const Words& wrapper = {}) const {
    return run_program(
        Words{"/usr/bin/env", "-u", "KBENCH_TASKS", "-C", folder_.path()} + wrapper +
            Words{"bash", "-ec", script, "bash",
                  std::filesystem::path(KBENCH_EXECUTABLE).parent_path(), KBENCH_SOURCE_DIR},
        {{"XDG_CACHE_HOME", KBENCH_TEST_CACHE}});
  }

  // From the prefix "my prefix", whose tasks must be the ones that it finds.
  void expect_gelu_to_pass(const std::string& preparation = "", const Words& wrapper = {}) const {
    const Outcome outcome = shell(
        preparation + "'my prefix/bin/kbench' run level1/gelu --device cpu --json -", wrapper);
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    const json result = only_result(outcome);
    EXPECT_EQ(result.at("task"), "level1/gelu");
    EXPECT_EQ(result.at("status"), "passed");
    EXPECT_THAT(text_of(result, "kernel"),
                testing::EndsWith("/my prefix/share/kbench/tasks/level1/gelu/kernel.hip"));
  }

  void install() const {
    const Outcome outcome = shell(R"(cmake --install "$1" --prefix "$PWD/my prefix")");
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
  }

  ScratchFolder folder_;
};

TEST_F(Installed, JudgesATaskByIdFromAnotherFolder) {
  ASSERT_NO_FATAL_FAILURE(install());
  expect_gelu_to_pass();
  const Outcome linked = shell("ln -s 'my prefix/bin/kbench' link; ./link list level1/gelu");
  EXPECT_EQ(linked.exit_code, 0) << linked;
  EXPECT_EQ(shell("test -f 'my prefix/share/bash-completion/completions/kbench'").exit_code, 0);
}

TEST_F(Installed, NeedsNeitherTheCheckoutNorTheBuild) {
  const Words own_mounts{"unshare", "--map-root-user", "--mount"};
  const std::string hide = R"(mount -t tmpfs none "$1"; mount -t tmpfs none "$2"; )";
  if (shell(hide, own_mounts).exit_code != 0) GTEST_SKIP() << "no mount namespace to hide them in";
  ASSERT_NO_FATAL_FAILURE(install());
  expect_gelu_to_pass(hide, own_mounts);
}

TEST_F(Installed, IsOpenToEveryUserWhateverTheUmask) {
  const Outcome outcome = shell(R"(umask 077; cmake --install "$1" --prefix "$PWD/prefix" >&2
    find prefix/{bin,share}/kbench ! -perm -o=r -o -perm -u=x ! -perm -o=x)");
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(outcome.out, "");
}

TEST_F(Installed, WarnsOfALibTorchThatOtherUsersCannotReach) {
  folder_.write("check.cmake", "include([[" KBENCH_SOURCE_DIR R"(/cmake/ClosedFolder.cmake]])
    kbench_warn_if_closed("${TORCH}"))");
  const auto warnings = [this](const std::string& prefix, const std::string& torch) {
    return shell("mkdir -p 'my home/torch'; chmod 700 . 'my home'; cmake -DCMAKE_INSTALL_PREFIX=" +
                 prefix + " -DTORCH=" + torch + " -P check.cmake")
        .err;
  };
  EXPECT_THAT(warnings("/usr/local", R"("$PWD/my home/torch")"), HasSubstr("--libtorch"));
  EXPECT_EQ(warnings("/usr/local", "/usr/lib"), "");
  EXPECT_EQ(warnings("'my home/.local'", R"("$PWD/my home/torch")"), "");
}

TEST_F(Installed, PassesOverGcc11ForANewerOneBesideIt) {
  const Outcome outcome = shell(R"(mkdir bin
    for name in g++-1{2..6} g++; do real=$(command -v $name) && break; done
    ln -s "$real" bin/g++-12
    printf '#!/bin/sh\nexit 1\n' >bin/x86_64-linux-gnu-g++-11
    chmod +x bin/*-11
    ln -s x86_64-linux-gnu-g++-11 bin/g++
    ln -s g++ bin/c++
    PATH=$PWD/bin:$PATH "$1/kbench" run "$2/tests/tasks/twice" --device cpu)");
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

// As TheRock lays it out: torch's libraries look only beside themselves, and ROCm is elsewhere.
TEST_F(Installed, StartsWithAWheelThatKeepsRocmInOtherPackages) {
  folder_.write("site packages/torch/include/ATen/ATen.h", "");
  folder_.write("main.cpp", R"(extern "C" int torch(); int main() { return torch() - 7; })");
  folder_.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
    project(user CXX)
    include([[)" KBENCH_SOURCE_DIR R"(/cmake/LibTorch.cmake]])
    add_executable(user main.cpp)
    target_link_libraries(user kbench::torch)
    set_target_properties(user PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS user))");
  const Outcome outcome = shell(R"sh(
    library() {  # FILE FUNCTION RESULT NEEDED...
      mkdir -p "${1%/*}"
      echo "extern \"C\" { int lzma(), hip(), blas(), gpu(); int $2() { return $3; } }" |
        g++ -shared -fPIC -x c++ - -x none -o "$1" -Wl,-soname,"${1##*/}",--no-as-needed "${@:4}" \
          -Wl,--enable-new-dtags,-rpath,'$ORIGIN'
    }
    cd 'site packages'
    lzma=_rocm_sdk_core/lib/rocm_sysdeps/lib/librocm_sysdeps_liblzma.so.5
    hip=_rocm_sdk_core/lib/libamdhip64.so.7
    blas=_rocm_sdk_libraries_gfx1151/lib/libhipblas.so.3
    lapack=_rocm_sdk_core/lib/host-math/lib/librocm-openblas.so.0
    library $lzma lzma 7
    library $hip hip 'lzma()' $lzma
    library $blas blas 'hip()' $hip
    library $lapack lapack 1
    library torch/lib/libc10.so c10 1
    library torch/lib/libtorch_cpu.so cpu 1 $lapack
    library torch/lib/libtorch_hip.so gpu 'blas()' $blas
    library torch/lib/libtorch.so torch 'gpu()' torch/lib/libtorch_{cpu,hip}.so
    library ../other/libamdhip64.so.7 hip 6
    cd ..
    cmake -S . -B build "-DKBENCH_TORCH_ROOT=$PWD/site packages/torch"
    cmake --build build
    cmake --install build --prefix prefix
    build/user
    LD_LIBRARY_PATH=$PWD/other prefix/bin/user)sh");
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

TEST_F(Installed, FromTheArchive) {
  const Outcome outcome = shell(R"(cpack --config "$1/CPackConfig.cmake" -G TGZ -B "$PWD"
    mkdir 'my prefix'
    tar -xf kbench-*.tar.gz -C 'my prefix' --strip-components 1)");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  expect_gelu_to_pass();
}

TEST_F(Installed, FromTheDebianPackage) {
  if (shell("command -v dpkg-shlibdeps").exit_code != 0) GTEST_SKIP() << "no dpkg-shlibdeps";
  const Outcome outcome = shell(R"(cpack --config "$1/CPackConfig.cmake" -G DEB -B "$PWD"
    dpkg-deb --extract kbench_*.deb root
    mv root/usr 'my prefix'
    dpkg-deb --field kbench_*.deb Depends)");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("g++"), HasSubstr("libc6")));
  expect_gelu_to_pass();
}

TEST(Version, IsTheOneThatResultsRecord) {
  const Outcome outcome = run_kbench({"--version"});
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.out, testing::MatchesRegex("kbench [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  const json versions = judge_on_cpu({kTwice}).json().at("versions");
  EXPECT_EQ(outcome.out, "kbench " + text_of(versions, "kbench") + "\n");
}

TEST(TaskIds, TheUsersFolderComesFirst) {
  const ScratchFolder tasks;
  std::filesystem::create_directory(tasks.path() / "level1");
  const std::string mine = changed_task(tasks, "level1/gelu", "note.txt", "");
  const Words command{"run", "level1/gelu", "--device", "cpu", "--json", "-"};
  const json result = only_result(run_kbench(command, {{"KBENCH_TASKS", tasks.path()}}));
  EXPECT_EQ(result.at("task"), "level1/gelu");
  EXPECT_EQ(result.at("kernel"), mine + "/kernel.hip");

  const Outcome outcome = run_kbench(command, {{"KBENCH_TASKS", tasks.path() / "absent"}});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("absent: KBENCH_TASKS"));
}

}  // namespace
}  // namespace kbench::test
