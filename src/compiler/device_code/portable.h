// A lean stand-in for the standard headers, the same on every compiler.
// It follows a backend's prelude, which has defined KBENCH_AMD, KBENCH_NVIDIA or KBENCH_CPU, and
// has declared __device__, size_t, printf, memcpy, memset, kbench_assert_fail and the global math
// functions that are listed below. hipRTC 6 has a few traits of its own, and its prelude says so
// with KBENCH_HAS_BASIC_TRAITS. With KBENCH_MACHINE_HEADERS the real ones have been read.

#if !KBENCH_MACHINE_HEADERS
// <cstdint> and <cstddef>. The 64-bit types are long long because hipRTC 6 has fixed them so.
#define KBENCH_INTEGER(bits, type)         \
  typedef signed type int##bits##_t;       \
  typedef unsigned type uint##bits##_t;    \
  namespace std {                          \
  using ::int##bits##_t, ::uint##bits##_t; \
  }
KBENCH_INTEGER(8, char)
KBENCH_INTEGER(16, short)
KBENCH_INTEGER(32, int)
KBENCH_INTEGER(64, long long)
KBENCH_INTEGER(ptr, long)
KBENCH_INTEGER(max, long)
#undef KBENCH_INTEGER
typedef long ptrdiff_t;
typedef unsigned char uchar;
typedef unsigned int uint;
typedef unsigned short ushort;
typedef unsigned long ulong;

