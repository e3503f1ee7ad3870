#include <gmock/gmock.h>

#include "compile_fixture.h"
#include "kbench/core/files.h"

namespace kbench {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class RightCode : public Compile {};

TEST_P(RightCode, MayDefineWhatKbenchSupplies) {
  const Compilation result =
      run(read_text(KBENCH_SOURCE_DIR "/tests/unit/compiler/own_names.hip", 1 << 20), {"erf"},
          {"warpSize"});
  EXPECT_THAT(messages(result, "error"), ElementsAre());
  ASSERT_TRUE(result.code);
  EXPECT_EQ(result.code->kernels[0].resources.name, "erf");
  EXPECT_EQ(result.constants.at("warpSize"), Value(std::int64_t{7}));
}

TEST_P(RightCode, BesideAFaultLeavesOnlyTheFaultToShow) {
  const std::string line = "__global__ void k(int* x) { *x = __activemask(x); }";
  const Compilation result = run(
      "__device__ unsigned __activemask() { return 1; }\n"
      "#if 0\n__device__ void __syncwarp() {}\n#endif\n__device__ void f() { __syncwarp(); }\n" +
          line,
      {"k"});
  ASSERT_THAT(messages(result, "error"), ElementsAre(HasSubstr(":6: ")));
  EXPECT_EQ(result.diagnostics[0].source_line, line);
  EXPECT_THAT(result.diagnostics[0].message, testing::Not(HasSubstr("__activemask_")));
}

TEST_P(RightCode, MayHaveHostOverloadsAndDiscardedAssertions) {
  const std::string source = R"(
      __host__ inline int side(float) { return 0; }
      __device__ inline char side(float) { return 0; }
      inline int twin() { return 0; }
      __device__ inline char twin() { return 0; }
      template <class T> struct Only { static_assert(0 && "floats only"); };
      template <> struct Only<float> {};
      template <class T> __global__ void k(T* x) {
        if constexpr (sizeof(T) == 4) *x = sizeof(Only<T>);
        else static_assert(false, "four bytes");
        static_assert(sizeof(side(1)) + sizeof(twin()) == 2);
      })";
  EXPECT_THAT(messages(run(source, {"k<float>"}), "error"), ElementsAre());
  EXPECT_THAT(messages(run(source, {"k<double>"}), "error"),
              ElementsAre(AllOf(HasSubstr(":10: "), HasSubstr("four bytes"))));
}

TEST_P(RightCode, MayHaveLargeTablesThatItOnlyReads) {
  const std::string tables = R"(
      __constant__ int first[256] = {1, 2};
      __device__ float second[16][16]{{1}}, third[100] = {3};
      __device__ int counter = 1;
      __global__ void k(float* x, int i) {
        static short fourth[200] = {4};
        *x = first[i] + second[i][1] + third[i] + fourth[i] + counter++;)";
  EXPECT_THAT(messages(run(tables + "}", {"k"}), "error"), ElementsAre());
  for (const char* write : {"third[i] = *x; }", "*(float*)&third[i] = *x; }"}) {
    EXPECT_THAT(messages(run(tables + write, {"k"}), "error"),
                ElementsAre(HasSubstr("writable globals take")));
  }
}

TEST_P(RightCode, MayHaveLargeTemporaries) {
  const std::string source = R"(
      template <class T> struct Wide { const T* data; float values[80]; };
      template <class T> __device__ T pick(const Wide<T>& a, const Wide<T>& b, int i) {
        return a.values[i] + b.values[i];
      }
      template <class T> __global__ void k(T* x, int i) { *x = pick(Wide<T>{x}, {}, i); })";
  EXPECT_THAT(messages(run(source, {"k<float>"}), "error"), ElementsAre());
}

