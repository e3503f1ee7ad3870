#pragma once

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "rig.h"

// Lines of assembly, each with the results that it must give.
namespace kbench::emulator::testing::numbers {

using Bits = std::uint64_t;

constexpr float kInfinity = HUGE_VALF;
constexpr Bits kNan = 0x7fc00000;

constexpr Bits f32(float value) { return std::bit_cast<std::uint32_t>(value); }
constexpr Bits f64(double value) { return std::bit_cast<Bits>(value); }
constexpr Bits i32(int value) { return static_cast<std::uint32_t>(value); }
// For zero, and values that are exact and normal in the type.
constexpr Bits f16(float value) {
  const Bits size = f32(value) & 0x7fffffff;
  return (f32(value) >> 16 & 0x8000) | (size == 0 ? 0 : (size >> 13) - (112 << 10));
}
constexpr Bits bf16(float value) { return f32(value) >> 16; }

constexpr Bits words(std::int64_t low, std::int64_t high) {
  return static_cast<Bits>((low & 0xffff) | (high & 0xffff) << 16);
}
constexpr Bits halves(float low, float high) { return f16(low) | f16(high) << 16; }
constexpr Bits bfloats(float low, float high) { return bf16(low) | bf16(high) << 16; }
constexpr Bits floats(float low, float high) { return f32(low) | f32(high) << 32; }

struct Sample {
  Bits result;
  Bits a = 0;
  Bits b = 0;
  Bits c = 0;
};

// In `text`, $d is the result and $a, $b and $c are the sources, a sample to a lane. $s is a scalar
// register with the first sample's `a`. A capital letter is a pair of registers. Each byte of the
// result starts as 0xdd, and v10 and v11 are free.
struct Worked {
  std::string text;
  std::vector<Sample> samples;
  Bits compared = ~Bits{0};
};

inline std::string function_for(std::string text) {
  const bool is_wide = text.find("$D") != std::string::npos;
  for (std::size_t at = 0; (at = text.find('$', at)) != std::string::npos;) {
    text.replace(at, 2, fmt::format("%[{}]", text[at + 1]));
  }
  return fmt::format(R"({{
    auto d = {}(0xddddddddddddddddULL);
    asm volatile("{}" : [{}] "+&v"(d)
      : [A] "v"(a), [B] "v"(b), [C] "v"(c), [a] "v"(int(a)), [b] "v"(int(b)), [c] "v"(int(c)),
        [S] "s"(s), [s] "s"(int(s)) : "v10", "v11");
    return d;
  }})",
                     is_wide ? "Bits" : "unsigned", text, is_wide ? 'D' : 'd');
}

inline void expect_results(const std::string& arch, const std::vector<Worked>& lines) {
  std::string cases;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    cases += fmt::format("case {}: {}\n", line, function_for(lines[line].text));
  }
  Rig rig(arch, R"(
    using Bits = unsigned long long;
    __device__ __forceinline__ Bits run(int line, Bits a, Bits b, Bits c, Bits s) {
      switch (line) {)" +
                    cases + R"(}
      return 0;
    }
    __global__ void k(Bits (*samples)[4], int count, int line, Bits s) {
      const int i = blockIdx.x * 64 + threadIdx.x;
      if (i < count) samples[i][0] = run(line, samples[i][1], samples[i][2], samples[i][3], s);
    })");
  for (int line = 0; line < std::ssize(lines); ++line) {
    const auto& [text, samples, compared] = lines[line];
    std::vector<Sample> got = samples;
    for (Sample& sample : got) sample.result = ~sample.result;
    const auto count = static_cast<std::uint32_t>(got.size());
    EXPECT_NO_THROW(rig.run("k", (count + 63) / 64, 64, got, count, line, samples.at(0).a)) << text;
    for (std::size_t i = 0; i < count; ++i) {
      if (((got[i].result ^ samples[i].result) & compared) == 0) continue;
      ADD_FAILURE() << fmt::format("{} of {:#x}, {:#x}, {:#x} is {:#x}, not {:#x}", text, got[i].a,
                                   got[i].b, got[i].c, got[i].result, samples[i].result);
      break;
    }
  }
}

inline void append(std::vector<Worked>& lines, const std::vector<Worked>& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

}  // namespace kbench::emulator::testing::numbers
