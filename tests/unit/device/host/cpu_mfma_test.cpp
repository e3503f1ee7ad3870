#include <fmt/format.h>

#include "cpu_fixture.h"
#include "kbench/core/files.h"

namespace kbench {
namespace {

struct MfmaShape {
  const char* kernel;
  int size;  // M and N.
  int depth;
};
constexpr MfmaShape kMfmaShapes[] = {
    {"mfma_16x16x16f16", 16, 16}, {"mfma_16x16x16bf16_1k", 16, 16}, {"mfma_16x16x4f32", 16, 4},
    {"mfma_32x32x8f16", 32, 8},   {"mfma_32x32x8bf16_1k", 32, 8},   {"mfma_32x32x2f32", 32, 2}};

std::string mfma_source() {
  return read_text(KBENCH_SOURCE_DIR "/tests/unit/device/host/cpu_mfma_kernels.hip", 1 << 20);
}

std::vector<std::string> mfma_kernels() {
  std::vector<std::string> names{"every_half", "reconverges", "whole", "one_lane_left",
                                 "two_branches"};
  for (const MfmaShape& shape : kMfmaShapes) names.emplace_back(shape.kernel);
  return names;
}

Compilation compile_mfma(const std::string& source, const Target& target,
                         const std::vector<std::string>& kernels = {"k"}) {
  CompileRequest request;
  request.source = "#line 1 \"k.hip\"\n" + source;
  request.target = target;
  for (const std::string& name : kernels) request.kernels.push_back({name, {"k.hip", 1}});
  return compile(request);
}

// The call is on line 3.
std::string kernel_calling_mfma(const std::string& modifiers) {
  return "using Sums = float __attribute__((ext_vector_type(4)));\n"
         "__global__ void k(Sums* y, int n) {\n"
         "  *y = __builtin_amdgcn_mfma_f32_16x16x4f32(1, 2, *y, " +
         modifiers + ");\n}";
}

// As `element` in the kernels' file.
int operand_element(int operand, int thread, int e) {
  const unsigned serial = (thread * 16 + e) * 3 + operand + 1;
  return static_cast<int>(serial * 2654435761U >> 26) - 32;
}

// Goes from a matrix's element to its lane and register, as AMD's calculator does.
std::vector<int> expected_registers(const MfmaShape& shape, int threads) {
  const int groups = 64 / shape.size;
  const int held = shape.depth / groups;
  std::vector<int> registers(static_cast<std::size_t>(threads) * 16);
  for (int wave = 0; wave < threads; wave += 64) {
    for (int i = 0; i < shape.size; ++i) {
      for (int j = 0; j < shape.size; ++j) {
        const int thread = wave + i / 4 % groups * shape.size + j;
        const int e = i / (4 * groups) * 4 + i % 4;
        int sum = operand_element(2, thread, e);
        for (int k = 0; k < shape.depth; ++k) {
          const int first = wave + k / held * shape.size;
          sum += operand_element(0, first + i, k % held) * operand_element(1, first + j, k % held);
        }
        registers[thread * 16 + e] = sum;
      }
    }
  }
  return registers;
}

TEST(CpuMfma, EachShapeHasAmdsLayout) {
  // A file with `volatile` is compiled in another way.
  for (const char* extra : {"", "using Unused = volatile int;"}) {
    CpuKernels kernels(mfma_source() + extra, mfma_kernels());
    for (const MfmaShape& shape : kMfmaShapes) {
      const std::vector<int> expected = expected_registers(shape, 128);
      for (int sample = 0; sample < 5; ++sample) {
        EXPECT_EQ(kernels.run(shape.kernel, {1, 128}, expected.size(), sample), expected)
            << shape.kernel << ", sample " << sample;
      }
    }
  }
}

TEST(CpuMfma, ReadsEveryHalfExactly) {
  CpuKernels kernels(mfma_source(), mfma_kernels());
  EXPECT_THAT(kernels.run("every_half", {65536 / 32, 64}, 2), testing::ElementsAre(0, 65536));
}

TEST(CpuMfma, WaitsForLanesThatFellBehind) {
  CpuKernels kernels(mfma_source(), mfma_kernels());
  std::vector<int> expected(64, 12);
  std::fill_n(expected.begin(), 16, 312);
  for (int sample = 0; sample < 5; ++sample) {
    EXPECT_EQ(kernels.run("reconverges", {1, 64}, 64, sample), expected);
  }
}

TEST(CpuMfma, AWaveThatIsNotWholeIsAFault) {
  CpuKernels kernels(mfma_source(), mfma_kernels());
  EXPECT_THAT(kernels.run("whole", {1, 64}, 64), testing::Each(4));
  const auto faults = testing::ThrowsMessage<std::exception>(
      testing::HasSubstr("`all 64 lanes of the wave reach this MFMA` failed at k.hip:"));
  EXPECT_THAT([&] { kernels.run("whole", {1, 96}, 96); }, faults);
  EXPECT_THAT([&] { kernels.run("one_lane_left", {1, 64}, 64); }, faults);
  EXPECT_THAT([&] { kernels.run("two_branches", {1, 64}, 64); }, faults);
}

TEST(CpuMfma, AModifierIsALackOfTheDevice) {
  for (const char* modifiers : {"1, 0, 0", "0, 1, 0", "0, 0, 2"}) {
    EXPECT_THAT([&] { compile_mfma(kernel_calling_mfma(modifiers), cpu_target(64)); },
                testing::ThrowsMessage<MachineError>(testing::ContainsRegex(
                    "k.hip:3.*the CPU device lacks MFMA with a cbsz, abid or blgp other than 0")));
  }
  EXPECT_FALSE(compile_mfma(kernel_calling_mfma("0, 0, n"), cpu_target(64)).code);
}

TEST(CpuMfma, DoesNotCompileAt32Lanes) {
  const Compilation compilation = compile_mfma(kernel_calling_mfma("0, 0, 0"), cpu_target(32));
  ASSERT_FALSE(compilation.code);
  EXPECT_EQ(compilation.diagnostics.at(0).where.line, 3);
  EXPECT_THAT(compilation.diagnostics.at(0).message,
              testing::HasSubstr("MFMA needs waves of 64 lanes"));
}

TEST(CpuMfma, HipRtcAgreesOnWhatCompiles) {
  const CompilerInfo compiler = describe_compiler(Platform::amd);
  if (!compiler.available) GTEST_SKIP() << compiler.advice;
  for (const char* arch : {"gfx90a", "gfx942"}) {
    const Compilation result = compile_mfma(mfma_source(), target_for_arch(arch), mfma_kernels());
    EXPECT_TRUE(result.code) << arch << ": " << result.diagnostics.at(0).message;
  }
  EXPECT_FALSE(compile_mfma(kernel_calling_mfma("0, 0, 0"), target_for_arch("gfx1100")).code);
  EXPECT_FALSE(compile_mfma(kernel_calling_mfma("0, 0, n"), target_for_arch("gfx942")).code);
}

}  // namespace
}  // namespace kbench
