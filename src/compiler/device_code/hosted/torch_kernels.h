// PyTorch's helpers for kernels, from ATen/cuda and THC.
// clang-format off
#define CUDA_KERNEL_LOOP_TYPE(i, n, Index)                                       \
  long kbench_index = long(blockIdx.x) * blockDim.x + threadIdx.x;               \
  for (Index i = kbench_index; kbench_index < (n);                               \
       kbench_index += long(blockDim.x) * gridDim.x, i = kbench_index)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)

namespace at::cuda::detail { enum : int { CUDA_NUM_THREADS = 1024 }; }

template <class T> __device__ T gpuAtomicAdd(T* at, std::type_identity_t<T> value) {
  if constexpr (std::kbench_among<T, float, double, int>) return atomicAdd(at, value);
  else return kbench_atomic_update(at, [=](T old) { return T(old + value); });
}
template <class T> __device__ void gpuAtomicAddNoReturn(T* at, std::type_identity_t<T> value) {
  gpuAtomicAdd(at, value);
}
#define KBENCH_ATOMIC(name, ...)                                                 \
  template <class T> __device__ T name(T* at, std::type_identity_t<T> value) {   \
    return kbench_atomic_update(at, [=](T old) { return T(__VA_ARGS__); });      \
  }
KBENCH_ATOMIC(gpuAtomicMul, old * value)
KBENCH_ATOMIC(gpuAtomicMax, value != value || old < value ? value : old)
KBENCH_ATOMIC(gpuAtomicMin, value != value || value < old ? value : old)
#undef KBENCH_ATOMIC
#if !KBENCH_CPU  // Its atomicAdd takes any type.
template <class T> requires std::kbench_among<T, c10::Half, c10::BFloat16, long>
__device__ T atomicAdd(T* at, std::type_identity_t<T> value) { return gpuAtomicAdd(at, value); }
#endif

#define KBENCH_SHUFFLE(name, shuffle)                                                       \
  template <class T> __device__ __attribute__((always_inline)) inline                       \
  T name(T value, int lane, int width = warpSize, unsigned mask = 0xffffffff) {             \
    return T(shuffle(mask, at::opmath_type<T>(value), lane, width));                        \
  }
KBENCH_SHUFFLE(WARP_SHFL, __shfl_sync) KBENCH_SHUFFLE(WARP_SHFL_XOR, __shfl_xor_sync)
KBENCH_SHUFFLE(WARP_SHFL_UP, __shfl_up_sync) KBENCH_SHUFFLE(WARP_SHFL_DOWN, __shfl_down_sync)
#undef KBENCH_SHUFFLE
    // clang-format on
