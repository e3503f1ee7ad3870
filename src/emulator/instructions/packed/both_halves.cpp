// The commonest arithmetic on pairs of halves, with the host's own conversions.

#include "packed.h"

#ifdef __x86_64__
#include <immintrin.h>

namespace kbench::emulator::packed {
namespace both_halves {

enum class Operation : u8 { add, multiply, fuse };

// The product of two halves is exact. The sum is rounded to odd, so that it can be rounded again.
inline float fused(float a, float b, float c) {
  const float product = a * b;
  const float sum = product + c;
  const float of_c = sum - product;
  const float lost = (product - (sum - of_c)) + (c - of_c);
  const u32 is_inexact = std::fabs(lost) > 0;
  const u32 went_outward = (to_word(lost) ^ to_word(sum)) >> 31 & is_inexact;
  return from_word<float>((to_word(sum) - went_outward) | is_inexact);
}

template <Operation Does, int Arity>
[[gnu::target("avx2,f16c"), gnu::flatten]] void loop(const Formula::Arrays& arrays) {
  const u32 control = *static_cast<const u32*>(arrays.sources[Arity]);
  const int lanes = arrays.lanes & ~31;
  alignas(32) float values[3][2 * kMostLanes];
  for (int source = 0; source < Arity; ++source) {
    const auto* pairs = static_cast<const u32*>(arrays.sources[source]);
    alignas(32) u32 words[kMostLanes];
    for (int lane = 0; lane < lanes; ++lane) words[lane] = arranged(pairs[lane], control >> source);
    for (int half = 0; half < 2 * lanes; half += 8) {
      const __m128i eight = _mm_load_si128(reinterpret_cast<const __m128i*>(&words[half / 2]));
      _mm256_store_ps(&values[source][half], _mm256_cvtph_ps(eight));
    }
  }
  auto& [a, b, c] = values;
  for (int half = 0; half < 2 * lanes; ++half) {
    if constexpr (Does == Operation::add) a[half] += b[half];
    if constexpr (Does == Operation::multiply) a[half] *= b[half];
    if constexpr (Does == Operation::fuse) a[half] = fused(a[half], b[half], c[half]);
  }
  for (int half = 0; half < 2 * lanes; half += 8) {
    _mm_storeu_si128(static_cast<__m128i*>(arrays.result) + half / 8,
                     _mm256_cvtps_ph(_mm256_load_ps(&a[half]), _MM_FROUND_TO_NEAREST_INT));
  }
}

template <Operation Does, int Arity>
constexpr Formula kFormula{loop<Does, Arity>,
                           Number::u32,
                           false,
                           Arity + 1,
                           {Number::u32, Number::u32, Number::u32, Number::u32}};

}  // namespace both_halves

const Formula* formula_for_both(std::string_view plain) {
  using namespace both_halves;
  if (!__builtin_cpu_supports("avx2")) return nullptr;  // F16C is older.
  if (plain == "v_add_f16") return &kFormula<Operation::add, 2>;
  if (plain == "v_mul_f16") return &kFormula<Operation::multiply, 2>;
  return plain == "v_fma_f16" ? &kFormula<Operation::fuse, 3> : nullptr;
}

}  // namespace kbench::emulator::packed
#else
const kbench::emulator::Formula* kbench::emulator::packed::formula_for_both(std::string_view) {
  return nullptr;
}
#endif
