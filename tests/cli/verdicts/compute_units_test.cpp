#include "trials.h"

// Small cases reach the kernels that are meant for large ones, or else a pass says so.
namespace kbench::test {
namespace {

const Words kOnSmallCases{"run", "--device", "cpu", "--seed", "1"};

// out = x * w, by a kernel that is wrong for 0 tiles. A trial is what launches it.
Subject tiling(const std::string& launcher) {
  Subject subject = weighting("cases: [{N: 65536}]\nsmoke: [{N: 65}, {N: 67}, {N: 69}, {N: 71}]\n");
  subject.frame = R"(
template <int Tiles> __global__ void weigh(const float* x, const float* w, float* out, long n) {
  for (long i = blockIdx.x * 64 + threadIdx.x; i < n; i += gridDim.x * 64) {
    out[i] = Tiles > 0 ? x[i] * w[i] : 0;
  }
}
)" + launcher;
  return subject;
}

std::vector<int> compute_units_of(const json& result, const std::string& kind) {
  std::vector<int> units;
  for (const json& one : result.at("cases")) {
    if (one.at("kind") == kind) units.push_back(one.at("compute_units"));
  }
  return units;
}

// The trials are the same for pragmas and for host code.
void expect_kernels_reached(const Words& command, const Subject& subject) {
  const json results = try_kernels(command, subject,
                                   {{"2", "passed"},
                                    {"(UNITS == 1 ? 0 : 2)", "wrong", "case smoke2"},
                                    {"(N > 999 ? 0 : 2)", "passed"}});
  EXPECT_THAT(compute_units_of(results.at(0), "smoke"), ElementsAre(4, 1, 3, 2));
  EXPECT_EQ(results.at(0).at("warnings"), json::array());
  EXPECT_THAT(column(results.at(1).at("cases"), "status"),
              ElementsAre("passed", "wrong", "passed", "passed"));
  EXPECT_THAT(results.at(2).at("warnings").get<Words>(),
              ElementsAre(AllOf(HasSubstr("never executed"), HasSubstr("weigh<0>"),
                                Not(HasSubstr("weigh<2>")), HasSubstr("--cases all"))));
}

Subject tiling_pragmas() {
  return tiling(
      "#pragma kbench let UNITS = compute_units\n#pragma kbench let tiles = BODY\n"
      "#pragma kbench launch weigh<tiles><<<UNITS, 64>>>(x, w, out, N)\n");
}

TEST(ComputeUnits, VaryForPragmas) { expect_kernels_reached(kOnSmallCases, tiling_pragmas()); }

TEST(ComputeUnits, VaryWhereCodeIsInterpreted) {
  if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  expect_kernels_reached(kOnSmallCases + Words{"--arch", "gfx942"}, tiling_pragmas());
}

TEST(ComputeUnits, VaryForHostCode) {
  expect_kernels_reached(kOnSmallCases, tiling(R"(
extern "C" void solve(const float* x, const float* w, float* out, long N) {
  int UNITS = 0;
  hipDeviceGetAttribute(&UNITS, hipDeviceAttributeMultiprocessorCount, 0);
  if (BODY == 0) weigh<0><<<UNITS, 64>>>(x, w, out, N);
  else if (N > 0) weigh<2><<<UNITS, 64>>>(x, w, out, N);
  else weigh<7><<<UNITS, 64>>>(x, w, out, N);
})"));
}

TEST(ComputeUnits, AreTheSameWhenAHiddenCaseIsRepeated) {
  Subject subject = tiling_pragmas();
  subject.config = weighting("cases: [{N: 512}]\nsmoke: [{N: 65}]\nvary: {N: [1, 99]}\n").config;
  const Trial trial{"(UNITS == 1 ? 0 : 2)", "wrong", "case hidden"};
  const json whole = try_kernels(kOnSmallCases, subject, {trial}).at(0);
  EXPECT_THAT(compute_units_of(whole, "hidden"), testing::UnorderedElementsAre(1, 2, 3, 4));
  const std::string name = text_of(whole, "message").substr(5, 7);
  const json alone = try_kernels(kOnSmallCases + Words{"--case", name}, subject, {trial}).at(0);
  EXPECT_THAT(compute_units_of(alone, "hidden"), ElementsAre(1));
}

TEST(ComputeUnits, AreNeverTooFewForALaunch) {
  const json results = try_kernels(
      kOnSmallCases, tiling("#pragma kbench launch weigh<2><<<BODY, 64>>>(x, w, out, N)"),
      {{"compute_units / 2", "passed"},
       {"1", "passed", "", "#pragma kbench require compute_units % 2 == 0"},
       {"compute_units - 4", "launch_error", "grid.x is 0"}});
  EXPECT_THAT(compute_units_of(results.at(0), "smoke"), ElementsAre(4, 4, 3, 2));
  EXPECT_THAT(compute_units_of(results.at(1), "smoke"), ElementsAre(4, 4, 4, 2));
}

TEST(ComputeUnits, AreNeverTooFewToCompile) {
  const json results = try_kernels(kOnSmallCases, tiling_pragmas(),
                                   {{"UNITS == 1 ? 1LL << 40 : 2", "passed"},
                                    {"UNITS == 1 || N > 999 ? 1LL << 40 : 2", "compile_error"}});
  EXPECT_THAT(compute_units_of(results.at(0), "smoke"), Each(4));
}

TEST(UnexecutedKernels, AreNamedUnlessSingleCasesWereAskedFor) {
  const Subject subject = tiling(
      "__global__ void spare() {}\n#pragma kbench launch weigh<2><<<1, 64>>>(x, w, out, N)\n"
      "#pragma kbench launch spare<<<1, 1>>>() if BODY\n");
  const auto warnings = [&](const Words& flags, const std::string& condition) {
    return try_kernels(kOnSmallCases + flags, subject, {{condition, "passed"}})
        .at(0)
        .at("warnings");
  };
  EXPECT_THAT(warnings({}, "N == 7").dump(), AllOf(HasSubstr("spare"), Not(HasSubstr("--cases"))));
  EXPECT_EQ(warnings({"--case", "smoke1"}, "N == 7"), json::array());
  EXPECT_EQ(warnings({"--cases", "all"}, "N > 999"), json::array());
}

}  // namespace
}  // namespace kbench::test