#ifndef NULL
#define NULL nullptr
#endif
#ifndef offsetof
#define offsetof(type, member) __builtin_offsetof(type, member)
#endif

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : kbench_assert_fail(#__VA_ARGS__, __FILE__, __LINE__))
#endif

// <climits> and the macros of <cstdint>
#define CHAR_BIT 8
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define CHAR_MIN SCHAR_MIN
#define CHAR_MAX SCHAR_MAX
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-INT_MAX - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MIN (-LONG_MAX - 1)
#define LONG_MAX 9223372036854775807L
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MIN (-LLONG_MAX - 1)
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN LLONG_MIN
#define INT64_MAX LLONG_MAX
#define UINT64_MAX ULLONG_MAX
#define SIZE_MAX ULONG_MAX
#define INT32_C(value) value
#define UINT32_C(value) value##U
#define INT64_C(value) value##LL
#define UINT64_C(value) value##ULL

// <cfloat>
#define FLT_RADIX 2
#define FLT_MANT_DIG 24
#define FLT_MAX 3.40282347e+38F
#define FLT_MIN 1.17549435e-38F
#define FLT_TRUE_MIN 1.40129846e-45F
#define FLT_EPSILON 1.19209290e-7F
#define DBL_MANT_DIG 53
#define DBL_MAX 1.7976931348623157e+308
#define DBL_MIN 2.2250738585072014e-308
#define DBL_TRUE_MIN 4.9406564584124654e-324
#define DBL_EPSILON 2.2204460492503131e-16

// <cmath>
#if KBENCH_NVIDIA
#define INFINITY __builtin_bit_cast(float, 0x7f800000)
#define NAN __builtin_bit_cast(float, 0x7fc00000)
#define HUGE_VAL __builtin_bit_cast(double, 0x7ff0000000000000LL)
#else
#define INFINITY __builtin_huge_valf()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_huge_val()
#endif
#define HUGE_VALF INFINITY
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#endif

// <cuda_bf16.h>
#if !KBENCH_NVIDIA
using __nv_bfloat16 = __hip_bfloat16;
using __nv_bfloat162 = __hip_bfloat162;
#endif

// HIP's older names for the indices
#ifndef hipThreadIdx_x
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
#endif

// The usual ones of <hip/hip_math_constants.h>
#ifndef HIP_INF_F
#define HIP_INF_F INFINITY
#define HIP_NAN_F NAN
#define HIP_MAX_NORMAL_F FLT_MAX
#define HIP_PI_F 3.141592654F
#define HIP_L2E_F 1.442695041F
#define HIP_LN2_F 0.693147181F
#define HIP_SQRT_TWO_F 1.414213562F
#define HIP_SQRT_HALF_F 0.707106781F
#define HIP_SQRT_2OPI_F 0.797884561F
#endif

// clang-format off
namespace std {
using ::size_t, ::ptrdiff_t, ::printf, ::memcpy, ::memset;
using nullptr_t = decltype(nullptr);

using ::abs, ::isfinite, ::isinf, ::isnan, ::signbit;
#define KBENCH_MATH(name) ::name, ::name##f
using KBENCH_MATH(acos), KBENCH_MATH(acosh), KBENCH_MATH(asin), KBENCH_MATH(asinh),
    KBENCH_MATH(atan), KBENCH_MATH(atan2), KBENCH_MATH(atanh), KBENCH_MATH(cbrt), KBENCH_MATH(ceil),
    KBENCH_MATH(copysign), KBENCH_MATH(cos), KBENCH_MATH(cosh), KBENCH_MATH(erf), KBENCH_MATH(erfc),
    KBENCH_MATH(exp), KBENCH_MATH(exp2), KBENCH_MATH(expm1), KBENCH_MATH(fabs), KBENCH_MATH(fdim),
    KBENCH_MATH(floor), KBENCH_MATH(fma), KBENCH_MATH(fmax), KBENCH_MATH(fmin), KBENCH_MATH(fmod),
    KBENCH_MATH(frexp), KBENCH_MATH(hypot), KBENCH_MATH(ldexp), KBENCH_MATH(lgamma),
    KBENCH_MATH(llrint), KBENCH_MATH(llround), KBENCH_MATH(log), KBENCH_MATH(log10),
    KBENCH_MATH(log1p), KBENCH_MATH(log2), KBENCH_MATH(lrint), KBENCH_MATH(lround),
    KBENCH_MATH(modf), KBENCH_MATH(nearbyint), KBENCH_MATH(nextafter), KBENCH_MATH(pow),
    KBENCH_MATH(remainder), KBENCH_MATH(rint), KBENCH_MATH(round), KBENCH_MATH(scalbn),
    KBENCH_MATH(sin), KBENCH_MATH(sinh), KBENCH_MATH(sqrt), KBENCH_MATH(tan), KBENCH_MATH(tanh),
    KBENCH_MATH(tgamma), KBENCH_MATH(trunc);
#undef KBENCH_MATH

#if !KBENCH_MACHINE_HEADERS
#if !KBENCH_NVIDIA  // NVRTC has its own.
template <class T> class initializer_list {
  const T* first_ = nullptr;
  size_t size_ = 0;
  constexpr initializer_list(const T* first, size_t size) : first_(first), size_(size) {}

 public:
  constexpr initializer_list() = default;
  constexpr size_t size() const { return size_; }
  constexpr const T* begin() const { return first_; }
  constexpr const T* end() const { return first_ + size_; }
};
#endif

// std only nominates these, so a compiler that brings its own has no clash: its own win.
namespace kbench_std {

// <type_traits>
template <class T> struct type_identity { using type = T; };
#if !KBENCH_HAS_BASIC_TRAITS
template <class T, T V> struct integral_constant {
  static constexpr T value = V;
  using value_type = T;
  using type = integral_constant;
  __device__ constexpr operator T() const { return V; }
  __device__ constexpr T operator()() const { return V; }
};
template <bool B> using bool_constant = integral_constant<bool, B>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
template <bool B, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> : type_identity<T> {};
template <class A, class B> struct is_same : false_type {};
template <class T> struct is_same<T, T> : true_type {};
#endif
template <class A, class B> constexpr bool is_same_v = is_same<A, B>::value;
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <bool B, class T, class F> struct conditional : type_identity<T> {};
template <class T, class F> struct conditional<false, T, F> : type_identity<F> {};
template <bool B, class T, class F> using conditional_t = typename conditional<B, T, F>::type;
template <class...> using void_t = void;
template <class T> using type_identity_t = typename type_identity<T>::type;

#define KBENCH_TRANSFORM(name, ...)                               \
  template <class T> struct name : type_identity<__VA_ARGS__> {}; \
  template <class T> using name##_t = typename name<T>::type;
KBENCH_TRANSFORM(remove_const, T)
template <class T> struct remove_const<const T> : type_identity<T> {};
KBENCH_TRANSFORM(remove_volatile, T)
template <class T> struct remove_volatile<volatile T> : type_identity<T> {};
KBENCH_TRANSFORM(remove_reference, T)
template <class T> struct remove_reference<T&> : type_identity<T> {};
template <class T> struct remove_reference<T&&> : type_identity<T> {};
KBENCH_TRANSFORM(remove_cv, remove_const_t<remove_volatile_t<T>>)
KBENCH_TRANSFORM(remove_cvref, remove_cv_t<remove_reference_t<T>>)
KBENCH_TRANSFORM(remove_pointer, T)
template <class T> struct remove_pointer<T*> : type_identity<T> {};
template <class T> struct remove_pointer<T* const> : type_identity<T> {};
template <class T> struct remove_pointer<T* __restrict__> : type_identity<T> {};
KBENCH_TRANSFORM(add_const, const T)
KBENCH_TRANSFORM(underlying_type, __underlying_type(T))
template <class T> __device__ T kbench_by_value(T);
template <class T> __device__ T&& declval();
KBENCH_TRANSFORM(decay, decltype(kbench_std::kbench_by_value(kbench_std::declval<T>())))

template <class T, class... Ts> constexpr bool kbench_among = (is_same_v<remove_cv_t<T>, Ts> || ...);
template <class T, class C, class S, class I, class L, class LL> using kbench_same_rank =
    conditional_t<sizeof(T) == 1, C, conditional_t<sizeof(T) == 2, S, conditional_t<sizeof(T) == 4,
        I, conditional_t<kbench_among<T, long, unsigned long>, L, LL>>>>;
KBENCH_TRANSFORM(make_signed, kbench_same_rank<T, int8_t, short, int, long, int64_t>)
KBENCH_TRANSFORM(make_unsigned, kbench_same_rank<T, uint8_t, ushort, uint, ulong, uint64_t>)
#undef KBENCH_TRANSFORM

template <class T, class... Ts> struct common_type : decay<T> {};
template <class A, class B, class... Ts> struct common_type<A, B, Ts...>
    : common_type<decltype(true ? kbench_std::declval<A>() : kbench_std::declval<B>()), Ts...> {};
template <class... Ts> using common_type_t = typename common_type<Ts...>::type;

#define KBENCH_PREDICATE(name, ...)                           \
  template <class T> constexpr bool name##_v = (__VA_ARGS__); \
  KBENCH_PREDICATE_CLASS(name)
#if KBENCH_HAS_BASIC_TRAITS
#define KBENCH_PREDICATE_CLASS(name)
#else
#define KBENCH_PREDICATE_CLASS(name) template <class T> struct name : bool_constant<name##_v<T>> {};
#endif
KBENCH_PREDICATE(is_floating_point, kbench_among<T, float, double, long double>)
KBENCH_PREDICATE(is_integral, kbench_among<T, bool, char, int8_t, uint8_t, short, ushort, int, uint,
                                           long, ulong, int64_t, uint64_t>)
KBENCH_PREDICATE(is_arithmetic, is_integral_v<T> || is_floating_point_v<T>)
KBENCH_PREDICATE(is_signed, is_floating_point_v<T> ||
                                kbench_among<T, char, int8_t, short, int, long, int64_t>)
#undef KBENCH_PREDICATE_CLASS
#define KBENCH_PREDICATE_CLASS(name) template <class T> struct name : bool_constant<name##_v<T>> {};
KBENCH_PREDICATE(is_unsigned, is_integral_v<T> && !is_signed_v<T>)
KBENCH_PREDICATE(is_void, kbench_among<T, void>)
KBENCH_PREDICATE(is_const, !is_same_v<T, remove_const_t<T>>)
KBENCH_PREDICATE(is_pointer, !is_same_v<T, remove_pointer_t<T>>)
KBENCH_PREDICATE(is_reference, !is_same_v<T, remove_reference_t<T>>)
KBENCH_PREDICATE(is_enum, __is_enum(T))
KBENCH_PREDICATE(is_class, __is_class(T))
KBENCH_PREDICATE(is_trivially_copyable, __is_trivially_copyable(T))
#undef KBENCH_PREDICATE_CLASS
#undef KBENCH_PREDICATE

// <utility> and <algorithm>. The empty pack ranks each function below a global one of its name, so
// that `using namespace std` makes no call ambiguous.
#if !KBENCH_NVIDIA  // NVRTC has its own.
template <class T> constexpr remove_reference_t<T>&& move(T&& value) {
  return static_cast<remove_reference_t<T>&&>(value);
}
template <class T> constexpr T&& forward(remove_reference_t<T>& value) {
  return static_cast<T&&>(value);
}
#endif
#define KBENCH_ALGORITHM template <class T, class... None> __device__ constexpr
KBENCH_ALGORITHM void swap(T& a, T& b, None...) { T kept = a; a = b; b = kept; }
KBENCH_ALGORITHM T min(T a, T b, None...) requires(sizeof...(None) == 0) { return b < a ? b : a; }
KBENCH_ALGORITHM T max(T a, T b, None...) requires(sizeof...(None) == 0) { return a < b ? b : a; }
KBENCH_ALGORITHM T clamp(T x, T lo, T hi, None...) { return x < lo ? lo : hi < x ? hi : x; }
KBENCH_ALGORITHM T min(initializer_list<T> values) {
  T least = *values.begin();
  for (T value : values) least = kbench_std::min(least, value);
  return least;
}
KBENCH_ALGORITHM T max(initializer_list<T> values) {
  T most = *values.begin();
  for (T value : values) most = kbench_std::max(most, value);
  return most;
}
#undef KBENCH_ALGORITHM
template <class To, class From> __device__ constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

}  // namespace kbench_std
using namespace kbench_std;

// <limits>. A type that is not listed is an error, where the real header would give zeros.
template <class T> struct numeric_limits;
template <class T> struct numeric_limits<const T> : numeric_limits<T> {};
#define KBENCH_LIMITS(T, real, bits, least, smallest, most, step, tiny, inf, nan)             \
  template <> struct numeric_limits<T> {                                                      \
    static constexpr bool is_specialized = true, is_integer = !real, is_signed = least != 0;  \
    static constexpr bool has_infinity = real, has_quiet_NaN = real;                          \
    static constexpr int digits = bits;                                                       \
    __device__ static constexpr T lowest() { return least; }                                  \
    __device__ static constexpr T min() { return smallest; }                                  \
    __device__ static constexpr T max() { return most; }                                      \
    __device__ static constexpr T epsilon() { return step; }                                  \
    __device__ static constexpr T denorm_min() { return tiny; }                               \
    __device__ static constexpr T infinity() { return inf; }                                  \
    __device__ static constexpr T quiet_NaN() { return nan; }                                 \
  };
KBENCH_LIMITS(float, true, 24, -FLT_MAX, FLT_MIN, FLT_MAX, FLT_EPSILON, FLT_TRUE_MIN, INFINITY, NAN)
KBENCH_LIMITS(double, true, 53, -DBL_MAX, DBL_MIN, DBL_MAX, DBL_EPSILON, DBL_TRUE_MIN, HUGE_VAL,
              __builtin_bit_cast(double, 0x7ff8000000000000LL))
#define KBENCH_INTEGER_LIMITS(T, least, most) \
  KBENCH_LIMITS(T, false, sizeof(T) * 8 - (least != 0), least, least, most, 0, 0, 0, 0)
KBENCH_INTEGER_LIMITS(char, CHAR_MIN, CHAR_MAX)
KBENCH_INTEGER_LIMITS(int8_t, SCHAR_MIN, SCHAR_MAX)
KBENCH_INTEGER_LIMITS(uint8_t, 0, UCHAR_MAX)
KBENCH_INTEGER_LIMITS(short, SHRT_MIN, SHRT_MAX)
KBENCH_INTEGER_LIMITS(ushort, 0, USHRT_MAX)
KBENCH_INTEGER_LIMITS(int, INT_MIN, INT_MAX)
KBENCH_INTEGER_LIMITS(uint, 0, UINT_MAX)
KBENCH_INTEGER_LIMITS(long, LONG_MIN, LONG_MAX)
KBENCH_INTEGER_LIMITS(ulong, 0, ULONG_MAX)
KBENCH_INTEGER_LIMITS(int64_t, LLONG_MIN, LLONG_MAX)
KBENCH_INTEGER_LIMITS(uint64_t, 0, ULLONG_MAX)
#undef KBENCH_INTEGER_LIMITS
#undef KBENCH_LIMITS
#endif

}  // namespace std
// clang-format on
