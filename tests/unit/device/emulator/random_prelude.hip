// What the random kernels call. Each function is defined for every argument.
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using i8 = signed char;
using i16 = short;
using i32 = int;
using i64 = long long;
using f16 = __half;
using f16x2 = __half2;
using bf16 = __hip_bfloat16;
using f32 = float;
using f64 = double;

template <class T>
__device__ auto wrapping(T a) {
  if constexpr (sizeof(T) == 8)
    return u64(a);
  else
    return u32(a);
}

template <class T>
__device__ T divisor(T b) {
  return b == 0 || b == T(-1) ? T(7) : b;
}

template <class T, class Real>
__device__ T truncated(Real x) {
  constexpr bool kIsSigned = T(-1) < 0;
  constexpr Real kBeyond = Real(1ULL << (8 * sizeof(T) - 2)) * (kIsSigned ? 2 : 4);
  return x > (kIsSigned ? -kBeyond : -1) && x < kBeyond ? T(x) : T(3);
}

// Keeps the compiler from fusing a narrowing with the arithmetic before it, to round only once.
__device__ inline f32 apart(f32 x) {
  const volatile f32 kept = x;
  return kept;
}

// A NaN's sign and payload differ between machines.
template <class Real>
__device__ Real number(Real x) {
  return x == x ? x : Real(1.5);
}

// Neighbouring values have neighbouring ranks, and all NaNs one.
__device__ inline i64 rank(i64 bits, i64 size, bool is_nan) {
  return is_nan ? 0x7fffffffffffffff : bits < 0 ? ~size : size;
}
__device__ inline i64 rank(f64 x) {
  return rank(__double_as_longlong(x), __double_as_longlong(fabs(x)), x != x);
}
__device__ inline i64 rank(f32 x) {
  return rank(__float_as_int(x), __float_as_int(fabsf(x)), x != x);
}
__device__ inline i64 rank(f16 x) {
  return rank(__half_as_short(x), __half_as_short(x) & 0x7fff, __hisnan(x));
}
__device__ inline i64 rank(bf16 x) { return rank(f32(x)); }
__device__ inline i64 rank(f16x2 x) {
  return rank(__low2half(x)) ^ u64(rank(__high2half(x))) << 20;
}
template <class T>
__device__ i64 rank(T x) {
  return x;
}

// Most are of middling size, and some are any bits at all, or at the edges of the type.
template <class Real>
__device__ Real real_from(u64 bits) {
  switch (bits >> 8 & 15) {
    case 0:
      return number(Real(__longlong_as_double(bits)));
    case 1:
      return number(__uint_as_float(bits >> 32));
    case 2:
      return Real(i8(bits) % 3) / Real(i8(bits >> 16) % 2);
    case 3:
      return sizeof(Real) == 4 ? __uint_as_float(bits >> 40) : __longlong_as_double(bits >> 11);
    case 4:
      return Real(i8(bits)) / 2;
    default:
      return Real(i64(bits)) / Real(1ULL << (48 + bits % 16));
  }
}

__device__ inline f64 between(f64 low, f64 high, u64 bits) {
  return low + (high - low) * (f64(bits >> 11) * 0x1p-53);
}
