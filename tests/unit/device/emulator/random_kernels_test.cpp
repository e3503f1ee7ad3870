// Random kernels give the same results from AMD's code, interpreted, as from g++'s.
// KBENCH_RANDOM_SEEDS=FIRST:COUNT asks for other seeds.

#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "kbench/core/files.h"
#include "kbench/device/cpu_device.h"
#include "random_kernel.h"
#include "support/scoped_variable.h"

namespace kbench::random_kernels {
namespace {

using Archs = std::vector<std::string>;
using Words = std::vector<std::int64_t>;

constexpr int kStatements = 50;
constexpr unsigned kShares = 2;

Words run(Device& device, const RandomKernel& kernel, const Words& inputs) {
  const Compilation compilation = compile({
      .source =
          "#line 1 \"random.hip\"\n" +
          read_text(KBENCH_SOURCE_DIR "/tests/unit/device/emulator/random_prelude.hip", 1 << 20) +
          kernel.source,
      .options = {"no-fma"},
      .kernels = {{"k"}},
      .target = device.info().target,
  });
  if (!compilation.code) {
    const Diagnostic& error = compilation.diagnostics.at(0);
    throw std::runtime_error(to_string(error.where) + ": " + error.message);
  }
  Words results(kernel.rows.size() * kThreads);
  const auto buffer_of = [&](const Words& words, const std::string& name) {
    auto buffer = device.allocate(words.size() * sizeof words[0], name);
    device.write(buffer->extent().data, words.data(), buffer->extent().bytes);
    return buffer;
  };
  const auto in = buffer_of(inputs, "input in"), out = buffer_of(results, "output out");
  std::array pointers{in->extent().data, out->extent().data};
  std::array<void*, 2> arguments{&pointers[0], &pointers[1]};
  device.load(*compilation.code)->launch({.block = {kThreads, 1, 1}, .arguments = arguments});
  device.read(results.data(), pointers[1], out->extent().bytes);
  return results;
}

std::string first_difference(const RandomKernel& kernel, const Words& got, const Words& expected) {
  for (std::size_t i = 0; i < got.size(); ++i) {
    const auto& [expression, ulps] = kernel.rows[i / kThreads];
    const auto [low, high] = std::minmax(got[i], expected[i]);
    if (static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) <= ulps) continue;
    return fmt::format("row {}, thread {}: {:#x}, and on the host {:#x}, for {}", i / kThreads,
                       i % kThreads, got[i], expected[i], expression);
  }
  return "";
}

// A line for each. Unoptimised code is slow to compile, so its kernels are smaller, and each runs
// on one architecture in turn.
std::string differences(const Archs& archs, bool is_optimised) {
  unsigned first = 0, count = is_optimised ? kShares : archs.size();
  if (const char* seeds = std::getenv("KBENCH_RANDOM_SEEDS")) {
    char colon = 0;
    if (!(std::istringstream(seeds) >> first >> colon >> count)) return "seeds are FIRST:COUNT";
  }
  std::string lines;
  for (unsigned seed = first; seed < first + count; ++seed) {
    RandomKernel kernel(seed, is_optimised ? kStatements : kStatements / 2,
                        is_optimised ? kShares : 4 * kShares + 1);
    Words inputs(std::size_t{kInputs} * kThreads);
    std::ranges::generate(inputs, std::mt19937_64(seed));
    const Words expected = run(*open_cpu_device(64), kernel, inputs);
    if (std::set(expected.begin(), expected.end()).size() < expected.size() / 8) {
      lines += fmt::format("seed {} gives too few distinct values\n", seed);
    }

    kernel.source +=
        fmt::format("#if defined(__OPTIMIZE__) != {}\n#error wrong level\n#endif\n", is_optimised);
    for (const std::string& arch : archs) {
      if (!is_optimised && arch != archs[seed % archs.size()]) continue;
      Target target = target_for_arch(arch);
      if (seed % 3 == 1) target.wave_size = 64;
      std::string difference;
      try {
        const auto device = open_emulated_device(describe_emulated_device(target));
        difference = first_difference(kernel, run(*device, kernel, inputs), expected);
      } catch (const std::exception& error) {
        difference = error.what();
      }
      if (!difference.empty()) lines += fmt::format("seed {} on {}: {}\n", seed, arch, difference);
    }
  }
  return lines;
}

class RandomKernels : public testing::TestWithParam<Archs> {
 protected:
  void SetUp() override {
    const CompilerInfo compiler = describe_compiler(Platform::amd);
    if (!compiler.available) GTEST_SKIP() << compiler.advice;
  }
};

TEST_P(RandomKernels, AgreeWithTheHost) { EXPECT_EQ(differences(GetParam(), true), ""); }

TEST_P(RandomKernels, AgreeWithTheHostUnoptimised) {
  // hipRTC reads this once, so it takes a new process. Without -Xclang, kbench's -O3 would win.
  const test::ScopedVariable options("HIPRTC_COMPILE_OPTIONS_APPEND", "-Xclang -O0");
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto report = [] {
    const std::string lines = differences(GetParam(), false);
    std::fputs(lines.c_str(), stderr);
    std::exit(lines.empty() ? 0 : 1);
  };
  EXPECT_EXIT(report(), testing::ExitedWithCode(0), "");
}

INSTANTIATE_TEST_SUITE_P(Amd, RandomKernels,
                         testing::Values(Archs{"gfx90a", "gfx942", "gfx1100", "gfx1201"}));
INSTANTIATE_TEST_SUITE_P(Rocm7, RandomKernels, testing::Values(Archs{"gfx950"}));

}  // namespace
}  // namespace kbench::random_kernels
