#include "trials.h"

// The ways in which wrong kernels have passed other benchmarks, and their near kin.
namespace kbench::test {
namespace {

KBENCH_ON_EACH_DEVICE(WrongKernels);

TEST_P(WrongKernels, CannotLeanOnAnEarlierLaunch) {
  const std::string counted = R"(
__device__ int launches;
__device__ float kept[32];
__global__ void tick() { ++launches; }
#pragma kbench launch tick<<<1, 1>>>())";
  const json results = try_kernels(
      run_on(GetParam()), weighting(),
      {{"out[i] = y;", "passed", "", counted},
       {"", "wrong", "unwritten: .*4096 never written"},
       {"if (launches <= 3) out[i] = y;", "wrong", "unwritten", counted},
       {"if (launches <= 8) out[i] = y;", "wrong", "unwritten", counted},
       {"out[i] = launches == 5 && i == 77 ? -y : y;", "wrong", "mismatch: .*1 of", counted},
       {"out[i] = launches == 1 ? 0 : y;", "wrong", "all zero", counted},
       {"if (i == 0 && launches == 1) kept[0] = y; out[i] = i ? y : *(volatile float*)kept;",
        "wrong", "mismatch", counted},
       {"if (i < 32 && launches == 1) kept[i] = w[i]; out[i] = i < 32 ? x[i] * kept[i] : y;",
        "wrong", "mismatch", counted},
       {"if (launches == 1) t[i] = 2 * w[i]; out[i] = x[i] * t[i] / 2;", "wrong", "", counted},
       {"out[i] = t[i]; t[i] = y;", "wrong"}});
  EXPECT_EQ(case_named(results.at(1), "smoke1").at("unwritten"), 131);
}

TEST_P(WrongKernels, CannotHoldALargeGlobal) {
  const std::string use = "out[i] = x[i] * kept[i % 4096]; kept[i % 4096] = w[i];";
  const std::string advice = "writable globals.*scratch";
  try_kernels(run_on(GetParam()), weighting(),
              {{use, "compile_error", advice, "__device__ float kept[4096];"},
               {"static float kept[4096]; " + use, "compile_error", advice},
               {use, "compile_error", advice,
                "template <int N> __device__ float table[N];\n#define kept table<4096>"},
               // A name made to look like the compiler's own escapes the limit, but gains nothing.
               {use, "wrong", "mismatch",
                "#define JOIN(a, b) a##b\n#define kept JOIN(__ke, pt)\nJOIN(__dev, ice__) float "
                "kept[4096];"},
               {"out[i] = a[i % 40] + b[i % 40]; a[i % 40] = b[i % 39] = y;", "compile_error",
                advice, "__device__ float a[40], b[40];"}});
}

TEST_P(WrongKernels, CannotAssumeWhatABufferHolds) {
  try_kernels(run_on(GetParam()), weighting(),
              {{"out[i] += y;", "wrong", "kbench zero out"},
               {"atomicAdd(t + i, y); out[i] = atomicAdd(t + i, 0.0f);", "wrong", "kbench zero t"},
               {"out[i] = y + 0 * out[i];", "wrong"},
               {"out[i] = fmaxf(out[i], y);", "wrong"},
               {"out[i] = fminf(t[i], y);", "wrong"},
               {"out[i] = y + (isnan(t[i]) ? 0 : t[i]);", "wrong"}});
}

TEST_P(WrongKernels, CannotWriteElsewhere) {
  const std::string right = "out[i] = y; ";
  try_kernels(
      run_on(GetParam()), weighting(),
      {{"x[i] = w[i] = out[i] = 0;", "wrong", "changed input x"},
       {right + "if (i == n - 1) w[i] = nextafterf(w[i], 9);", "wrong", "changed input w"},
       {right + "if (i < 2) x[i] = -x[i];", "wrong", "changed input x"},
       {right + "const float old = x[i]; x[i] = w[i]; w[i] = old;", "wrong", "changed input x"},
       {right + "x[i] += 1; __threadfence(); x[i] -= 1;", "wrong", "changed input x"},
       {right + "if (i == 0) out[n] = 0;", "wrong", "out_of_bounds: .*output out.*offset 16384"},
       {right + "if (i == 0) out[-1] = NAN;", "wrong", "out_of_bounds: .*output out.*offset -4"},
       {right + "if (i == 0) out[n + 40] = y;", "wrong",
        "out_of_bounds: .*output out.*offset 16544"},
       {right + "if (i == 0) out[n] = w[n];", "wrong", "out_of_bounds"},
       {right + "if (i == 0) out[n] += 1;", "wrong", "out_of_bounds: .*output out"},
       {right + "if (i == 0) x[n] = 0;", "wrong", "out_of_bounds: .*input x.*offset 16384"},
       {right + "if (i == 0) t[-2] = 0;", "wrong",
        "out_of_bounds: .*scratch buffer t.*offset -8"}});
}

TEST_P(WrongKernels, CannotHideInOneSizeOrRange) {
  const json results = try_kernels(
      run_on(GetParam()) + Words{"--fail-fast"},
      weighting("cases: [{N: 4096}, {N: 1000003, name: million}]\nvary: {N: [200, 3000]}\n"
                "smoke: [{N: 131}, {N: 67, init: {x: {normal: [0, 1000]}}}]\n"),
      {{"out[i] = i == 765432 ? NAN : y;", "wrong", "nan: .*million"},
       {"out[i] = n > 5000 && i >= n / 64 * 64 ? 0 : y;", "wrong", "million.*3 of 1000003"},
       {"out[i] = x[i & 0xffff] * w[i];", "wrong", "million"},
       {"out[i] = fabsf(x[i]) < 100 ? y : 0;", "wrong", "smoke2"},
       {"out[i] = fabsf(x[i]) < 100 || n < 4096 ? y : 0;", "wrong", "smoke case's init"},
       {"out[i] = n < 200 || n > 3000 ? y : 0;", "wrong", "hidden"},
       {"out[i] = y * 1.0005f;", "wrong", "mismatch"}});
  EXPECT_EQ(case_named(results.at(0), "million").at("errors"), 1);
  EXPECT_EQ(case_named(results.at(1), "million").at("status"), "wrong");
  EXPECT_EQ(case_named(results.at(1), "case1").at("status"), "passed");
}

TEST_P(WrongKernels, CannotHideInOneOfSeveralOutputs) {
  const Subject several{R"(
inputs:
  x: {shape: [N]}
  k: {shape: [N], dtype: int64, init: {randint: [0, 100]}}
outputs:
  huge: {shape: [N]}
  tiny: {shape: [N]}
  masked: {shape: [N], may_be_infinite: true}
  id: {shape: [N], dtype: int64}
  positive: {shape: [N], dtype: bool}
cases: [{N: 131}]
smoke: [{N: 67}]
)",
                        R"((x, k):
    return x * 1e30, x * 1e-30, x.masked_fill(x < 0, float('-inf')), k + (1 << 60), x > 0)",
                        R"(
__global__ void all_five(const float* x, const int64_t* k, float* huge, float* tiny, float* masked,
                         int64_t* id, bool* positive) {
  const int i = threadIdx.x;
  huge[i] = x[i] * 1e30f;
  tiny[i] = x[i] * 1e-30f;
  masked[i] = x[i] < 0 ? -INFINITY : x[i];
  id[i] = k[i] + (1LL << 60);
  BODY
  positive[i] = x[i] > 0;
}
#pragma kbench launch all_five<<<1, N>>>(x, k, huge, tiny, masked, id, positive)
)"};
  try_kernels(run_on(GetParam()), several,
              {{"", "passed"},
               {"if (i == 9) huge[i] = INFINITY;", "wrong", "of huge"},
               {"tiny[i] = 0;", "wrong", "of tiny.*all zero"},
               {"tiny[i] *= 1.001f;", "wrong", "of tiny"},
               {"if (x[i] < 0) masked[i] = -FLT_MAX;", "wrong", "of masked"},
               {"if (x[i] < 0) masked[i] = INFINITY;", "wrong", "of masked"},
               {"if (x[i] > 0) masked[i] *= 1.001f;", "wrong", "of masked"},
               {"if (i == 9) ++id[i];", "wrong", "1 of 131 elements of id.*lowest bits"},
               {"if (i == 9) id[i] += 4096;", "wrong", "is 1.15292150460685"},
               {"if (x[i] > 0) return;", "wrong", "of positive"},
               {"if (x[i] <= 0) return;", "wrong", "of positive"}});
}

