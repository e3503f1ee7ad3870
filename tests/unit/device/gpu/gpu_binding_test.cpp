#include <gmock/gmock.h>

#include "gpu/gpu_api.h"
#include "kbench/device/gpu_device.h"

namespace kbench {
namespace {

// Binding throws for any entry that the library lacks, and needs no GPU.
TEST(GpuBinding, EveryEntryBindsToTheRealHipRuntime) {
  const GpuSurvey survey = survey_gpus(Platform::amd);
  if (!survey.built) GTEST_SKIP() << "built without HIP's headers";
  const GpuApi api = bind_hip();
  EXPECT_THAT(api.path, testing::HasSubstr("libamdhip64"));
  EXPECT_THAT(api.version, testing::MatchesRegex("HIP [5-9]\\..*"));
  EXPECT_EQ(api.classify(2), GpuApi::Failure::out_of_memory);
  EXPECT_EQ(api.classify(700), GpuApi::Failure::kernel_fault);
  EXPECT_FALSE(api.error_text(700).empty());
  EXPECT_EQ(survey.devices.empty(), !survey.problem.empty());
}

TEST(Rocm7Runtime, IsInUse) { EXPECT_THAT(bind_hip().version, testing::StartsWith("HIP 7.")); }

}  // namespace
}  // namespace kbench
