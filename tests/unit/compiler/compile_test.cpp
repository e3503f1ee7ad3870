#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "compile_fixture.h"
#include "kbench/compiler/elf_file.h"
#include "kbench/compiler/options.h"
#include "kbench/core/files.h"

namespace kbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> spellings(const CompiledKernel& kernel) {
  std::vector<std::string> names;
  names.reserve(kernel.parameters.size());
  for (const Parameter& parameter : kernel.parameters) names.push_back(parameter.spelling);
  return names;
}

TEST_P(Compile, AcceptsThePortableSubsetWithEveryOption) {
  request_.options = compiler_options();
  const Compilation result =
      run(read_text(KBENCH_SOURCE_DIR "/tests/unit/compiler/portable_kernel.hip", 1 << 20),
          {"maths", "lanes", "narrow"});
  EXPECT_THAT(messages(result), ElementsAre());
  ASSERT_TRUE(result.code);
  EXPECT_THAT(
      spellings(result.code->kernels[2]),
      ElementsAre("__half*", "__half2*", "__hip_bfloat16*", "__hip_bfloat162*", "__hip_bfloat16*"));
}

TEST_P(Compile, ReportsSignaturesConstantsAndResources) {
  request_.defines = {{"TUNED", "7"}};
  const Compilation result = run(
      R"(#define TILE (4 * TUNED)
         #define CELL(i) (i)
         constexpr float kScale = 0.5f;
         const float kPlain = 2.5f;
         enum class Mode : short { fast = -3 };
         struct Pair { int a; float b; };
         namespace { constexpr long kHidden = 1L << 40; }
         namespace tile { constexpr int kRows = 8; static __global__ void empty() {} }
         using namespace tile;
         extern "C" __global__ void __launch_bounds__(128) c(const float4* __restrict__ x, void* y,
             Pair* p, Pair q, Mode m, bool b, size_t n, const double s, float (*rows)[8]) {
           __shared__ float staged[100];
           staged[threadIdx.x] = x[threadIdx.x].x;
           __syncthreads();
           rows[0][0] = staged[n];
         }
         template <class T, int N> __global__ void generic(const T* x, T y) {})",
      {"c", "tile::empty", "generic<__half, 2>", "generic<unsigned int, -1>"},
      {"kScale", "Mode::fast", "tile::kRows", "sizeof(Pair)"},
      {"TILE", "kPlain", "kHidden", "kRows", "B", "Pair", "CELL"});
  ASSERT_TRUE(result.code) << testing::PrintToString(messages(result));
  const auto whole = [](std::int64_t number) { return Value(number); };
  const std::map<std::string, Value> constants{
      {"kScale", 0.5},     {"Mode::fast", whole(-3)},  {"tile::kRows", whole(8)},
      {"TILE", whole(28)}, {"sizeof(Pair)", whole(8)}, {"kHidden", whole(1L << 40)},
      {"kPlain", 2.5},     {"kRows", whole(8)}};
  EXPECT_EQ(result.constants, constants);

  const std::vector<CompiledKernel>& kernels = result.code->kernels;
  EXPECT_THAT(spellings(kernels[0]),
              ElementsAre("const float4*", "void*", "struct*", "struct", "short", "bool",
                          cpp_name(DType::uint64), "double", "float8*"));
  EXPECT_EQ(kernels[0].parameters[0].type, DType::fp32);
  EXPECT_TRUE(kernels[0].parameters[1].points_to_void);
  EXPECT_EQ(kernels[0].parameters[3].kind, Parameter::Kind::other);
  EXPECT_EQ(kernels[0].parameters[4].size, 2U);
  EXPECT_THAT(spellings(kernels[1]), ElementsAre());
  EXPECT_THAT(spellings(kernels[2]), ElementsAre("const __half*", "__half"));
  EXPECT_EQ(kernels[3].parameters[1].type, DType::uint32);
  const ElfFile elf(result.code->binary);
  for (const CompiledKernel& kernel : kernels) EXPECT_NE(elf.find_symbol(kernel.symbol), nullptr);
  EXPECT_EQ(kernels[0].resources.max_threads, 128);
  EXPECT_EQ(kernels[1].resources.max_threads, 1024);
  EXPECT_EQ(kernels[0].resources.shared_bytes, 400);
  EXPECT_EQ(kernels[0].resources.registers.value_or(0) > 0, on_gpu());
}

