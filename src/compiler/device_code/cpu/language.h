// HIP's keywords, built-in variables and block-wide calls on the CPU device. The files in this
// folder are joined into one prelude, so they include nothing.
#define KBENCH_CPU 1
#define __HIP__ 1
#define __HIPCC__ 1
#define __HIPCC_RTC__ 1
#define __HIP_PLATFORM_AMD__ 1
#define __HIP_DEVICE_COMPILE__ 1
#define __AMDGCN_WAVEFRONT_SIZE KBENCH_WAVE_SIZE
#define __AMDGCN_WAVEFRONT_SIZE__ KBENCH_WAVE_SIZE

// kbench rewrites these itself, after preprocessing.
#define __global__ __global__
#define __shared__ __shared__
#define __constant__ __constant__
#define __forceinline__ __forceinline__
#define __launch_bounds__(threads, ...) __launch_bounds__(threads)

#define __device__
#define __host__
#define __noinline__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define __builtin_assume(...) ((void)0)
#define KBENCH_INLINE __attribute__((always_inline)) inline
#define KBENCH_CALLER kbench_cpu::Site site = {__builtin_FILE(), __builtin_LINE()}

typedef kbench_cpu::Size size_t;

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(kbench_cpu::Index index) : x(index.x), y(index.y), z(index.z) {}
};

// kbench defines them after compiling: the four indices are names for parts of the state.
#pragma GCC visibility push(hidden)
extern "C" __thread kbench_cpu::ThreadState kbench_state;
extern "C" __thread const kbench_cpu::Index threadIdx, blockIdx, blockDim, gridDim;
#pragma GCC visibility pop
constexpr int warpSize = KBENCH_WAVE_SIZE;

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

namespace kbench_cpu {

template <class T>
struct Identity {
  using type = T;
};
template <class T>
struct Identity<volatile T> : Identity<T> {};
// T, for a parameter that is converted to it and has no say in deducing it.
template <class T>
using Same = typename Identity<T>::type;

template <class T>
concept Number = !__is_class(T) && requires(T value) {
  value * 1;
};

// What rewritten code uses.
template <long long Value>
constexpr long long kConstant = Value;
template <class T>
constexpr Size alignment() {
  return alignof(T);
}
template <Size Bytes>
constexpr Size alignment() {
  return Bytes;
}
struct DynamicShared {
  template <class T>
  operator T&() const {
    return *static_cast<T*>(kbench_state.dynamic_shared);
  }
};
extern "C" void kbench_gpu_assembly();  // Never defined.

// An argument's bytes may lie anywhere, which only the loads of wide vectors mind.
template <class T>
KBENCH_INLINE T argument(void* bytes) {
  if constexpr (alignof(T) <= 8) {
    return *static_cast<T*>(bytes);
  } else {
    alignas(T) unsigned char aligned[sizeof(T)];
    __builtin_memcpy(aligned, bytes, sizeof(T));
    return *reinterpret_cast<T*>(aligned);
  }
}

template <Size... Indices, class... Parameters>
KBENCH_INLINE void kbench_call(void (*kernel)(Parameters...), void* const* arguments) {
  if constexpr (sizeof...(Indices) == sizeof...(Parameters)) {
    kernel(argument<Parameters>(arguments[Indices])...);
  } else {
    kbench_call<Indices..., sizeof...(Indices)>(kernel, arguments);
  }
}

}  // namespace kbench_cpu

inline void __syncthreads(KBENCH_CALLER) { kbench_state.runtime->barrier(false, site); }
inline void __builtin_amdgcn_s_barrier(KBENCH_CALLER) { __syncthreads(site); }
inline int __syncthreads_count(int vote, KBENCH_CALLER) {
  return kbench_state.runtime->barrier(vote, site).yes;
}
inline int __syncthreads_or(int vote, KBENCH_CALLER) { return __syncthreads_count(vote, site) > 0; }
inline int __syncthreads_and(int vote, KBENCH_CALLER) { return !__syncthreads_or(!vote, site); }

#define KBENCH_AXIS(axis)                                                          \
  inline unsigned __builtin_amdgcn_workitem_id_##axis() { return threadIdx.axis; } \
  inline unsigned __builtin_amdgcn_workgroup_id_##axis() { return blockIdx.axis; } \
  inline unsigned short __builtin_amdgcn_workgroup_size_##axis() { return blockDim.axis; }
KBENCH_AXIS(x)
KBENCH_AXIS(y)
KBENCH_AXIS(z)
#undef KBENCH_AXIS

// Hints to a GPU's scheduler.
inline void __builtin_amdgcn_sched_barrier(int) {}
inline void __builtin_amdgcn_sched_group_barrier(int, int, int) {}
inline void __builtin_amdgcn_iglp_opt(int) {}
inline void __builtin_amdgcn_s_setprio(int) {}
inline void __builtin_amdgcn_s_waitcnt(int) {}

template <class T>
T __ldg(const T* address) {
  return *address;
}
template <class T>
T __builtin_nontemporal_load(const T* address) {
  return *address;
}
template <class T>
void __builtin_nontemporal_store(kbench_cpu::Same<T> value, T* address) {
  *address = value;
}

inline long long wall_clock64() { return kbench_state.runtime->nanoseconds(); }
inline long long clock64() { return wall_clock64(); }
inline long long clock() { return wall_clock64(); }

extern "C" {
void* memcpy(void*, const void*, size_t);
void* memset(void*, int, size_t);
void* malloc(size_t);
void free(void*);

inline int printf(const char* format, ...) {
  __builtin_va_list arguments;
  __builtin_va_start(arguments, format);
  const int length = kbench_state.runtime->print(format, arguments);
  __builtin_va_end(arguments);
  return length;
}

// What -fsanitize=object-size calls. Its record starts with a file and a line.
[[gnu::used]] inline void __ubsan_handle_type_mismatch_v1(void* record, void* address) {
  kbench_state.runtime->overrun(address, *static_cast<const kbench_cpu::Site*>(record));
}
}
inline void* operator new(size_t, void* place) noexcept { return place; }

[[noreturn]] inline void kbench_assert_fail(const char* expr, const char* file, int line) {
  kbench_state.runtime->trap(expr, {file, line});
  __builtin_trap();
}
[[noreturn]] inline void __trap(KBENCH_CALLER) {
  kbench_assert_fail(nullptr, site.file, site.line);
}
[[noreturn]] inline void abort(KBENCH_CALLER) { __trap(site); }
