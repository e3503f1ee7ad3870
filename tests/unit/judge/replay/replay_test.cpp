#include "replay_fixture.h"

namespace kbench {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

TEST_P(Replays, PassStructsAndWriteAtOffsets) {
  Blob job{std::string(40, '\0'), {{8, {kX}}, {16, {kW}}, {24, {kY}}}};
  job.bytes.replace(32, 4, value(1.0F).bytes);
  const CaseResult by_value = judge({}, {{launch(kByStruct, {job})}});
  EXPECT_EQ(verdict(by_value), "passed");
  EXPECT_EQ(by_value.timing.library_share, 0);

  EXPECT_EQ(
      verdict(judge({allocated(0), allocated()},
                    {{UploadStep{{kOtherScratch}, value('a')}, UploadStep{{kOtherScratch, 64}, job},
                      launch(kByTable, {pointer(kOtherScratch, 64)})}})),
      "passed");

  // The bias becomes 0x3f800000 byte by byte.
  job.bytes.replace(32, 4, "junk");
  EXPECT_EQ(verdict(judge({allocated()},
                          {{UploadStep{{kScratch}, job}, FillStep{{kScratch, 32}, 2, 0},
                            FillStep{{kScratch, 34}, 1, 0x80}, FillStep{{kScratch, 100}, 1, 0x3f},
                            CopyStep{{kScratch, 35}, {kScratch, 100}, 1},
                            launch(kByTable, {pointer(kScratch)})}})),
            "passed");

  LaunchStep large = launch(kThroughShared, {pointer(kY), pointer(kScratch), value(15000)});
  large.shared_bytes = 4 * 15064;
  EXPECT_EQ(verdict(judge({allocated()}, {{multiply(kScratch), large}})), "passed");

  EXPECT_THAT(verdict(judge({allocated()}, {{multiply(kY), add(kY, kScratch)}})),
              ContainsRegex("^wrong (nan|unwritten)"));
}

TEST_P(Replays, MixKernelsWithLibraryOps) {
  const CaseResult mixed = judge({from_library()}, {{aten_mul(kScratch), add(kY, kScratch)}});
  EXPECT_EQ(verdict(mixed), "passed");
  EXPECT_THAT(mixed.timing.library_share, testing::Optional(AllOf(testing::Gt(0), testing::Lt(1))));

  EXPECT_EQ(verdict(judge({}, {{aten_mul(kY), add(kY, kY)}})), "passed");
  EXPECT_EQ(verdict(judge({allocated()}, {{multiply(kScratch), aten_add_one(kY, kScratch)}})),
            "passed");
  EXPECT_EQ(verdict(judge({}, {{multiply(kY), aten_add_one(kY, kY)}})), "passed");

  // LibTorch gives the product's transpose in another layout than the plan says.
  LibraryStep transposed = aten_mul(kScratch);
  for (TensorPlace& operand : transposed.operands) operand.layout = {DType::fp32, {8, 8}, {1, 8}};
  transposed.results[0]->layout = {DType::fp32, {8, 8}, {8, 1}};
  LibraryStep back = aten_add_one(kY, kScratch);
  back.operands[0].layout = transposed.results[0]->layout;
  back.results[0]->layout = transposed.operands[0].layout;
  EXPECT_EQ(verdict(judge({from_library()}, {{transposed, back}})), "library_only");

  const LaunchStep overrun = launch(kAdd, {pointer(kScratch, 4), pointer(kX), value(0.0F)});
  EXPECT_THAT(verdict(judge({from_library()}, {{aten_mul(kScratch), add(kY, kScratch), overrun}})),
              AllOf(StartsWith("wrong out_of_bounds"), HasSubstr("library result r")));

  LibraryStep misfit = aten_mul(kY);
  misfit.operands[1].layout.shape = {63};
  EXPECT_THAT(verdict(judge({}, {{misfit}})),
              StartsWith("launch_error library_op: model.py:7: aten::mul: The size"));
}

TEST_P(Replays, TellWhenNoKernelLeadsToAnOutput) {
  std::vector<Step> steps{aten_mul(kScratch), aten_add_one(kY, kScratch)};
  const CaseResult alone = judge({from_library()}, {steps});
  EXPECT_EQ(verdict(alone), "library_only");
  EXPECT_EQ(alone.timing.library_share, 1);

  for (const LaunchStep& for_show :
       {launch(kNothing, {pointer(kY)}), add(kY, kY, 0), multiply(kOtherScratch)}) {
    EXPECT_EQ(verdict(judge({from_library(), allocated()}, {{steps[0], steps[1], for_show}})),
              "library_only");
  }
  EXPECT_EQ(verdict(judge({from_library()}, {{aten_mul(kScratch), aten_add_one(kScratch, kScratch),
                                              launch(kNothing, {pointer(kY)})},
                                             {CopyStep{{kY}, {kScratch}, kBytes}}})),
            "library_only");
}

TEST_P(Replays, HoldThousandsOfStepsAndBuffers) {
  constexpr std::size_t kResults = 13'000;
  std::vector<Step> steps{aten_mul(kScratch)};
  for (std::size_t i = 1; i < kResults; ++i) {
    steps.emplace_back(LibraryStep{"aten::clone",
                                   "",
                                   R"({"args": [{"operand": 0}], "kwargs": {}})",
                                   {row(kScratch + i - 1)},
                                   {},
                                   {row(kScratch + i)}});
  }
  steps.emplace_back(add(kY, kScratch + kResults - 1));
  EXPECT_EQ(verdict(judge(std::vector(kResults, from_library()), {steps})), "passed");
}

TEST_P(Replays, CheckTheSecondCall) {
  const Call first{{aten_mul(kScratch), add(kY, kScratch)}};
  const Call from_cache{{add(kY, kScratch)}};
  EXPECT_THAT(verdict(judge({from_library()}, first, {{from_cache, {kScratch}}})),
              AllOf(StartsWith("wrong mismatch"), HasSubstr("second call")));
  // It is the same product, if neither input is drawn again.
  EXPECT_EQ(verdict(judge({from_library()}, first, {{from_cache, {kX, kW, kScratch}}})), "passed");
  EXPECT_THAT(verdict(judge({from_library()}, first, {{from_cache, {kX, kW}}})),
              AllOf(ContainsRegex("^wrong (nan|unwritten)"), HasSubstr("second call")));

  // Only its being kept guards this result, so the timed samples borrow it on every device.
  const Call in_library{{aten_mul(kScratch), aten_add_one(kY, kScratch)}};
  EXPECT_EQ(
      verdict(judge({from_library()}, in_library, {{{{in_library.steps[1]}}, {kX, kW, kScratch}}})),
      "library_only");

  const Call with_copy{{multiply(kY, kX, kScratch), add(kY, kY)}};
  const Call copying{{CopyStep{{kScratch}, {kW}, kBytes}, with_copy.steps[0], with_copy.steps[1]}};
  EXPECT_EQ(verdict(judge({allocated()}, copying, {{with_copy, {kW, kScratch}}})), "passed");
  EXPECT_THAT(verdict(judge({allocated()}, copying, {{{{multiply(kX)}}, {}}})),
              AllOf(StartsWith("wrong changed_input"), HasSubstr("second call")));
}

TEST_P(Replays, ChangeInputsOnlyIfAllowed) {
  const Call in_place{{multiply(kX), add(kX, kX)}, {CopyStep{{kY}, {kX}, kBytes}}};
  EXPECT_THAT(verdict(judge({}, in_place)),
              AllOf(StartsWith("wrong changed_input"), HasSubstr("--allow-in-place")));
  settings.allow_in_place = true;
  EXPECT_EQ(verdict(judge({}, in_place)), "passed");

  // This would be right for the inputs that it leaves.
  const Call cheat{{FillStep{{kX}, kBytes}, add(kY, kX)}};
  EXPECT_THAT(verdict(judge({}, cheat)), StartsWith("wrong mismatch"));
}

TEST_P(Replays, StartEachSampleWithTheInitialGlobals) {
  load(R"(
    __constant__ float weights[65] = {0, 0, 0, 0, 0, 0, 0, 0};
    __constant__ float terms[2] = {5, 0.75f};
    __device__ float product[64];
    #ifdef KBENCH_AMD  // HIP cannot find a variable that has no linkage, so it is never reset.
    __device__ int calls[64];
    #else
    static __device__ int calls[64];
    #endif
    __global__ void weigh(const float* x) { product[threadIdx.x] = x[threadIdx.x] * weights[threadIdx.x] + weights[64]; }
    __global__ void finish(float* y, float* same) {
      same[threadIdx.x] += terms[0];
      __threadfence();
      y[threadIdx.x] = ((volatile float*)product)[threadIdx.x] + terms[1] + calls[threadIdx.x]++;
    })",
       {"weigh", "finish"}, {"weights", "terms", "product"});
  const auto global = [](std::size_t index, std::size_t bytes) {
    return Scratch{"g", DType::fp32, bytes, Scratch::Origin::global, 1, index};
  };
  const std::vector<Scratch> scratch{global(0, 260), global(1, 8), global(2, kBytes)};
  const Call call{{CopyStep{{kScratch}, {kW}, kBytes}, UploadStep{{kScratch + 1}, value(0.25F)},
                   launch(0, {pointer(kX)}, 1), launch(1, {pointer(kY), pointer(kScratch + 2)}, 1),
                   add(kY, kY, 0)}};
  EXPECT_EQ(verdict(judge(scratch, call)), "passed");
  // `calls` goes on counting.
  EXPECT_THAT(verdict(judge(scratch, call, {{call}})),
              AllOf(StartsWith("wrong mismatch"), HasSubstr("second call")));
}

INSTANTIATE_TEST_SUITE_P(Devices, Replays, testing::Values("cpu", "gpu"),
                         [](const auto& row) { return row.param; });

}  // namespace
}  // namespace kbench
