#include "trials.h"

namespace kbench::test {
namespace {

class Compile : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  }
};

TEST_F(Compile, ShowsEachKernelsResources) {
  const Words command{"compile", "src/doctor/conformance/shared_memory", "--arch", "gfx942"};
  const Outcome outcome = run_for_json(command);
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  const json resources = only_result(outcome).at("resources");
  EXPECT_THAT(column(resources, "name"), ElementsAre("transpose", "reverse_rows"));
  EXPECT_EQ(resources.at(0).at("shared_bytes"), 16 * 17 * 4);
  EXPECT_GT(resources.at(0).at("registers"), 0);
  EXPECT_EQ(resources.at(0).at("spills"), 0);
  EXPECT_EQ(resources.at(0).at("agprs"), 0);
  EXPECT_EQ(resources.at(0).at("waves_per_simd"), 8);
  EXPECT_EQ(outcome.json().at("arch"), "gfx942");
  EXPECT_THAT(run_kbench(command).out, AllOf(HasSubstr("Registers  AGPRs"), HasSubstr("Waves/SIMD"),
                                             HasSubstr("1/1 passed\n")));
}

TEST_F(Compile, ChecksTheSourceAndTheLaunches) {
  const Outcome outcome = run_for_json(Words{"compile", kGelu, "--arch", "gfx942"} +
                                       kernels("gelu", {"misspelt", "huge_block", "zeros"}));
  EXPECT_EQ(outcome.exit_code, 1);
  const json results = results_of(outcome);
  EXPECT_THAT(column(results, "status"), ElementsAre("compile_error", "launch_error", "passed"));
  EXPECT_THAT(text_of(results.at(0), "message"), HasSubstr("misspelt.hip:6"));
}

TEST_F(Compile, TakesSeveralArchs) {
  const ScratchFolder folder;
  const std::string kernel = folder.write("k.hip", R"(static_assert(KBENCH_WAVE_SIZE == 64);
__global__ void k(float* x, float* out) { *out = *x; }
#pragma kbench launch k<<<1, 1>>>(x, out)
)");
  const Words command{"compile",  write_subject(folder, weighting()),
                      "--kernel", kernel,
                      "--arch",   "gfx942",
                      "--arch",   "gfx1100",
                      "--arch",   "gfx90a",
                      "--arch",   "GFX942"};
  const Outcome outcome = run_for_json(command + Words{"--output", folder.path() / "objects"});
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_EQ(outcome.json().at("archs"), json({"gfx942", "gfx1100", "gfx90a"}));
  const json results = results_of(outcome);
  EXPECT_THAT(column(results, "arch"), ElementsAre("gfx942", "gfx1100", "gfx90a"));
  EXPECT_THAT(column(results, "status"), ElementsAre("passed", "compile_error", "passed"));
  for (const char* name : {"k.gfx942.hsaco", "k.gfx90a.hsaco"}) {
    EXPECT_TRUE(exists(folder.path() / "objects" / text_of(results.at(0), "task") / name)) << name;
  }
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("Architecture: gfx90a"), HasSubstr("passed for gfx942")));

  const Outcome misspelt = run_kbench(command + Words{"--arch", "mi300"});
  EXPECT_EQ(misspelt.exit_code, 2);
  EXPECT_EQ(misspelt.out, "");
}

std::vector<Trial> option_trials() {
  const auto with = [](const std::string& words) { return "#pragma kbench option " + words; };
  const std::string right = "out[i] = y;";
  return {
      {right, "passed", "", with("-munsafe-fp-atomics flush-denormals -mllvm -enable-misched=0")},
      {right, "compile_error", "hip:2: .*print-after-all is refused",
       with("-mllvm -print-after-all")},
      {right, "compile_error", "hip:2: .*never a path", with("-mllvm -any-name=../x")},
      {right, "compile_error", "hip:2: -mllvm takes", with("-mllvm")},
      {right, "compile_error", "hip:2: .*32 or 64 lanes", with("wave-size=16")},
      {right, "compile_error", "hip:3: .*both 32 and 64", with("wave32\n") + with("wave-size 64")}};
}

