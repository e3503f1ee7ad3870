#include "driver.h"

namespace kbench::test {
namespace {

// Compiles kernels of the task in tests/rocm for gfx942.
class RealHeaders : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  }

  json compile(const Words& files, const Words& flags = {}, const Environment& environment = {}) {
    Words command{"compile", "tests/rocm/task", "--arch", "gfx942", "--json", "-"};
    for (const std::string& file : files) command = command + Words{"--kernel", file};
    return results_of(run_kbench(command + flags, environment));
  }

  // `head` starts on line 1, and `body` is on the line after it.
  std::string kernel(const std::string& head, const std::string& body) {
    return folder_.write(std::to_string(++written_) + ".hip",
                         head + "\n__global__ void k(void*, void*, float* out) { " + body +
                             " }\n#pragma kbench launch k<<<1, 64>>>(a, b, out)\n");
  }

  static Words verdicts(const json& results) {
    Words lines;
    for (const json& one : results) {
      lines.push_back(text_of(one, "status") + ": " + one.value("message", ""));
    }
    return lines;
  }

  static auto compiles() { return testing::StartsWith("passed"); }
  static auto ends_in(const std::string& status, const std::string& pattern) {
    return testing::ContainsRegex("^" + status + ": .*" + pattern);
  }

  // The same with HIP's own headers as with hipRTC's built-in one.
  void expect_standard_library_and_groups() {
    const json results =
        compile({"tests/rocm/standard.hip", "tests/rocm/groups.hip",
                 kernel("#include <numeric>\nusing namespace std;", "*out = gcd(int(*out), 6);"),
                 kernel("#include <numeric>", "*out = std::gcd(*out, 6);"),
                 kernel("#include <iostream>", "std::cout << 1;"),
                 kernel("#include <hip/hip_cooperative_groups.h>",
                        "cooperative_groups::this_grid().sync();")});
    EXPECT_THAT(verdicts(results),
                ElementsAre(compiles(), compiles(), compiles(),
                            ends_in("compile_error", "2.hip:2:.*inside <numeric>"),
                            ends_in("compile_error", "3.hip:2:.*__host__"),
                            ends_in("machine_error", "4.hip:2:.*cooperative launch")));
  }

  ScratchFolder folder_;
  int written_ = 0;
};

TEST_F(RealHeaders, GiveTheCppLibraryAndCooperativeGroups) { expect_standard_library_and_groups(); }

TEST_F(RealHeaders, OnlyALibrarysAbsenceIsTheMachinesFault) {
  const json results = compile(
      {kernel("#include <rocwmma/newer.hpp>", ""), kernel("#include \"ck_tile/newer.hpp\"", ""),
       kernel("#include <hipcub/newer.hpp>", "hipcub::BlockNewer<int> one;"),
       kernel("#if 0\n#include <rocwmma/newer.hpp>\n#endif", ""),
       kernel("#include <other/header.h>\n#include <array>", "std::array<int, 1> one;"),
       kernel("#include <torch/extension.h>", ""),
       folder_.write("launcher.hip",
                     "#include <rocwmma/newer.hpp>\n"
                     "__global__ void k() { rocwmma::synchronize_workgroup(); }\n"
                     "extern \"C\" void run(void*, void*, float*) { k<<<1, 64>>>(); }\n")});
  EXPECT_THAT(verdicts(results),
              ElementsAre(ends_in("machine_error", "1.hip:1.*<rocwmma/newer.hpp>.*Install rocWMMA"),
                          ends_in("machine_error", "Install Composable Kernel"),
                          ends_in("machine_error", "Install hipCUB"), compiles(),
                          ends_in("compile_error", "other/header.h"),
                          ends_in("compile_error", "torch/extension.h"),
                          ends_in("machine_error", "Install rocWMMA")));
}

TEST_F(RealHeaders, ALibraryInAnIncludeFolderIsReadInPlaceAndTheCacheFollowsIt) {
  const auto sized = [](int bytes) { return "#define CK_BYTES " + std::to_string(bytes) + "\n"; };
  folder_.write("first/ck/other.h", "");
  folder_.write(
      "second/ck/ck.hpp",
      "#include <hip/hip_runtime.h>\n#include \"ck/config.h\"\ntemplate <int N> int f();\n"
      "#if __has_include(\"patch.h\")\n#include \"patch.h\"\n#endif\n" +
          std::string(5 << 20, '\n'));  // More than a user's own header may have.
  const std::string config = folder_.write("second/ck/config.h", sized(16));
  const std::string file =
      kernel("#include \"ck/ck.hpp\"",
             "__shared__ volatile char s[CK_BYTES]; s[int(*out)] = N; *out = s[threadIdx.x];");
  const auto outcome = [&] {
    const json result = compile({file},
                                {"--include", folder_.path() / "first", "--include",
                                 folder_.path() / "second", "--define", "N=1"},
                                {{"XDG_CACHE_HOME", folder_.path() / "cache"}})
                            .at(0);
    return result.at("status") == "passed" ? result.at("resources").at(0).at("shared_bytes").dump()
                                           : verdicts(json::array({result})).at(0);
  };
  const auto entries = [&] {
    return std::distance(
        std::filesystem::recursive_directory_iterator(folder_.path() / "cache/kbench"), {});
  };
  EXPECT_EQ(outcome(), "16");
  const auto stored = entries();
  EXPECT_GT(stored, 0);
  EXPECT_EQ(outcome(), "16");
  EXPECT_EQ(entries(), stored);

  const auto written = std::filesystem::last_write_time(config);
  folder_.write("second/ck/config.h", sized(32));
  std::filesystem::last_write_time(config, written);
  EXPECT_EQ(outcome(), "32");
  const std::string earlier = folder_.write("first/ck/config.h", sized(48));
  EXPECT_EQ(outcome(), "48");
  folder_.write("second/ck/patch.h", "\n#error not this one\n");
  EXPECT_THAT(outcome(), ends_in("compile_error", "1.hip:1.*not this one.*<ck/patch.h> at line 2"));
  std::filesystem::remove(folder_.path() / "second/ck/patch.h");
  std::filesystem::remove(earlier);
  EXPECT_EQ(outcome(), "32");
}

using Rocm7Headers = RealHeaders;

TEST_F(Rocm7Headers, GiveTheCppLibraryAndCooperativeGroups) {
  expect_standard_library_and_groups();
}

TEST_F(Rocm7Headers, GiveAmdsLibraries) {
  const json results =
      compile({"tests/rocm/fp8.hip", "tests/rocm/hipcub.hip", "tests/rocm/ck.hip",
               "tests/rocm/extension.hip",
               kernel("#include <cub/warp/warp_merge_sort.cuh>",
                      "*out = sizeof(cub::WarpMergeSort<float, 2>::TempStorage);")});
  EXPECT_THAT(verdicts(results), AllOf(testing::SizeIs(5), Each(compiles())));
}

}  // namespace
}  // namespace kbench::test
