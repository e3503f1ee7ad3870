#include <fmt/format.h>

#include "cpu_fixture.h"
#include "kbench/core/files.h"

namespace kbench {
namespace {

// Each kernel of the file writes the line of a failed check to y[0], and counts its threads in
// y[1].
void expect_right_kernels_pass(int wave_size) {
  const std::vector<std::string> names = {
      "shuffles", "divergence", "barriers", "shared<float>", "shared<double>",
      "atomics",  "lockstep",   "math",     "vectors",       "halves"};
  CpuKernels kernels(
      read_text(KBENCH_SOURCE_DIR "/tests/unit/device/host/cpu_right_kernels.hip", 1 << 20), names,
      wave_size);
  for (const std::string& name : names) {
    for (int sample = 0; sample < 5; ++sample) {
      const std::vector<int> y = kernels.run(name, {3, 128, 1024}, 16, sample);
      EXPECT_EQ(y[0], 0) << "the line of a failed check in " << name << ", sample " << sample;
      EXPECT_EQ(y[1], 3 * 128) << name;
    }
  }
}

TEST(CpuEmulation, RightKernelsPassAt32Lanes) { expect_right_kernels_pass(32); }

TEST(CpuEmulation, RightKernelsPassAt64Lanes) { expect_right_kernels_pass(64); }

TEST(CpuEmulation, EveryThreadOfALargeGridRunsOnce) {
  CpuKernels kernels("__global__ void k(int* y) { y[blockIdx.x * blockDim.x + threadIdx.x] += 1; }",
                     {"k"});
  for (int sample = 0; sample < 5; ++sample) {
    const std::vector<int> y = kernels.run("k", {1031, 1000}, 1031000, sample);
    EXPECT_EQ(std::count(y.begin(), y.end(), 1), 1031000);
  }
}

TEST(CpuEmulation, TheFirstFourSamplesExposeEachMissingBarrier) {
  constexpr const char* kSource = R"(
    template <int Dropped, int Step> __global__ void pass_on(int* y) {
      __shared__ int slots[128];
      int value = threadIdx.x + 1;
      for (int round = 0; round < 3; ++round) {
        slots[threadIdx.x] = value;
        if (Dropped != 1) __syncthreads();
        value += slots[min(max(int(threadIdx.x) + Step, 0), 127)];
        if (Dropped != 2) __syncthreads();
      }
      y[threadIdx.x] = value;
    })";
  const auto name = [](int dropped, int step) {
    return fmt::format("pass_on<{}, {}>", dropped, step);
  };
  std::vector<std::string> names;
  for (const int step : {-64, -1, 1, 64}) {
    for (const int dropped : {0, 1, 2}) names.push_back(name(dropped, step));
  }
  CpuKernels kernels(kSource, names);
  for (const int step : {-64, -1, 1, 64}) {
    const std::vector<int> right = kernels.run(name(0, step), {1, 128}, 128);
    for (const int dropped : {0, 1, 2}) {
      bool differs = false;
      for (int sample = 0; sample < 4; ++sample) {
        differs |= kernels.run(name(dropped, step), {1, 128}, 128, sample) != right;
      }
      EXPECT_EQ(differs, dropped != 0) << name(dropped, step);
    }
  }
}

TEST(CpuEmulation, SharedMemoryStartsAsNanOrLargeJunkInEveryBlock) {
  CpuKernels kernels(R"(
    __global__ void k(int* y) {
      __shared__ float fixed[4], never_written;
      extern __shared__ float dynamic[];
      for (float junk : {fixed[1], never_written, dynamic[1]}) ++y[2 * blockIdx.x + (junk > 1e30f)];
      fixed[1] = dynamic[1] = 1e31f;
    })",
                     {"k"});
  EXPECT_THAT(kernels.run("k", {2, 1, 16}, 4, 0), testing::ElementsAre(3, 0, 3, 0));
  EXPECT_THAT(kernels.run("k", {2, 1, 16}, 4, 1), testing::ElementsAre(0, 3, 0, 3));
}

TEST(CpuEmulation, GlobalsLastFromLaunchToLaunch) {
  CpuKernels kernels("__device__ int calls; __global__ void k(int* y) { *y = ++calls; }", {"k"});
  EXPECT_EQ(kernels.run("k", {}, 1)[0], 1);
  EXPECT_EQ(kernels.run("k", {}, 1)[0], 2);
}

TEST(CpuEmulation, PrintfGoesToStandardErrorUpToALimit) {
  CpuKernels kernels(R"(__global__ void k(int*) { printf("%-99.1f\n", 0.5f + threadIdx.x); })",
                     {"k"});
  testing::internal::CaptureStderr();
  kernels.run("k", {100, 1000}, 1);
  const std::string printed = testing::internal::GetCapturedStderr();
  EXPECT_THAT(printed.substr(0, 10), testing::StartsWith("0.5 "));
  EXPECT_NE(printed.find("the rest is dropped"), std::string::npos);
  EXPECT_LT(printed.size(), 1100000U);
}

}  // namespace
}  // namespace kbench
