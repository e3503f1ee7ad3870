#include <gtest/gtest.h>

#include "kbench/device/cpu_device.h"
#include "kbench/judge/judge.h"

namespace kbench {
namespace {

// Judges a kernel that doubles its input, against a reference that does the same.
class Baselines : public testing::Test {
 protected:
  void SetUp() override {
    CompileRequest request{
        .source =
            "__global__ void k(const float* x, float* y) { y[threadIdx.x] = 2 * x[threadIdx.x]; }",
        .target = device_->info().target};
    request.kernels.push_back({"k", {"k.hip", 1}});
    module_ = device_->load(compile(request).code.value());
  }

  CaseResult judge_against(Baseline& baseline) {
    const Case which{.inputs = {{.name = "x", .shape = {64}}},
                     .outputs = {{.name = "y", .shape = {64}}}};
    const auto pointer = [](std::size_t buffer) {
      return Blob{std::string(8, '\0'), {{0, {buffer}}}};
    };
    const CasePlan plan{
        .call = {{LaunchStep{.block = {64, 1, 1}, .arguments = {pointer(0), pointer(1)}}}}};
    const Candidate candidate{{&module_, 1}, plan};
    Judge judge(*device_, JudgeCode::compile_for(device_->info()),
                [this](Actor actor) { ++turns[actor]; });
    return judge.judge({"task", reference, which, {}, baseline}, &candidate);
  }

  Reference reference{"def forward(x):\n  return x + x\n", "reference.py"};
  std::map<Actor, int> turns;

 private:
  std::unique_ptr<Device> device_ = open_device(describe_cpu_device(64));
  std::unique_ptr<Module> module_;
};

TEST_F(Baselines, OneCallOfTheReferenceIsBothTimedAndTheAnswer) {
  const CaseResult result = judge_against(reference);
  EXPECT_EQ(result.status, Status::passed) << result.message;
  EXPECT_EQ(turns[Actor::reference], turns[Actor::candidate]);
}

TEST_F(Baselines, AnotherDecidesNoVerdictEvenIfItIsWrongAndWorksInPlace) {
  Reference other("def forward(x):\n  return x.add_(1)\n", "baseline.py");
  const CaseResult result = judge_against(other);
  EXPECT_EQ(result.status, Status::passed) << result.message;
  EXPECT_EQ(turns[Actor::reference], 2 * turns[Actor::candidate]);
}

}  // namespace
}  // namespace kbench
