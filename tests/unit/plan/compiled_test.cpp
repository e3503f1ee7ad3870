#include "fixture.h"

namespace kbench::test {
namespace {

class Compiled : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    target_ = GetParam() == std::string("cpu") ? cpu_target(64) : target_for_arch(GetParam());
    const CompilerInfo compiler = describe_compiler(target_.platform);
    if (!compiler.available) GTEST_SKIP() << compiler.advice;
  }
  [[nodiscard]] Program build(const std::string& pragmas, const std::string& source) const {
    return build_program(file_with(pragmas, "#include \"hip/hip_runtime.h\"\n" + source),
                         two_cases(), target_, {});
  }
  Target target_;
};

TEST_P(Compiled, TakesEveryKindOfTemplateArgument) {
  const Program program = build(
      "launch k<dtype(x), Tile<D, kRows>, B == 4, -B, tile::kRows * 2><<<1, kRows>>>"
      "(x, (Pair*)out + 1, index, INT_MAX)\n"
      "launch k<float, Tile<100, 8>, true, -4, 16><<<1, 1>>>(x, nullptr, index, sizeof(Pair))",
      R"(#include <climits>
         namespace tile { constexpr int kRows = 8; }
         using tile::kRows;
         constexpr int D = 100;
         struct Pair { float a, b, c; };
         template <int M, int N> struct Tile {};
         template <class T, class Shape, bool Small, long Shift, unsigned Rows>
         __global__ void k(const T*, Pair*, const unsigned long*, int) {})");
  ASSERT_EQ(verdict(program), "ready");
  const auto& launch = std::get<LaunchStep>(program.plans[0].call.steps[0]);
  EXPECT_EQ(launch.block[0], 8);
  EXPECT_EQ(launch.arguments.at(1).pointers.at(0).place.offset, 12);
  EXPECT_EQ(field_of<int>(launch.arguments.at(3)), 0x7fffffff);
  EXPECT_NE(std::get<LaunchStep>(program.plans[1].call.steps[0]).kernel, launch.kernel);
}

constexpr const char* kTakesStructs = R"(
  #define Whole 1
  namespace { struct Inner { short tag; double scale; }; }
  template <class T> struct Params {
    bool flag; const T* in; alignas(32) int sizes[2]; Inner inner; float2 pair; __half h; T* out[2];
  };
  struct Made { int a; float b; __device__ Made(int n) : a(n), b(n) {} };
  struct Preset { int a = 3; };
  struct Tag {};
  constexpr int kTwo = 2;
  template <class T, int N> __global__ void k(Params<T>, int3, dim3, Tag, __half2) {}
  __global__ void inner(Inner) {}
  __global__ void made(Made) {}
  __global__ void preset(Preset) {}
  __global__ void plain(float*) {})";

TEST_P(Compiled, LaysOutStructsAndVectors) {
  const Program program = build(
      "launch k<dtype(x), kTwo * 2><<<1, 1>>>(Params<float>{true, x + 1, {B, D,}, Inner{-2, 0.5}, "
      "make_float2(1, 2), 1.0, {nullptr, out}}, int3{1, 2, kTwo + 1}, dim3(B), {}, {1, -2})",
      kTakesStructs);
  ASSERT_EQ(verdict(program), "ready");
  const auto& arguments = std::get<LaunchStep>(program.plans[0].call.steps[0]).arguments;
  const Blob& params = arguments.at(0);
  EXPECT_EQ(params.bytes.size(), 96);
  EXPECT_TRUE(field_of<bool>(params));
  EXPECT_THAT((field_of<std::array<int, 2>>(params, 32)), testing::ElementsAre(4, 100));
  EXPECT_EQ(field_of<short>(params, 40), -2);
  EXPECT_EQ(field_of<double>(params, 48), 0.5);
  EXPECT_EQ(field_of<float>(params, 60), 2);
  EXPECT_EQ(field_of<short>(params, 64), 0x3c00);
  EXPECT_EQ(params.pointers, (std::vector<Blob::Pointer>{{8, {0, 4}}, {80, {2, 0}}}));
  using Three = std::array<int, 3>;
  EXPECT_EQ(field_of<Three>(arguments.at(1)), (Three{1, 2, 3}));
  EXPECT_EQ(field_of<Three>(arguments.at(2)), (Three{4, 1, 1}));
  EXPECT_EQ(arguments.at(3).bytes.size(), 1);
  EXPECT_EQ(field_of<unsigned>(arguments.at(4)), 0xc0003c00);
}

TEST_P(Compiled, RefusesBracesThatDoNotFit) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"inner<<<1, 1>>>({1})", "compile_error k.hip:1: argument 1 ({1}) does not fit"},
      {"inner<<<1, 1>>>({x, 1})",
       "compile_error k.hip:1: argument 1 ({x, 1}) has a field (x) that is a pointer"},
      {"inner<<<1, 1>>>({B << 16, 1})", "launch_error k.hip:1: the argument 'B << 16' is 262144"},
      {"inner<<<1, 1>>>({1, nameless})", "compile_error k.hip:1: unknown name 'nameless'"},
      {"made<<<1, 1>>>({1, 2})\nlaunch plain<<<1, 1>>>({1, 2})",
       "compile_error k.hip:1: argument 1 ({1, 2}) does not fit"},
      {"preset<<<1, 1>>>({})", "compile_error k.hip:1: argument 1 ({}) does not fit"},
  };
  for (const auto& [launch, start] : rows) {
    EXPECT_THAT(verdict(build("launch " + launch, kTakesStructs)), testing::StartsWith(start));
  }
}

TEST_P(Compiled, FaultsPointAtTheUsersLine) {
  const std::vector<std::tuple<std::string, std::string, std::string>> rows{
      {"launch k<<<B, 1>>>(x, 1)", "#define B 4", "k.hip:1: 'B' is ambiguous"},
      {"launch k<<<1, 1>>>(x, outs)", "", "k.hip:1.*did you mean 'out'"},
      {"launch k<<<1, 1>>>(x, 1)", "#if A\n#include \"a.h\"\n#else\n#include \"b.h\"\n#endif",
       "k.hip:6.*cannot find 'b.h'"},
  };
  for (const auto& [pragmas, source, pattern] : rows) {
    EXPECT_THAT(verdict(build(pragmas, source + "\n__global__ void k(float*, int outs) {}")),
                testing::ContainsRegex("^compile_error " + pattern));
  }
}

TEST_P(Compiled, AFalseRequireInstantiatesNothing) {
  EXPECT_THAT(verdict(build("require B > 8\nlaunch k<B><<<1, 1>>>()",
                            "template <int N> __global__ void k() { static_assert(N > 8); }")),
              testing::StartsWith("skipped"));
}

INSTANTIATE_TEST_SUITE_P(Targets, Compiled, testing::Values("cpu", "gfx942", "sm_90"),
                         [](const auto& row) { return std::string(row.param); });

}  // namespace
}  // namespace kbench::test
