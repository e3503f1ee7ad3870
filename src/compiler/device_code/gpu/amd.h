// What kernels may use that hipRTC's own header lacks.
#define KBENCH_AMD 1
#if HIP_VERSION_MAJOR < 7
#define KBENCH_HAS_BASIC_TRAITS 1
#endif

struct hip_bfloat16;

// HIP 7 has these as constants no longer. A file that compiles elsewhere must compile here too.
#if HIP_VERSION_MAJOR >= 7
constexpr int kbench_warp_size = KBENCH_WAVE_SIZE;
#define warpSize kbench_warp_size
#endif
#ifndef __AMDGCN_WAVEFRONT_SIZE
#define __AMDGCN_WAVEFRONT_SIZE KBENCH_WAVE_SIZE
#endif
#ifndef __AMDGCN_WAVEFRONT_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE__ KBENCH_WAVE_SIZE
#endif

__device__ inline void kbench_assert_fail(const char* condition, const char* file, int line) {
  __assert_fail(condition, file, line, "kernel");
}

// hipRTC 6 hides the *_sync functions and hipRTC 7 refuses a 32-bit mask, so macros replace both.
// A wave's lanes move together, so a shuffle needs no mask.
template <class Mask>
__device__ inline unsigned long long kbench_lanes(Mask mask) {
  const unsigned long long lanes = mask;
  return lanes == 0xffffffffu && sizeof(Mask) == 4 ? ~0ull : lanes;
}
__device__ inline void kbench_syncwarp(unsigned long long = 0) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}
#define __syncwarp kbench_syncwarp
#define __activemask() __ballot(1)
#define __shfl_sync(mask, ...) ((void)(mask), __shfl(__VA_ARGS__))
#define __shfl_up_sync(mask, ...) ((void)(mask), __shfl_up(__VA_ARGS__))
#define __shfl_down_sync(mask, ...) ((void)(mask), __shfl_down(__VA_ARGS__))
#define __shfl_xor_sync(mask, ...) ((void)(mask), __shfl_xor(__VA_ARGS__))
#define __ballot_sync(mask, ...) (__ballot(__VA_ARGS__) & kbench_lanes(mask))
#define __any_sync(mask, ...) int(__ballot_sync(mask, __VA_ARGS__) != 0)
#define __all_sync(mask, ...) int(__ballot_sync(mask, !(__VA_ARGS__)) == 0)