TEST_F(Compile, BlamesABadOptionOnItsOwnPragma) {
  std::vector<Trial> trials = option_trials();
  const std::string good = "#pragma kbench option -mllvm -enable-misched=0\n#pragma kbench option ";
  trials.insert(
      trials.begin(),
      {{"", "compile_error", "hip:3: .*Unknown .*'-nonsense'", good + "-mllvm -nonsense"},
       {"", "compile_error", "hip:3: .*'x' value invalid", good + "mllvm unroll-threshold=x"},
       {"", "machine_error", "hip:3: .*32 lanes, and gfx942 has only 64", good + "wave32"}});
  try_kernels({"compile", "--arch", "gfx942"}, weighting(), trials);
}

TEST(Options, ChooseTheCpuDevicesWaves) {
  std::vector<Trial> trials = option_trials();
  trials.push_back({"out[i] = y * (__shfl(1.0f * threadIdx.x, 0) == threadIdx.x / 32 * 32);",
                    "passed", "",
                    "#pragma kbench option wave-size=32\n#pragma kbench require warp_size == 32"});
  try_kernels(run_on("cpu") + Words{"--no-hidden"}, weighting("cases: [{N: 128}]\n"), trials);
}

// It stands for a later release, whose built-in header has AMD's bfloat16 and lacks some helpers.
TEST(Rocm7Bfloat16, KeepsItsHelpersBesideAmdsOwn) {
  const ScratchFolder folder;
  const std::string header =
      std::string(std::getenv("ROCM_PATH")) + "/include/hip/amd_detail/amd_hip_bf16.h";
  const std::string kernel = folder.write("k.hip", R"(#include <hip/hip_bf16.h>
__global__ void k(float* x, float* out) {
  const __hip_bfloat16 a = __float2bfloat16_rn(*x) * HIPRT_ONE_BF16;
  const __hip_bfloat162 b = make_bfloat162(__ldg(&a), hrsqrt(a)) + __floats2bfloat162_rn(x[1], 2);
  *out = __low2float(__hfma2(__shfl_xor(b, 1), __float2bfloat162_rn(x[2]), b));
}
#pragma kbench launch k<<<1, 64>>>(x, out)
)");
  const Outcome outcome = run_kbench(
      {"compile", write_subject(folder, weighting()), "--kernel", kernel, "--arch", "gfx942"},
      {{"HIPRTC_COMPILE_OPTIONS_APPEND", "-include hiprtc_runtime.h -include " + header}});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

// The script's glibc is not the machine's, whose converters of text and whose g++ it must bear.
TEST(Rocm7Script, JudgesAKernelSavedAsUtf16) {
  std::string wide = "\xFF\xFE";
  for (const char c : file_bytes(KBENCH_SOURCE_DIR "/tests/tasks/twice/kernel.hip")) {
    wide += {c, '\0'};
  }
  const ScratchFolder folder;
  const Outcome outcome = judge_on_cpu({kTwice, "--kernel", folder.write("k.hip", wide)});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

TEST(Rocm7Libraries, AreFoundUnderTheNextReleasesNames) {
  const ScratchFolder folder;
  const std::filesystem::path real = std::filesystem::path(std::getenv("ROCM_PATH")) / "lib";
  const std::filesystem::path next = folder.path() / "lib";
  create_directory(next);
  create_symlink(real / "libhiprtc.so.7", next / "libhiprtc.so.8");
  create_symlink(real / "libamdhip64.so.7", next / "libamdhip64.so.8");
  const Outcome outcome = run_program(
      {std::string(KBENCH_EXECUTABLE) + "-rocm7", "doctor", "--check", "none", "--json", "-"},
      {{"ROCM_PATH", folder.path()},
       {"KBENCH_HIPRTC_DIR", ""},
       {"XDG_CACHE_HOME", KBENCH_TEST_CACHE}});
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("libhiprtc.so.8"), HasSubstr("libamdhip64.so.8")));
}

}  // namespace
}  // namespace kbench::test
