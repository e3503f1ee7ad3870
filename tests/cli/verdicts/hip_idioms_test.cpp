#include "snippets.h"

namespace kbench::test {
namespace {

// Right kernels that hipRTC accepts. Another device runs one, or says that it lacks a feature.
struct Idiom {
  const char* name;
  const char* declarations;
  const char* body;
  const char* nvidia_lacks = nullptr;
  const char* cpu_lacks = nullptr;
};

constexpr const char* kExtVectors = "typedef float v4 __attribute__((ext_vector_type(4)));";

// clang-format off
constexpr Idiom kIdioms[] = {
    {"half2", "#include <hip/hip_fp16.h>", R"(__half one = 0; one++;
      __half2 a = __half2half2(one); a = __hadd2(a, __shfl_xor(__hmul2(a, a), 1)); r = v * __low2float(a);)"},
    {"bfloat16", "#include <hip/hip_bf16.h>", R"(__hip_bfloat162 a = __float22bfloat162_rn(make_float2(1, 1));
      r = v * __bfloat1622float2(__hadd2(a, a)).x;)"},
    {"attributes", R"(template <class T> __device__ __forceinline__ T at(const T* __restrict p) { return *p; }
      __global__ __attribute__((amdgpu_flat_work_group_size(64, 256))) void other() {})",
     "constexpr int kSteps = warpSize / warpSize * 2; r = 0;\n#pragma unroll kSteps\n for (uchar j = 0; j < 2; ++j) r += at(&v);"},
    {"shared_types", "struct Pair { float a, b; }; union Word { float f[128]; int i[128]; };",
     R"(__shared__ __align__(16) float a[128]; alignas(16) __shared__ Pair p[128]; static __shared__ Word w;
      a[t] = v; p[t] = {v, v}; w.f[t] = 0; __syncthreads(); r = a[t] + p[t].b + w.i[t];)"},
    {"tables_and_lambdas", "#include <algorithm>\n__constant__ float table[2] = {1, 2};",
     "auto scale = [&](auto j) { return v * table[std::min<int>(j, 1)]; }; float2 p = {scale(5L), n}; r = p.x;"},
    {"inline_twice", "__device__ inline __forceinline__ float same(float v) { return v; }", "r = same(r);", "repeated specifier"},
    {"float16", "", "_Float16 h = 1.5f; h += (_Float16)0.5f; r = v * (float)h;", "_Float16"},
    {"ext_vector", kExtVectors, "v4 first = {v}, all = v; r = (first + all).x + first[1];", "ext_vector_type"},
    {"swizzle", kExtVectors, "v4 a = v; r = (a.xy + a.zw).x;", "ext_vector_type", "swizzles"},
    {"vector_select", kExtVectors, "v4 a = r; r = (a > 0.f ? a : a).x;", "ext_vector_type", "this operator"},
    {"builtins", "", "r += __builtin_amdgcn_readfirstlane(__builtin_amdgcn_workitem_id_x() - t);", "__builtin_amdgcn_"},
    {"dpp", "", "r += __builtin_amdgcn_mov_dpp(0, 0xe4, 0xf, 0xf, true);", "__builtin_amdgcn_", "__builtin_amdgcn_"},
    {"register_hint", "", R"(asm volatile("" : "+v"(r));)", "AMD's inline assembly"},
    {"rare_math", "", "r *= erfcxf(0);", nullptr, "erfcxf"},
    {"rounding_mode", "", "r += __int2float_rz(0);", nullptr, "__int2float_rz"},
    {"member_specialization", "struct S { template <int> void f(); template <> void f<1>() {} };", "",
     nullptr, "explicit specializations"}};
// clang-format on

std::vector<Snippet> idioms_as_snippets(const char* Idiom::*lacks) {
  std::vector<Snippet> snippets;
  for (const Idiom& idiom : kIdioms) {
    Snippet& snippet = snippets.emplace_back(Snippet{idiom.name, idiom.declarations, idiom.body});
    if (lacks == nullptr || idiom.*lacks == nullptr) continue;
    snippet.status = "machine_error";
    snippet.message = idiom.*lacks;
  }
  return snippets;
}

TEST(HipIdioms, CompileForAmd) {
  if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hiprtc";
  expect_verdicts({"compile", "--arch", "gfx942"}, idioms_as_snippets(nullptr));
}

TEST(HipIdioms, AreNoCompileErrorForNvidia) {
  if (!has_compiler("nvrtc")) GTEST_SKIP() << "no nvrtc";
  expect_verdicts({"compile", "--arch", "sm_90"}, idioms_as_snippets(&Idiom::nvidia_lacks));
}

TEST(HipIdioms, AreNoCompileErrorOnTheCpu) {
  expect_cpu_verdicts(idioms_as_snippets(&Idiom::cpu_lacks));
}

}  // namespace
}  // namespace kbench::test