TEST_P(RightCode, IsNotBlamedForAMissingHeader) {
  const auto with = [&](const std::string& header, const std::string& code) {
    return run("#include <" + header + ">\n__global__ void k(int* x) { " + code + "; }", {"k"});
  };
  EXPECT_TRUE(with("iostream", "*x = 1").code);
  const auto gcd = [&] { return with("numeric", "*x = std::gcd(*x, 6)"); };
  const auto pi = [&] { return with("numbers", "*x = std::numbers::pi * *x"); };
  if (request_.target.platform == Platform::amd) {
    EXPECT_TRUE(gcd().code);
    EXPECT_TRUE(pi().code);
  } else {
    EXPECT_THAT(gcd, ThrowsMessage<MissingFeature>(HasSubstr("the header <numeric> is missing")));
    EXPECT_THAT(pi, ThrowsMessage<MissingFeature>(HasSubstr("<numbers>")));
  }
  EXPECT_THAT([&] { with("rocwmma/newer.hpp", "rocwmma::synchronize_workgroup()"); },
              ThrowsMessage<MachineError>(HasSubstr("<rocwmma/newer.hpp>")));
  EXPECT_FALSE(with("numeric", "*x = std::gdc(*x, 6)").code);
  EXPECT_FALSE(with("vector", "std::vector<int> v(*x)").code);
  EXPECT_THAT(messages(with("my/own.h", "")), ElementsAre(HasSubstr(":1: the header <my/own.h>")));
}

INSTANTIATE_TEST_SUITE_P(On, RightCode, testing::Values("gfx942", "sm_90", "cpu"),
                         [](const auto& test) { return test.param; });

class StandardParts : public Compile {};

TEST_P(StandardParts, ComputeWhatTheRealOnesDo) {
  const Compilation result = run(R"(
      #include <array>
      #include <bit>
      #include <concepts>
      #include <utility>
      static_assert(std::countl_zero(1u) == 31 && std::countl_zero(uint8_t(0)) == 8);
      static_assert(std::countr_zero(0ull) == 64 && std::countr_zero(uint16_t(24)) == 3);
      static_assert(std::countl_one(uint8_t(0xe1)) == 3 && std::countr_one(7u) == 3);
      static_assert(std::popcount(~0ull) == 64 && std::bit_width(5u) == 3);
      static_assert(std::bit_ceil(5u) == 8 && std::bit_floor(5u) == 4 && std::has_single_bit(4u));
      static_assert(std::rotl(uint8_t(0x81), 1) == 3 && std::rotr(1u, 1) == 1u << 31);
      static_assert(std::floating_point<float> && !std::signed_integral<unsigned>);
      static_assert(std::convertible_to<int, float> && !std::convertible_to<int, int*>);
      static_assert(std::array{1, 2, 3}.back() + std::make_pair(1, 2.f).second == 5);)",
                                 {});
  EXPECT_THAT(messages(result, "error"), ElementsAre());
}

INSTANTIATE_TEST_SUITE_P(On, StandardParts, testing::Values("sm_90", "cpu"),
                         [](const auto& test) { return test.param; });

// The parameter is the GPU whose compiler must be there.
class SecondOpinion : public Compile {};

TEST_P(SecondOpinion, DecidesWhoseFaultARefusalByTheHostsCompilerIs) {
  request_.target = cpu_target(64);
  const std::string clangs = "__global__ void k(int* x) { _BitInt(7) small = *x; *x = small; }\n";
  EXPECT_THAT([&] { run(clangs, {"k"}); },
              ThrowsMessage<MissingFeature>(AllOf(HasSubstr("hipRTC"), HasSubstr("g++"))));
  EXPECT_THAT(messages(run(clangs + "__device__ int f() { return forgotten; }", {"k"}), "error"),
              ElementsAre(AllOf(HasSubstr(":2: "), HasSubstr("forgotten"))));
  EXPECT_THAT(messages(run("#ifndef __gfx942__\nint a = forgotten;\n#endif", {}), "error"),
              ElementsAre(HasSubstr("forgotten")));
}

INSTANTIATE_TEST_SUITE_P(On, SecondOpinion, testing::Values("gfx942"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace kbench
