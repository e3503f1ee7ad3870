#include "cpu_fixture.h"
#include "kbench/core/files.h"

namespace kbench {
namespace {

std::string library_kernels(const std::string& name) {
  return read_text(KBENCH_SOURCE_DIR "/tests/unit/compiler/" + name, 1 << 20);
}

TEST(CpuLibraries, GroupsPipelinesAndCubComputeTheRightValues) {
  const std::vector<std::string> names{"groups", "copies", "reductions", "scans"};
  for (const int wave_size : {32, 64}) {
    CpuKernels kernels(library_kernels("library_kernels.hip"), names, wave_size);
    for (const std::string& name : names) {
      for (int sample = 0; sample < 5; ++sample) {
        EXPECT_THAT(kernels.run(name, {1, 96}, 96, sample), testing::Each(1))
            << name << " at " << wave_size << " lanes, sample " << sample;
      }
    }
  }
}

TEST(CpuLibraries, WmmaMultipliesEachShapeAt32Lanes) {
  const std::string source = library_kernels("wmma_kernels.hip");
  const std::vector<std::string> names{"product<16, 16, wmma::mem_row_major>",
                                       "product<32, 8, wmma::mem_col_major>",
                                       "product<8, 32, wmma::mem_row_major>"};
  CpuKernels kernels(source, names, 32);
  for (const std::string& name : names) {
    EXPECT_THAT(kernels.run(name, {1, 32}, 1, 2), testing::ElementsAre(256)) << name;
  }
  EXPECT_THAT([&] { CpuKernels(source, names, 64); },
              testing::ThrowsMessage<MissingFeature>(testing::HasSubstr("--wave-size 32")));
}

}  // namespace
}  // namespace kbench
