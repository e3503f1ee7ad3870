// What kernels use of PyTorch's headers. Layouts are those of the stand-in for the host half.
#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 10
#define C10_HOST_DEVICE __host__ __device__
#define C10_DEVICE __device__
#define C10_HOST __host__
#define C10_ALWAYS_INLINE __attribute__((always_inline)) inline
#define C10_RESTRICT __restrict__
#define C10_UNUSED [[maybe_unused]]
#define C10_LIKELY(...) (__builtin_expect(static_cast<bool>(__VA_ARGS__), 1))
#define C10_UNLIKELY(...) (__builtin_expect(static_cast<bool>(__VA_ARGS__), 0))
#define C10_WARP_SIZE KBENCH_WAVE_SIZE
#define C10_LAUNCH_BOUNDS_0 __launch_bounds__(256, 4)
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads, blocks)
#define CUDA_KERNEL_ASSERT(...) \
  ((__VA_ARGS__) ? (void)0 : kbench_assert_fail(#__VA_ARGS__, __FILE__, __LINE__));
#define CUDA_KERNEL_ASSERT_MSG(condition, message) CUDA_KERNEL_ASSERT(condition)

// clang-format off
namespace pybind11 { namespace literals {} }
namespace py = pybind11;
namespace c10 { namespace cuda {} namespace hip {} }
namespace at { using namespace c10; namespace indexing {} namespace native {} }
namespace at::cuda { using namespace c10::cuda; }
namespace at::hip { using namespace c10::hip; }
namespace torch { using namespace at; namespace autograd {} namespace nn::functional {} }

namespace c10 {
struct Half;
struct BFloat16;
}  // namespace c10

namespace at {
using Tensor = kbench_host_only;

template <class T> struct OpMathType { using type = T; };
template <> struct OpMathType<Half> { using type = float; };
template <> struct OpMathType<BFloat16> { using type = float; };
template <class T> using opmath_type = typename OpMathType<T>::type;

template <class T, bool IsCuda> struct AccumulateType {
  using type = std::conditional_t<std::is_same_v<T, bool>, bool,
      std::conditional_t<std::is_integral_v<T>, long,
          std::conditional_t<std::is_same_v<T, float> && !IsCuda, double, opmath_type<T>>>>;
};
template <class T, bool IsCuda> using acc_type = typename AccumulateType<T, IsCuda>::type;

template <class T> __device__ constexpr T ceil_div(T a, T b) { return (a + b - 1) / b; }
template <class T> __device__ constexpr T round_up(T a, T b) { return at::ceil_div(a, b) * b; }

template <class T> struct DefaultPtrTraits { using PtrType = T*; };
template <class T> struct RestrictPtrTraits { using PtrType = T* __restrict__; };

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = long>
class TensorAccessor {
 public:
  using PtrType = typename Traits<T>::PtrType;

  __device__ TensorAccessor(PtrType data, const Index* sizes, const Index* strides)
      : data_(data), sizes_(sizes), strides_(strides) {}
  __device__ Index size(Index i) const { return sizes_[i]; }
  __device__ Index stride(Index i) const { return strides_[i]; }
  __device__ T* data() const { return data_; }
  __device__ decltype(auto) operator[](Index i) const {
    T* const first = data_ + strides_[0] * i;
    if constexpr (N == 1) return *first;
    else return TensorAccessor<T, N - 1, Traits, Index>(first, sizes_ + 1, strides_ + 1);
  }

 private:
  PtrType data_;
  const Index* sizes_;
  const Index* strides_;
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = long>
class GenericPackedTensorAccessor {
 public:
  using PtrType = typename Traits<T>::PtrType;

  __device__ Index size(Index i) const { return sizes_[i]; }
  __device__ Index stride(Index i) const { return strides_[i]; }
  __device__ T* data() const { return data_; }
  __device__ decltype(auto) operator[](Index i) const {
    return TensorAccessor<T, N, Traits, Index>(data_, sizes_, strides_)[i];
  }

 private:
  PtrType data_;
  Index sizes_[N];
  Index strides_[N];
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, N, Traits, int>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, N, Traits, long>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = long>
using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, Traits, Index>;
}  // namespace at
// clang-format on