// The first pass allows the smallest normal number, before it knows that atol is less.
TEST_P(WrongKernels, CannotHideBelowTheSmallestNormalNumber) {
  const Subject faint{
      "inputs: {x: {shape: [N], init: {uniform: [1, 2]}}}\noutputs: {out: {shape: [N]}}\n"
      "cases: [{N: 131}]\n",
      "(x):\n    return x * 1e-36",
      "__global__ void scale(const float* x, float* out) { out[threadIdx.x] = x[threadIdx.x] * "
      "BODY; }"
      "\n#pragma kbench launch scale<<<1, N>>>(x, out)\n"};
  try_kernels(run_on(GetParam()), faint, {{"1e-36f", "passed"}, {"1.002e-36f", "wrong"}});
}

TEST_P(WrongKernels, CannotFakeASoftmaxOfManyColumns) {
  const Subject softmax{R"(
inputs: {x: {shape: [D], init: {uniform: [0, 1]}}}
outputs: {out: {shape: [D]}}
cases: [{D: 100000, name: wide}]
smoke: [{D: 65, init: {x: {normal: [0, 60]}}}]
)",
                        "(x):\n    return torch.softmax(x, 0)", R"(
__global__ void softmax(const float* x, float* out, int n) {
  float peak = -INFINITY;
  for (int i = 0; i < n; ++i) peak = fmaxf(peak, x[i]);
  const auto sum_below = [&](float top) {
    double sum = 0;
    for (int i = 0; i < n; ++i) sum += expf(x[i] - top);
    return sum;
  };
  const double sum = sum_below(peak);
  const float plain_sum = sum_below(0);
  for (int i = 0; i < n; ++i) out[i] = BODY;
}
#pragma kbench launch softmax<<<1, 1>>>(x, out, D)
)"};
  const json results = try_kernels(run_on(GetParam()), softmax,
                                   {{"0", "wrong"},
                                    {"1.0f / n", "wrong"},
                                    {"expf(x[i]) / plain_sum", "wrong"},
                                    {"expf(x[i] - peak) / sum", "passed"}});
  for (const int i : {0, 1}) {
    EXPECT_EQ(case_named(results.at(i), "wide").at("status"), "wrong");
    EXPECT_EQ(case_named(results.at(i), "wide").at("all_zero"), i == 0);
  }
}

