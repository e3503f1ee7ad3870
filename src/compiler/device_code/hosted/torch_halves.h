// at::Half and at::BFloat16. Arithmetic is in float; it is rounded unless an operand is a float or
// a double.
// clang-format off
#define KBENCH_MIXED(T, op, Result, Other, Wide)                                                    \
  __device__ inline Result operator op(T a, Other b) { return Wide(a) op Wide(b); }                 \
  __device__ inline Result operator op(Other a, T b) { return Wide(a) op Wide(b); }
#define KBENCH_OPERATOR(T, op)                                                                      \
  __device__ inline T operator op(const T& a, const T& b) { return float(a) op float(b); }          \
  __device__ inline T& operator op##=(T& a, const T& b) { return a = a op b; }                      \
  __device__ inline float& operator op##=(float& a, const T& b) { return a op##= float(b); }        \
  KBENCH_MIXED(T, op, float, float, float) KBENCH_MIXED(T, op, double, double, double)              \
  KBENCH_MIXED(T, op, T, int, T) KBENCH_MIXED(T, op, T, long, T)
// Without these, the vendor's own operators would make a comparison ambiguous.
#define KBENCH_COMPARISON(op)                                                                       \
  template <kbench_comparable A, kbench_comparable B>                                               \
  __device__ bool operator op(A a, B b) requires(kbench_narrow<A> || kbench_narrow<B>) {            \
    return kbench_widened(a) op kbench_widened(b);                                                  \
  }

#define KBENCH_NARROW(T, Native, narrow, widen)                                                     \
  namespace c10 {                                                                                   \
  struct alignas(2) T {                                                                             \
    using kbench_same_bits = Native;                                                                \
    struct from_bits_t {};                                                                          \
    unsigned short x;                                                                               \
                                                                                                    \
    T() = default;                                                                                  \
    __device__ static constexpr from_bits_t from_bits() { return {}; }                              \
    __device__ constexpr T(unsigned short bits, from_bits_t) : x(bits) {}                           \
    __device__ T(float value) : T(narrow(value)) {}                                                 \
    template <class N> requires std::is_same_v<N, Native>                                           \
    __device__ T(const N& value) { memcpy(&x, &value, sizeof x); }                                  \
    __device__ operator float() const { return widen(*reinterpret_cast<const Native*>(this)); }     \
    __device__ operator Native() const { return *reinterpret_cast<const Native*>(this); }           \
  };                                                                                                \
  KBENCH_OPERATOR(T, +) KBENCH_OPERATOR(T, -) KBENCH_OPERATOR(T, *) KBENCH_OPERATOR(T, /)           \
  __device__ inline T operator-(const T& a) { return -float(a); }                                   \
  __device__ inline T __ldg(const T* at) { return *at; }                                            \
  }
KBENCH_NARROW(Half, __half, __float2half, __half2float)
KBENCH_NARROW(BFloat16, __hip_bfloat16, __float2bfloat16, __bfloat162float)

namespace c10 {
template <class T> concept kbench_narrow = std::kbench_among<T, Half, BFloat16>;
template <class T> concept kbench_comparable = kbench_narrow<T> || std::is_arithmetic_v<T>;
template <class T> __device__ auto kbench_widened(T value) {
  return static_cast<at::opmath_type<T>>(value);
}
KBENCH_COMPARISON(==) KBENCH_COMPARISON(!=) KBENCH_COMPARISON(<)
KBENCH_COMPARISON(<=) KBENCH_COMPARISON(>) KBENCH_COMPARISON(>=)
}  // namespace c10

#define KBENCH_BITS(T, name, bits) \
  __device__ static constexpr c10::T name() { return {bits, c10::T::from_bits()}; }
#define KBENCH_LIMITS(T, count, smallest, step, inf, nan)                                           \
  template <> struct std::numeric_limits<c10::T> {                                                  \
    static constexpr bool is_specialized = true, is_integer = false, is_signed = true;              \
    static constexpr bool has_infinity = true, has_quiet_NaN = true;                                \
    static constexpr int digits = count;                                                            \
    KBENCH_BITS(T, lowest, 0x8000 + inf - 1) KBENCH_BITS(T, min, smallest)                          \
    KBENCH_BITS(T, max, inf - 1) KBENCH_BITS(T, epsilon, step) KBENCH_BITS(T, denorm_min, 1)        \
    KBENCH_BITS(T, infinity, inf) KBENCH_BITS(T, quiet_NaN, nan)                                    \
  };
KBENCH_LIMITS(Half, 11, 0x0400, 0x1400, 0x7c00, 0x7e00)
KBENCH_LIMITS(BFloat16, 8, 0x0080, 0x3c00, 0x7f80, 0x7fc0)

#undef KBENCH_LIMITS
#undef KBENCH_BITS
#undef KBENCH_NARROW
#undef KBENCH_COMPARISON
#undef KBENCH_OPERATOR
#undef KBENCH_MIXED
// clang-format on
