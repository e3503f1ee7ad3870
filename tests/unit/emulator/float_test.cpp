#include <numbers>

#include "alu_references.h"

namespace kbench::emulator::testing::alu::floating {

class VectorFloats : public OnArch {};

template <class F>
bool is_signalling(F value) {
  constexpr Kind kKind = Kind::of<F>();
  return kKind.is_nan(bits_of(value)) && !bit(value, kKind.fraction - 1);
}

template <class F>
bool is_denormal(F value) {
  return value != 0 && (bits_of(value) & Kind::of<F>().infinity()) == 0;
}

template <class F>
F normal(F value) {
  return is_denormal(value) ? F(value * 0) : value;
}

template <class F>
F unfused(F a, F b, F d) {
  return normal(F(normal(F(normal(a) * normal(b))) + normal(d)));
}

template <class F>
void add_arithmetic(Cases& c) {
  const std::string type = ending<F>();
  c.add("v_add" + type, [](F a, F b) { return F(a + b); });
  c.add("v_mul" + type, [](F a, F b) { return F(a * b); });
  c.add("v_fma" + type, fused<F>);
  c.add("v_floor" + type, [](F a) { return F(std::floor(Exact{a})); });
  c.add("v_ceil" + type, [](F a) { return F(std::ceil(Exact{a})); });
  c.add("v_trunc" + type, [](F a) { return F(std::trunc(Exact{a})); });
  c.add("v_rndne" + type, [](F a) { return F(std::nearbyint(Exact{a})); });
  c.add("v_fract" + type, [](F a) {
    const F fraction(a - F(std::floor(Exact{a})));
    return fraction == 1 ? from_bits<F>(bits_of(fraction) - 1) : fraction;
  });
  using Exponent = std::conditional_t<sizeof(F) == 2, i16, i32>;
  static constexpr auto kExponent = [](F a) {
    return static_cast<Exponent>(a != 0 && std::isfinite(Exact{a}) ? std::ilogb(Exact{a}) + 1 : 0);
  };
  c.add("v_frexp_exp" + ending<Exponent>() + type, kExponent);
  c.add("v_frexp_mant" + type, [](F a) { return F(std::ldexp(Exact{a}, -kExponent(a))); });
  c.add("v_ldexp" + type, [](F a, Exponent by) { return F(std::ldexp(Exact{a}, by)); });
  if (sizeof(F) == 8) return;
  c.add("v_sub" + type, [](F a, F b) { return F(a - b); });
  c.add("v_subrev" + type, [](F a, F b) { return F(b - a); });
  const std::string accumulate = "v_mov_b32 %0, %4\n";
  const std::string three = sizeof(F) == 2 ? "0x4200" : "0x40400000";
  if (c.has(sizeof(F) == 2 ? kRdna : kRdna | k942 | k950)) {
    c.add(accumulate + "v_fmac" + type + " %0, %2, %3", fused<F>);
    c.add("v_fmaak" + type + " %0, %2, %3, " + three, [](F a, F b) { return fused(a, b, F(3)); });
    c.add("v_fmamk" + type + " %0, %2, " + three + ", %3",
          [](F a, F b) { return fused(a, F(3), b); });
  }
  if (c.has(sizeof(F) == 2 ? kCdna : k90a)) {
    c.add("v_mad" + type, unfused<F>);
    c.add(accumulate + "v_mac" + type + " %0, %2, %3", unfused<F>);
    c.add("v_madak" + type + " %0, %2, %3, " + three, [](F a, F b) { return unfused(a, b, F(3)); });
  }
}

template <class F, F (*Choose)(F, F)>
F unless_signalling(F a, F b) {
  return is_signalling(a) || is_signalling(b) ? F(NAN) : Choose(a, b);
}

template <class F, F (*Choose)(F, F)>
F unless_nan(F a, F b) {
  return std::isunordered(Exact{a}, Exact{b}) ? F(NAN) : Choose(a, b);
}

template <class F, F (*Min)(F, F), F (*Max)(F, F)>
void add_extremes(Cases& c, const std::string& min, const std::string& max, int archs) {
  const std::string type = ending<F>();
  if (!c.has(archs)) return;
  c.add("v_" + min + type, Min);
  c.add("v_" + max + type, Max);
  if (sizeof(F) == 8) return;
  c.add("v_" + min + "3" + type, [](F a, F b, F d) { return Min(Min(a, b), d); });
  c.add("v_" + max + "3" + type, [](F a, F b, F d) { return Max(Max(a, b), d); });
  if (c.has(kRdna)) {
    c.add("v_" + min + max + type, [](F a, F b, F d) { return Max(Min(a, b), d); });
    c.add("v_" + max + min + type, [](F a, F b, F d) { return Min(Max(a, b), d); });
  }
  if (min != "min") return;
  c.add("v_med3" + type, [](F a, F b, F d) {
    if (std::isnan(Exact{a}) || std::isunordered(Exact{b}, Exact{d})) return Min(Min(a, b), d);
    return Min(Min(Max(a, b), Max(b, d)), Max(a, d));
  });
}

template <class F>
bool is_in_class(F a, u32 classes) {
  const Exact value = a;
  if (std::isnan(value)) return bit(classes, is_signalling(a) ? 0 : 1);
  if (std::isinf(value)) return bit(classes, value < 0 ? 2 : 9);
  if (is_denormal(a)) return bit(classes, value < 0 ? 4 : 7);
  if (value == 0) return bit(classes, std::signbit(value) ? 5 : 6);
  return bit(classes, value < 0 ? 3 : 8);
}

// Near a zero, the rounding of pi would show.
Exact sine_of_turns(Exact turns) {
  if (turns == 0) return turns;
  const Exact part = std::fmod(turns, 1);
  return std::fmod(part, 0.5L) == 0 ? 0 : std::sin(part * 2 * std::numbers::pi_v<Exact>);
}

template <class F, class Function>
void add_function(Cases& c, const std::string& name, Function, u64 ulps) {
  const auto reference = [](F a) {
    return sizeof(F) == 4 ? normal(F(Function{}(normal(a)))) : F(Function{}(a));
  };
  c.add(name + ending<F>(), reference, kAll, ulps);
}

template <class F>
void add_type(Cases& c) {
  add_arithmetic<F>(c);
  add_extremes<F, unless_signalling<F, lower<F>>, unless_signalling<F, higher<F>>>(c, "min", "max",
                                                                                   kAll & ~k1201);
  add_extremes<F, lower<F>, higher<F>>(c, "min", "max", k1201);
  add_extremes<F, unless_nan<F, lower<F>>, unless_nan<F, higher<F>>>(c, "minimum", "maximum",
                                                                     k1201);
  add_comparisons<F>(c, "v_cmp_", "lg");
  c.add("v_cmp_class" + ending<F>(), is_in_class<F>);
  c.add("v_cmp_class" + ending<F>() + " VCC, -|%2|, %3", [](F a, u32 classes) {
    return is_in_class(from_bits<F>(bits_of(a) | Kind::of<F>().sign()), classes);
  });
  c.add("v_cmp_class" + ending<F>() + " VCC, -2.0, %2",
        [](u32 classes) { return bit(classes, 3); });

  const u64 ulps = sizeof(F) == 2 ? 0 : 1;
  const auto add = [&](const char* name, auto function) {
    add_function<F>(c, name, function, ulps);
  };
  add("v_rcp", [](Exact a) { return 1 / a; });
  add("v_sqrt", [](Exact a) { return std::sqrt(a); });
  add("v_rsq", [](Exact a) { return 1 / std::sqrt(a); });
  if constexpr (sizeof(F) < 8) {
    add("v_exp", [](Exact a) { return std::exp2(a); });
    add("v_log", [](Exact a) { return std::log2(a); });
    c.add("v_sin" + ending<F>(), [](F a) { return F(sine_of_turns(a)); });
    c.add("v_cos" + ending<F>(),
          [](F a) { return F(sine_of_turns(std::fmod(Exact{a}, 1) + 0.25)); });
  }
}

void add_rarities(Cases& c) {
  c.add("v_mul_legacy_f32", [](float a, float b) { return a != 0 && b != 0 ? a * b : 0; });
  c.add("v_cmp_class_f64 VCC, 0x7ff00000, %2", [](u32 classes) { return bit(classes, 9); });
  c.add("v_div_fixup_f16 %0, %4, %3, %2", [](F16 n, F16 d, F16 q) {
    const bool is_plain = n != 0 && d != 0 && std::isfinite(n * d);
    if (!is_plain) return F16(n / d);
    if (std::max(std::ilogb(Exact{n}), -15) - std::ilogb(Exact{d}) < -25) return F16(n / d * 0);
    return F16(std::copysign(std::isnan(Exact{q}) ? INFINITY : Exact{q}, n / d));
  });
  // The direction (1, -4, 2) meets the face of -y, and (4, 1, 2) that of +x.
  c.add("v_cubeid_f32 %0, 1.0, -4.0, 2.0", [](u32) { return 3.0F; });
  c.add("v_cubetc_f32 %0, 1.0, -4.0, 2.0", [](u32) { return -2.0F; });
  c.add("v_cubema_f32 %0, 1.0, -4.0, 2.0", [](u32) { return -8.0F; });
  c.add("v_cubesc_f32 %0, 4.0, 1.0, 2.0", [](u32) { return -2.0F; });
  if (c.has(kCdna)) {
    c.add("v_cmp_tru_f32", [](float, float) { return true; });
    c.add("v_mul_f64 %0, %4, 1.0\nv_fmac_f64 %0, %2, %3", fused<double>);
    c.add("v_fma_f16 %0, 1.0, 2.0, 1.0", [](u32) { return 0x5a5a4200; });
    c.add("v_fma_legacy_f16 %0, 1.0, 2.0, 1.0", [](u32) { return 0x4200; });
  } else {
    c.add("v_fma_dx9_zero_f32",
          [](float a, float b, float d) { return a != 0 && b != 0 ? fused(a, b, d) : d; });
  }
  if (!c.has(k950)) return;
  c.add("v_minimum3_f32 %0, %2, %3, %3", unless_nan<float, lower<float>>);
  c.add("v_maximum3_f32 %0, %2, %2, %3", unless_nan<float, higher<float>>);
}

TEST_P(VectorFloats, ComputeWhatTheInstructionSetSays) {
  Cases cases(GetParam(), Cases::Unit::vector);
  add_type<F16>(cases);
  add_type<float>(cases);
  add_type<double>(cases);
  add_rarities(cases);
  cases.check();
}

INSTANTIATE_TEST_SUITE_P(Amd, VectorFloats, four_archs(), arch_name);
INSTANTIATE_TEST_SUITE_P(Rocm7, VectorFloats, ::testing::Values("gfx950"), arch_name);

}  // namespace kbench::emulator::testing::alu::floating
