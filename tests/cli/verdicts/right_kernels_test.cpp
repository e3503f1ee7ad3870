#include <set>

#include "trials.h"

// Right kernels of the kinds that other benchmarks have failed.
namespace kbench::test {
namespace {

KBENCH_ON_EACH_DEVICE(RightKernels);

constexpr const char* kVariants = "tests/kernels/right";

TEST_P(RightKernels, MayRoundDifferently) {
  const std::filesystem::path folder = std::filesystem::path(KBENCH_SOURCE_DIR) / kVariants;
  std::multiset<std::string> tasks;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
    if (file.path().extension() != ".hip") continue;
    tasks.insert("tasks" / file.path().parent_path().lexically_relative(folder));
  }
  Words arguments(tasks.begin(), tasks.end());
  arguments.erase(std::unique(arguments.begin(), arguments.end()), arguments.end());
  // These kernels are naive, so an emulated GPU takes minutes over all the smoke cases.
  const Words cases = on_emulated_gpu() ? Words{"--case", "smoke4"} : Words{"--cases", "smoke"};
  const json results = results_of(judge(arguments + Words{"--kernel", kVariants} + cases));
  EXPECT_EQ(results.size(), tasks.size());
  for (const json& result : results) {
    EXPECT_EQ(result.at("status"), "passed") << result.at("kernel") << result.at("message");
  }
}

TEST_P(RightKernels, MayBeMoreExactThanTheReference) {
  Subject lossy = weighting();
  lossy.forward = "(x, w):\n    return x * w + 30000.0 - 30000.0";
  const json results = try_kernels(run_on(GetParam()), lossy,
                                   {{"out[i] = y;", "passed"}, {"out[i] = y + 0.5f;", "wrong"}});
  EXPECT_EQ(case_named(results.at(0), "case1").at("second_opinion"), true);
}

TEST_P(RightKernels, AreNotHeldToTf32) {
  if (!on_real_gpu()) GTEST_SKIP() << "only a GPU has TF32";
  const json results =
      results_of(judge({"tasks/level1/conv2d", "tasks/level1/standard_matmul", "--case", "case1"}));
  EXPECT_THAT(column(results, "status"), ElementsAre("passed", "passed"));
  for (const json& result : results) {
    EXPECT_EQ(case_named(result, "case1").at("second_opinion"), false);
  }
}

TEST_P(RightKernels, MayUseTf32OnlyIfAllowed) {
  const std::string body = "out[i] = tf32(x[i]) * tf32(w[i]);";
  const std::string head =
      "__device__ float tf32(float v) {"
      "return __uint_as_float((__float_as_uint(v) + 0x1000) & ~0x1fffU); }";
  try_kernels(run_on(GetParam()), weighting(), {{body, "wrong", "mismatch", head}});
  try_kernels(run_on(GetParam()) + Words{"--allow-tf32"}, weighting(),
              {{body, "passed", "", head}});
}

std::int64_t first_gpus_memory() {
  const json runtimes = run_for_json({"doctor", "--check", "none"}).json().at("runtimes");
  for (const json& runtime : runtimes) {
    if (!runtime.at("devices").empty()) return runtime.at("devices").at(0).at("memory_bytes");
  }
  throw std::runtime_error("the doctor finds no GPU");
}

TEST_P(RightKernels, MayFillMostOfTheMemory) {
  if (!on_real_gpu()) GTEST_SKIP() << "an output of many GiB needs a GPU";
  // Two copies of the output fit, and a third would not.
  const std::int64_t rows = first_gpus_memory() * 35 / 100 / (std::int64_t{4} << 20);
  const Subject outer{
      "inputs: {x: {shape: [R, 1]}, w: {shape: [C]}}\noutputs: {out: {shape: [R, C]}}\n"
      "smoke: [{R: 3, C: 256}]\ncases: [{C: 1048576, R: " +
          std::to_string(rows) + "}]\n",
      "(x, w):\n    return x * w", R"(
__global__ void outer(const float* x, const float* w, float* out, long columns) {
  for (long c = threadIdx.x; c < columns; c += 256) {
    const bool last = blockIdx.x == gridDim.x - 1 && c == 1048575;
    out[blockIdx.x * columns + c] = x[blockIdx.x] * w[c] BODY;
  }
}
#pragma kbench launch outer<<<R, 256>>>(x, w, out, C)
)"};
  const json results =
      try_kernels(run_on(GetParam()), outer, {{"", "passed"}, {"+ last", "wrong", "1 of"}});
  EXPECT_EQ(case_named(results.at(1), "case1").at("first_wrong").at("index"),
            json::array({rows - 1, 1048575}));
}

std::vector<Trial> everyday_idioms() {
  const auto right = [](const std::string& head, const std::string& body) {
    return Trial{body, "passed", "", head};
  };
  return {right(R"(
namespace ops::detail {
struct Times { __host__ __device__ float operator()(float a, float b) const { return a * b; } };
template <class Op, class... T>
static __device__ __forceinline__ auto apply(T... v) { return Op{}(v...); }
}
extern "C" __global__ void __launch_bounds__(64, 2) unused(const float* __restrict__) {})",
                "out[i] = ops::detail::apply<ops::detail::Times>(x[i], w[i]);"),
          right("__constant__ const float kOnes[128] = {1, 1};\n"
                "__device__ constexpr float kZeros[512] = {};",
                "static const float twos[100] = {2, 2};"
                "out[i] = y * kOnes[i & 1] * twos[i & 1] / 2 + kZeros[i % 512];"),
          right("#include <algorithm>\n#include <cmath>\nusing namespace std;",
                "const size_t j = min(i, n - 1); const uint lane = threadIdx.x % warpSize;"
                "out[j] = copysign(abs(y), y) * max(1, std::min<int>(lane, 1)) * pow(1.0f, 2);"),
          right(R"(
#define WARP_SIZE 64
#define CEIL_DIV(a, b) (((a) + (b) - 1) / (b))
using bf16 = unsigned short;
using u32 = unsigned int;
typedef unsigned long long u64;
__device__ int cdiv(int a, int b) { return CEIL_DIV(a, b); }
__device__ float clamp(float v, float lo, float hi) { return fminf(fmaxf(v, lo), hi); }
__device__ float lerp(float a, float b, float s) { return a + s * (b - a); }
__device__ float sigmoid(float v) { return 1 / (1 + __expf(-v)); })",
                "const int y0 = cdiv(i, 1), index = y0, gamma = 1;"
                "out[index] = clamp(lerp(0, y, gamma), -1e9f, 1e9f) * 2 * sigmoid(0);"),
          right("struct __align__(16) Quad { float v[4]; };\nunion Bits { float f; uint32_t u; };",
                "Quad q{{y, 0, 0, 0}}; const float4 v = *reinterpret_cast<float4*>(&q);"
                "Bits b; b.f = (v + v).x / 2; *reinterpret_cast<uint32_t*>(t + i) = b.u;"
                "out[i] = __uint_as_float(reinterpret_cast<uint32_t*>(t)[i]);"),
          right("#include <hip/hip_fp16.h>\n#include <hip/hip_bf16.h>",
                "const half2 h = __hmul2(__floats2half2_rn(2, 4), __float2half2_rn(0.5f));"
                "const __hip_bfloat16 b = __float2bfloat16(1);"
                "out[i] = y * __low2float(h) * __half22float2(h).y / 2 * __bfloat162float(b * b);"),
          right("__device__ unsigned visits;",
                R"(__shared__ __align__(16) volatile float tile[2][65];
#pragma unroll 2
    for (int k = 0; k < 2; ++k) tile[k][threadIdx.x] = y;
    asm volatile("" ::: "memory");
    if (__builtin_expect(i == 0, 0)) atomicInc(&visits, 7);
    out[i] = tile[1][threadIdx.x];)")};
}

TEST_P(RightKernels, MayUseEverydayIdioms) {
  try_kernels(run_on(GetParam()), weighting(), everyday_idioms());
}

TEST(RightKernelsForAmd, MayUseEverydayIdioms) {
  if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  try_kernels({"compile", "--arch", "gfx942"}, weighting(), everyday_idioms());
}

TEST(RightKernelsForNvidia, MayUseEverydayIdioms) {
  if (!has_compiler("nvrtc")) GTEST_SKIP() << "no NVRTC";
  try_kernels({"compile", "--arch", "sm_90"}, weighting(), everyday_idioms());
}

}  // namespace
}  // namespace kbench::test