TEST_P(Compile, ExplainsBadNamesAtTheirPragmas) {
  const Compilation result = run(
      R"(__global__ void twin(int*) {}
         __global__ void twin(float*) {}
         __device__ int number() { return 1; }
         struct Shape {};)",
      {"absent", "twin", "number"}, {"kAbsent", "Shape"});
  EXPECT_FALSE(result.code);
  EXPECT_THAT(messages(result),
              ElementsAre("my kérnel.hip:900: no kernel named 'absent' in this file",
                          HasSubstr(":901: 'twin' does not name one kernel"),
                          HasSubstr(":902: 'number' is not a kernel"),
                          HasSubstr(":903: no constant named 'kAbsent'"),
                          HasSubstr(":904: 'Shape' is not a number")));
}

TEST_P(Compile, PointsAtTheUsersLine) {
  const Compilation result =
      run("template <class T> __global__ void k(T* x) {\n"
          "  x->missing = 1;\n"
          "}\n"
          "struct Opaque {};\n"
          "__device__ void f(Opaque a) { std::max(a, a); }",
          {"k<float>"});
  EXPECT_THAT(
      messages(result, "error"),
      testing::UnorderedElementsAre(HasSubstr("kérnel.hip:2: "), HasSubstr("kérnel.hip:5: ")));
  EXPECT_THAT(result.diagnostics,
              testing::Contains(testing::Field(&Diagnostic::source_line, "  x->missing = 1;")));
}

TEST_P(Compile, SaysWhereAFileWasCutShort) {
  EXPECT_THAT(messages(run("__global__ void k(float* x) {\n  if (x) {\n    *x = 1;", {"k"})),
              ElementsAre(HasSubstr(":2: the file ends before this '{' is closed")));
}

TEST_P(Compile, RefusesOtherHeadersWithAdvice) {
  EXPECT_THAT(messages(run("\n#include <torch/extension.h> /* a\ncomment */", {})),
              ElementsAre(HasSubstr(":2: <torch/extension.h> is for host code")));
}

TEST_P(Compile, LimitsWritableGlobalsInTotal) {
  const auto with_floats = [&](int count) {
    return run(
        "__device__ float seen[20];\n__global__ void k(float* x, int i) {\n"
        "  static float memo[" +
            std::to_string(count) +
            "];\n"
            "  *x = memo[i]++ + seen[i]++;\n}",
        {"k"});
  };
  EXPECT_THAT(messages(with_floats(44)), ElementsAre());
  const Compilation refused = with_floats(45);
  EXPECT_FALSE(refused.code);
  EXPECT_THAT(messages(refused),
              ElementsAre(HasSubstr(":3: writable globals take 260 bytes, 180 of them in 'memo'")));
}

INSTANTIATE_TEST_SUITE_P(On, Compile, testing::Values("gfx942", "sm_90", "cpu"),
                         [](const auto& test) { return test.param; });

class CompileForGpu : public Compile {};

TEST_P(CompileForGpu, RefusesWhatTheGpuCannotRun) {
  EXPECT_THAT(messages(run("__device__ void helper(int* x) { *x = 1; }", {"helper"})),
              ElementsAre(HasSubstr(":900: 'helper' is not a kernel")));
  EXPECT_THAT(messages(run("__global__ void k(int* x) { __shared__ int big[1 << 16];"
                           "big[*x] = x[2]; __syncthreads(); *x = big[x[1]]; }",
                           {"k"}),
                       "error"),
              ElementsAre(testing::ContainsRegex("local memory|shared data")));
  EXPECT_THAT(
      messages(run("__device__ int lost(); __global__ void k(int* x) { *x = lost(); }", {"k"}),
               "error"),
      ElementsAre(HasSubstr("lost")));
}

TEST_P(CompileForGpu, ListsTheArchsThatItKnows) {
  for (const std::string& arch : {GetParam() + "0", std::string("gfx1100:xnack+")}) {
    request_.target.arch = arch;
    EXPECT_THAT([&] { run("", {}); }, testing::ThrowsMessage<MachineError>(HasSubstr(GetParam())));
  }
}

INSTANTIATE_TEST_SUITE_P(On, CompileForGpu, testing::Values("gfx942", "sm_90"),
                         [](const auto& test) { return test.param; });

class CompileForAmd : public Compile {};

TEST_P(CompileForAmd, AgreesWithTheTargetOnTheWaveSize) {
  const Compilation result =
      run("#ifdef __GFX9__\nstatic_assert(KBENCH_WAVE_SIZE == 64);\n"
          "#else\nstatic_assert(KBENCH_WAVE_SIZE == 32);\n#endif\n"
          "__global__ void k(float* x) { *x = __shfl_xor_sync(~0ull, *x, 1); }",
          {"k"});
  EXPECT_THAT(messages(result), ElementsAre());
}

INSTANTIATE_TEST_SUITE_P(On, CompileForAmd, testing::Values("gfx90a:sramecc+:xnack-", "gfx1100"),
                         [](const auto& test) { return std::string(base_arch(test.param)); });

}  // namespace
}  // namespace kbench
