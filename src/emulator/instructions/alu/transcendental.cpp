// Reciprocals, roots, exponentials and sines. Hardware approximates them; these are rounded values.
#include <numbers>

#include "floats.h"
#include "names.h"
#include "parts.h"

namespace kbench::emulator::alu::transcendental {

// In 32 bits these have no denormals, whatever MODE says. gfx12's v_s_ forms write a scalar.
template <class Function>
void add_function(Table& table, const std::string& name, Function) {
  const std::string names = "v_" + name + " v_s_" + name;
  add(table, typed<Half>(names), [](Half a) { return Half(Function{}(double{a})); });
  add(table, typed<float>(names),
      [](float a) { return flushed(static_cast<float>(Function{}(flushed(a)))); });
}

// Angles are in turns. They are folded exactly, so that zeros fall where they should.
double sine(double turns) {
  if (turns == 0) return turns;
  const double near = turns - std::round(turns);
  const double folded = std::fabs(near) > 0.25 ? std::copysign(0.5, near) - near : near;
  return std::sin(2 * std::numbers::pi * folded);
}

double cosine(double turns) { return sine(0.25 - std::fabs(turns - std::round(turns))); }

template <class Float>
void add_sines(Table& table) {
  add(table, typed<Float>("v_sin"), [](Float a) { return Float(sine(a)); });
  add(table, typed<Float>("v_cos"), [](Float a) { return Float(cosine(a)); });
}

// The bits after the binary point.
constexpr std::array<u64, 19> kTwoOverPi{
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
    0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
constexpr int kBitsOfTwoOverPi = 1201;  // That the hardware has.

// 53 bits of 2/pi, to reduce an angle with. For a large angle they start later, as the first ones
// would only add whole turns, and for the largest they are scaled up to stay clear of denormals.
double segment_of_two_over_pi(double angle, u32 segment) {
  const int exponent = biased_exponent(angle);
  const int first = static_cast<int>(segment % 32) * 53 + std::max(exponent - 1077, 0);
  const int scale = (exponent >= 1968 ? 128 : 0) - 53 - first;
  u64 bits = 0;
  for (int n = first; n < first + 53; ++n) {
    const bool is_kept = n < kBitsOfTwoOverPi && scale + (first + 52 - n) >= -1074;
    bits = bits << 1 | (is_kept ? kTwoOverPi[n / 64] >> (63 - n % 64) & 1 : 0);
  }
  return std::ldexp(static_cast<double>(bits), scale);
}

}  // namespace kbench::emulator::alu::transcendental

void kbench::emulator::alu::add_transcendentals(Table& table) {
  using namespace transcendental;
  add_function(table, "rcp", [](auto a) { return 1 / a; });
  add_function(table, "sqrt", [](auto a) { return std::sqrt(a); });
  add_function(table, "rsq", [](double a) { return 1 / std::sqrt(a); });
  add_function(table, "exp", [](auto a) { return std::exp2(a); });
  add_function(table, "log", [](auto a) { return std::log2(a); });
  table.add("v_rcp_iflag_f32", Meaning(*table.find("v_rcp_f32")));
  table.add("v_exp_legacy_f32", Meaning(*table.find("v_exp_f32")));
  table.add("v_log_legacy_f32", Meaning(*table.find("v_log_f32")));
  add_sines<Half>(table);
  add_sines<float>(table);

  add(table, "v_rcp_f64", [](double a) { return 1 / a; });
  add(table, "v_sqrt_f64", [](double a) { return std::sqrt(a); });
  add(table, "v_rsq_f64", [](double a) { return 1 / std::sqrt(a); });
  add(table, "v_trig_preop_f64", [](double a, u32 n) { return segment_of_two_over_pi(a, n); });
}
