#pragma once

#include <cassert>
#include <cstdint>

namespace c10 {}
namespace at {
using namespace c10;
}

#define C10_CONCATENATE_IMPL(left, right) left##right
#define C10_CONCATENATE(left, right) C10_CONCATENATE_IMPL(left, right)
#define C10_STRINGIZE_IMPL(words) #words
#define C10_STRINGIZE(words) C10_STRINGIZE_IMPL(words)
#define C10_LIKELY(condition) (static_cast<bool>(condition))
#define C10_UNLIKELY(condition) (static_cast<bool>(condition))
#define C10_ALWAYS_INLINE inline
#define C10_NOINLINE
#define C10_RESTRICT __restrict
#define C10_UNUSED [[maybe_unused]]
#define C10_HOST
#define C10_DEVICE
#define C10_HOST_DEVICE
#define C10_LAUNCH_BOUNDS_1(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks)
#define CUDA_KERNEL_ASSERT(condition) assert(condition);
#define TORCH_API

#ifdef USE_ROCM
#define C10_WARP_SIZE ::kbench::stand_in::target_wave_size()
#else
#define C10_WARP_SIZE 32
#endif

namespace kbench::stand_in {
int target_wave_size();
}
