// Reading and writing elements of any type, 16 bytes at a time.
#pragma once

#include "reduce.h"

namespace kbench::kernels {

template <class T>
constexpr int kPerPack = 16 / sizeof(T);

template <class T, int kCount = kPerPack<T>>
struct alignas(sizeof(T) * kCount < 16 ? sizeof(T) * kCount : 16) Pack {
  T element[kCount];
};

// Exactly, in the narrowest type that has arithmetic.
template <class T>
__device__ T widen(T value) {
  return value;
}
__device__ inline float widen(BFloat value) { return same_bits<float>(u32{value.bits} << 16); }
__device__ inline float widen(Half value) {
#if defined(KBENCH_NVIDIA)
  float wide;
  asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(value.bits));
  return wide;
#elif defined(KBENCH_AMD)
  return same_bits<_Float16>(value.bits);
#else
  // In a float's fields a half is too small by 2^112, even when it is subnormal.
  const u32 magnitude = (value.bits & 0x7fffU) << 13;
  const u32 finite = same_bits<u32>(same_bits<float>(magnitude) * 0x1p112F);
  const u32 sign = (value.bits & 0x8000U) << 16;
  return same_bits<float>(sign | (magnitude >= 0x0f800000U ? magnitude | 0x7f800000U : finite));
#endif
}

// To a near value of the type. Any near value makes a good input, so ties need no care.
template <class T>
__device__ T narrow(float value) {
  return static_cast<T>(value);
}
template <>
__device__ inline BFloat narrow<BFloat>(float value) {
  return {static_cast<unsigned short>((same_bits<u32>(value) + 0x8000U) >> 16)};
}
template <>
__device__ inline Half narrow<Half>(float value) {
  const u32 magnitude = same_bits<u32>(least(fabsf(value), 65504.0F) * 0x1p-112F);
  const u32 sign = (same_bits<u32>(value) >> 16) & 0x8000U;
  return {static_cast<unsigned short>(sign | ((magnitude + 0x1000U) >> 13))};
}

template <class T>
constexpr bool kIsInteger = decltype(widen(T{}))(0.5) != 0.5;

}  // namespace kbench::kernels
