// What a file that is written for nvcc or hipcc expects of the language and of the runtime's
// header.

#if !KBENCH_MACHINE_HEADERS
// As on the host, so that both halves mean the same instance of a template. hipRTC has fixed the
// typedefs, hence the macros.
typedef long __int64_t;
typedef unsigned long __uint64_t;
namespace std {
using ::__int64_t, ::__uint64_t;
}
#ifdef _CUDA_STD_CSTDINT
namespace cuda::std {
using ::__int64_t, ::__uint64_t;
}
#endif
#define int64_t __int64_t
#define uint64_t __uint64_t
#undef INT64_MIN
#undef INT64_MAX
#undef UINT64_MAX
#undef INT64_C
#undef UINT64_C
#define INT64_MIN LONG_MIN
#define INT64_MAX LONG_MAX
#define UINT64_MAX ULONG_MAX
#define INT64_C(value) value##L
#define UINT64_C(value) value##UL
typedef long ssize_t;
#endif

// Such files tell the width of a wave by the vendor, so the CPU device passes for the one that
// fits.
#if KBENCH_NVIDIA || (KBENCH_CPU && KBENCH_WAVE_SIZE == 32)
#undef __HIP__
#undef __HIPCC__
#undef __HIPCC_RTC__
#undef __HIP_DEVICE_COMPILE__
#undef __HIP_PLATFORM_AMD__
#undef __HIP_PLATFORM_NVIDIA__
#if KBENCH_CPU
#define __CUDACC__ 1
#define __CUDA_ARCH__ 800
#endif
#else
#define USE_ROCM 1
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
#endif
// As in the host half, so that both take the same branches.
#ifndef CUDA_VERSION
#define CUDA_VERSION 13000
#endif
#ifndef CUDART_VERSION
#define CUDART_VERSION 13000
#endif

#if KBENCH_NVIDIA
// CUDA's ballot has 32 bits.
#undef __ballot_sync
#define __ballot_sync(mask, ...) __ballot_sync((unsigned)(mask), __VA_ARGS__)
#else
#define __grid_constant__
#define __maxnreg__(...)
#ifndef __managed__
#define __managed__ __device__
#endif
using nv_bfloat16 = __hip_bfloat16;
using nv_bfloat162 = __hip_bfloat162;
using __nv_half = __half;
using nv_half = __half;
#endif
#ifndef HIP_KERNEL_NAME
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#endif
#ifndef HIP_SYMBOL
#define HIP_SYMBOL(name) name
#endif

// A type of host code, which a declaration that both halves share may name. It can do nothing.
struct kbench_host_only {};

#if KBENCH_HIP_HEADERS
using cudaStream_t = hipStream_t;
using cudaEvent_t = hipEvent_t;
using cudaError_t = hipError_t;
#define cudaSuccess hipSuccess
#else
typedef struct CUstream_st *cudaStream_t, *hipStream_t;
typedef struct CUevent_st *cudaEvent_t, *hipEvent_t;
#ifndef __DRIVER_TYPES_H__
enum cudaError { cudaSuccess };
typedef cudaError cudaError_t;
#endif
typedef cudaError_t hipError_t;
#define hipSuccess cudaSuccess
#endif
