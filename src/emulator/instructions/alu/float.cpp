// The vector unit's floating-point arithmetic.
#include <algorithm>

#include "floats.h"
#include "names.h"
#include "parts.h"

namespace kbench::emulator::alu::floating {

template <class Float>
Float fused(Float a, Float b, Float c) {
  if constexpr (std::is_same_v<Float, Half>) {
    return Half(double{a} * double{b} + double{c});
  } else {
    return std::fma(a, b, c);
  }
}

// The older multiply-add rounds twice, and has no denormals whatever MODE says.
template <class Float>
Float unfused(Float a, Float b, Float c) {
  return flushed(Float(flushed(Float(flushed(a) * flushed(b))) + flushed(c)));
}

template <class Float>
void add_arithmetic(Table& table) {
  add(table, typed<Float>("v_add"), wide_formula_of([](Float a, Float b) { return Float(a + b); }));
  add(table, typed<Float>("v_mul"), wide_formula_of([](Float a, Float b) { return Float(a * b); }));
  const Formula* fma = wide_formula_of([](Float a, Float b, Float c) { return fused(a, b, c); });
  add(table, typed<Float>("v_fma v_fmaak v_fmamk"), fma, kKeepsHigh);
  add(table, typed<Float>("v_fmac"), fma, kAccumulates);
  if constexpr (std::is_same_v<Float, Half>) add(table, "v_fma_legacy_f16", fma);
  if constexpr (!std::is_same_v<Float, double>) {
    add(table, typed<Float>("v_sub"), [](Float a, Float b) { return Float(a - b); });
    add(table, typed<Float>("v_subrev"), [](Float a, Float b) { return Float(b - a); });
    const Formula* mad = formula_of([](Float a, Float b, Float c) { return unfused(a, b, c); });
    add(table, typed<Float>("v_mad v_madak v_madmk"), mad, kKeepsHigh);
    add(table, typed<Float>("v_mac"), mad, kAccumulates | kKeepsHigh);
    if constexpr (std::is_same_v<Float, Half>) add(table, "v_mad_legacy_f16", mad);
  }
}

// In Direct3D 9, zero times anything is zero.
float legacy_product(float a, float b) { return a == 0 || b == 0 ? 0 : a * b; }

void add_legacy(Table& table) {
  add(table, "v_mul_legacy_f32 v_mul_dx9_zero_f32",
      [](float a, float b) { return legacy_product(a, b); });
  add(table, "v_mad_legacy_f32", [](float a, float b, float c) {
    return unfused(legacy_product(flushed(a), flushed(b)), 1.0F, c);
  });
  const Formula* fma = formula_of(
      [](float a, float b, float c) { return a == 0 || b == 0 ? c : std::fma(a, b, c); });
  add(table, "v_fma_dx9_zero_f32", fma);
  add(table, "v_fmac_dx9_zero_f32", fma, kAccumulates);
  add(table, "v_mullit_f32", [](float a, float b, float c) {
    constexpr float kLowest = std::numeric_limits<float>::lowest();
    return b > kLowest && c > 0 ? legacy_product(a, b) : kLowest;
  });
}

// Unlike std::rint, whatever the rounding mode.
template <class Real>
Real nearest_even(Real value) {
  const Real whole = std::trunc(value);
  const Real oddness = std::fabs(whole - std::trunc(whole / 2) * 2);
  const Real rest = std::fabs(value - whole) + oddness * (std::numeric_limits<Real>::epsilon() / 2);
  return whole + std::copysign(rest > Real{0.5} ? Real{1} : 0, value);
}

template <class Float>
void add_rounding(Table& table) {
  using Real = Host<Float>;
  const auto add_wide = [&](std::string_view name, auto row) {
    add(table, typed<Float>(name), wide_formula_of(row));
  };
  add_wide("v_floor", [](Float a) { return Float(std::floor(Real{a})); });
  add_wide("v_ceil", [](Float a) { return Float(std::ceil(Real{a})); });
  add_wide("v_trunc", [](Float a) { return Float(std::trunc(Real{a})); });
  add_wide("v_rndne", [](Float a) { return Float(nearest_even(Real{a})); });
  add_wide("v_fract", [](Float a) {
    constexpr Real kBelowOne = 1 - Real{0.5} / Format<Float>::kLeastNormal;
    return Float(std::min(a - std::floor(Real{a}), Real{kBelowOne}));
  });
}

template <class Float>
Float scaled(Float value, int exponent) {
  if constexpr (std::is_same_v<Float, double>) {
    return std::ldexp(value, exponent);
  } else {
    const u64 power = static_cast<u64>(std::clamp(exponent, -300, 300) + Format<double>::kBias);
    return Float(double{value} * std::bit_cast<double>(power << Format<double>::kFraction));
  }
}

template <class Float, class Exponent>
void add_exponents(Table& table) {
  using Real = Host<Float>;
  add(table, typed<Float>("v_ldexp"), [](Float a, Exponent by) { return scaled(a, by); });
  add(table, typed<Float>("v_frexp_mant"), [](Float a) {
    int exponent = 0;
    return Float(std::frexp(Real{a}, &exponent));
  });
  add(table, typed<Float>(typed<Exponent>("v_frexp_exp")), [](Float a) {
    int exponent = 0;
    if (std::isfinite(Real{a})) std::frexp(Real{a}, &exponent);
    return static_cast<Exponent>(exponent);
  });
}

// Where a direction meets a cube map.
struct CubePoint {
  float face, s, t, major_axis;
};

CubePoint on_cube(float x, float y, float z) {
  if (std::fabs(z) >= std::fabs(x) && std::fabs(z) >= std::fabs(y)) {
    return z < 0 ? CubePoint{5, -x, -y, z} : CubePoint{4, x, -y, z};
  }
  if (std::fabs(y) >= std::fabs(x)) return y < 0 ? CubePoint{3, x, -z, y} : CubePoint{2, x, z, y};
  return x < 0 ? CubePoint{1, z, -y, x} : CubePoint{0, -z, -y, x};
}

void add_cube(Table& table) {
  add(table, "v_cubeid_f32", [](float x, float y, float z) { return on_cube(x, y, z).face; });
  add(table, "v_cubesc_f32", [](float x, float y, float z) { return on_cube(x, y, z).s; });
  add(table, "v_cubetc_f32", [](float x, float y, float z) { return on_cube(x, y, z).t; });
  add(table, "v_cubema_f32",
      [](float x, float y, float z) { return 2 * on_cube(x, y, z).major_axis; });
}

template <class Float, class Exponent>
void add_type(Table& table) {
  add_arithmetic<Float>(table);
  add_rounding<Float>(table);
  add_exponents<Float, Exponent>(table);
}

}  // namespace kbench::emulator::alu::floating

void kbench::emulator::add_float(Table& table) {
  alu::floating::add_type<Half, i16>(table);
  alu::floating::add_type<float, i32>(table);
  alu::floating::add_type<double, i32>(table);
  alu::floating::add_legacy(table);
  alu::floating::add_cube(table);
  alu::add_extremes(table);
  alu::add_division(table);
  alu::add_transcendentals(table);
}
