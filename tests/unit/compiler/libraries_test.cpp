#include <gmock/gmock.h>

#include "compile_fixture.h"
#include "kbench/core/files.h"

namespace kbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// What these kernels compute is tested with the CPU device.
class Libraries : public Compile {
 protected:
  Compilation run_file(const std::string& name, const std::vector<std::string>& kernels) {
    return run(read_text(KBENCH_SOURCE_DIR "/tests/unit/compiler/" + name, 1 << 20), kernels);
  }
};

TEST_P(Libraries, GroupsPipelinesAndCubAreOnEveryDevice) {
  const Compilation result =
      run_file("library_kernels.hip", {"groups", "copies", "reductions", "scans"});
  EXPECT_THAT(messages(result), ElementsAre());
  EXPECT_TRUE(result.code);
}

TEST_P(Libraries, WhatADeviceLacksIsNoErrorOfTheKernel) {
  const auto wmma = [&] {
    return run_file("wmma_kernels.hip", {"product<16, 16, wmma::mem_row_major>"});
  };
  const auto coalesced = [&] {
    return run(
        "#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;\n"
        "__global__ void k(int* x) { *x = cg::coalesced_threads().size(); }",
        {"k"});
  };
  if (request_.target.platform == Platform::nvidia) {
    EXPECT_TRUE(wmma().code);
  } else {
    EXPECT_THAT(wmma, ThrowsMessage<MissingFeature>(HasSubstr(":5:")));
  }
  if (on_gpu()) {
    EXPECT_TRUE(coalesced().code);
  } else {
    EXPECT_THAT(coalesced,
                ThrowsMessage<MissingFeature>(HasSubstr("only a part of <cooperative_groups.h>")));
  }
}

INSTANTIATE_TEST_SUITE_P(On, Libraries, testing::Values("gfx942", "sm_90", "cpu"),
                         [](const auto& test) { return test.param; });

class NvidiaLibraries : public Compile {};

TEST_P(NvidiaLibraries, AreTheToolkitsWithOrWithoutAHostHalf) {
  for (const bool has_host_half : {false, true}) {
    request_.has_host_half = has_host_half;
    const Compilation result = run(
        R"(#include <cooperative_groups.h>
           #include <cub/block/block_reduce.cuh>
           #include <cuda/barrier>
           #include <cuda/pipeline>
           #include <cuda_fp8.h>
           #include <curand_kernel.h>
           __global__ void k(float* x, int64_t seed) {
             __shared__ float staged[32];
             __shared__ cuda::barrier<cuda::thread_scope_block> done;
             if (threadIdx.x == 0) init(&done, 32);
             cooperative_groups::this_thread_block().sync();
             auto pipeline = cuda::make_pipeline();
             pipeline.producer_acquire();
             cuda::memcpy_async(staged + threadIdx.x, x + threadIdx.x, sizeof(float), pipeline);
             pipeline.producer_commit();
             pipeline.consumer_wait();
             done.arrive_and_wait();
             curandState state;
             curand_init(seed, threadIdx.x, cuda::std::uintptr_t(x) % 2, &state);
             const cuda::std::int64_t sum = cub::BlockReduce<int64_t, 32>().Sum(seed);
             *x = float(__nv_fp8_e4m3(staged[1])) + curand_uniform(&state) + sum;
           })",
        {"k"});
    EXPECT_THAT(messages(result, "error"), ElementsAre());
    ASSERT_TRUE(result.code);
    EXPECT_THAT(result.code->globals, ElementsAre());
  }
}

TEST_P(NvidiaLibraries, AHeaderThatTheToolkitLacksIsNoErrorOfTheKernel) {
  EXPECT_THAT([&] { run("#include <cuda/newer>\nusing cuda::newer;", {}); },
              ThrowsMessage<MissingFeature>(HasSubstr("toolkit lacks <cuda/newer>")));
}

INSTANTIATE_TEST_SUITE_P(On, NvidiaLibraries, testing::Values("sm_90"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace kbench
