#pragma once

#include <ostream>

#include "rig.h"

namespace kbench::emulator::testing {

struct Waves {
  std::string arch;
  int lanes = 64;

  friend std::ostream& operator<<(std::ostream& out, const Waves& waves) {
    return out << waves.arch << '_' << waves.lanes;
  }
};

// Like OnArch, for what depends on the size of a wave too.
class OnWaves : public ::testing::TestWithParam<Waves> {
 protected:
  void SetUp() override {
    const CompilerInfo compiler = describe_compiler(Platform::amd);
    if (!compiler.available) GTEST_SKIP() << compiler.advice;
  }

  [[nodiscard]] std::vector<std::string> options() const {
    return {"wave-size=" + std::to_string(lanes)};
  }

  const std::string arch = GetParam().arch;
  const int lanes = GetParam().lanes;
  const bool is_rdna = arch.starts_with("gfx1");
};

inline auto cdna_waves() { return ::testing::Values(Waves{"gfx90a"}, Waves{"gfx942"}); }
inline auto rdna_waves() {
  return ::testing::Values(Waves{"gfx1100", 32}, Waves{"gfx1100", 64}, Waves{"gfx1201", 32},
                           Waves{"gfx1201", 64});
}
inline auto rocm7_waves() { return ::testing::Values(Waves{"gfx950"}); }

}  // namespace kbench::emulator::testing