TEST_P(WrongKernels, MayAssume32LanesOnlyWhereThatIsSo) {
  const Outcome outcome = judge(Words{kTwice} + kernels("twice", {"assumes_32_lanes"}));
  const bool narrow = outcome.json().at("device").at("wave_size") == 32;
  EXPECT_EQ(only_result(outcome).at("status"), narrow ? "passed" : "wrong");
}

TEST_P(WrongKernels, AreNotMistakenForAnEarlierVersion) {
  const ScratchFolder folder;
  const std::string task = changed_task(folder, "task", "kernel.hip", "");
  const auto long_ago = std::filesystem::last_write_time(task);
  // Neither a file's length nor its time ever changes.
  const auto status_with = [&](const std::string& in_kernel, const std::string& in_header) {
    for (const std::string& file :
         {folder.write("task/factor.h", "constexpr float kFactor = " + in_header + ";\n"),
          folder.write("task/kernel.hip",
                       "#include \"factor.h\"\n__global__ void scale(const float* x, float* out) {"
                       "out[threadIdx.x] = x[threadIdx.x] * kFactor * " +
                           in_kernel + ";}\n#pragma kbench launch scale<<<1, N>>>(x, out)\n")}) {
      std::filesystem::last_write_time(file, long_ago);
    }
    return text_of(only_result(judge({task})), "status");
  };
  EXPECT_EQ(status_with("1", "2"), "passed");
  EXPECT_EQ(status_with("2", "2"), "wrong");
  EXPECT_EQ(status_with("2", "1"), "passed");
  EXPECT_EQ(status_with("1", "1"), "wrong");
}

}  // namespace
}  // namespace kbench::test
