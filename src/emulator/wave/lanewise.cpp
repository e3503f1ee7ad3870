#include "lanewise.h"

#include <algorithm>
#include <cfenv>
#include <cstring>

#include "dpp.h"
#include "float_mode.h"
#include "indexing.h"
#include "modifiers.h"

namespace kbench::emulator {
namespace lanewise {

using Part = Operand::Part;

// An operand's lanes. Its type says which member is in use.
union alignas(64) Values {
  Lanes narrow;
  WideLanes wide;
};

struct Field {
  int shift;
  int bits;
};

Field field_of(Part part) {
  const int index = static_cast<int>(part);
  return part >= Part::word0 ? Field{(index - static_cast<int>(Part::word0)) * 16, 16}
                             : Field{(index - static_cast<int>(Part::byte0)) * 8, 8};
}

// Calls `change` with the lanes as an array of their own width.
template <class Change>
void with_lanes(Values& values, Number number, Change change) {
  if (bits_in(number) == 64) return change(values.wide);
  change(values.narrow);
}

const void* read_plain(const Wave& wave, const Operand& source, Number number, Values& spare) {
  if (number == Number::bit) {
    expand_mask(wave.scalar(source, number), spare.narrow);
  } else if (bits_in(number) == 64) {
    wave.wide_lanes(source, number, spare.wide);
  } else {
    return source.is_vector() ? &wave.v[source.index] : &wave.lanes(source, number, spare.narrow);
  }
  return &spare;
}

void apply_marks(const Operand& source, Number number, Values& values) {
  if (source.part != Part::whole && bits_in(number) < 64) {
    const auto [shift, bits] = field_of(source.part);
    const u32 sign = source.sext ? 1U << (bits - 1) : 0;
    for (u32& lane : values.narrow) lane = ((lane >> shift & ((1U << bits) - 1)) ^ sign) - sign;
  }
  if (!source.abs && !source.neg) return;
  with_lanes(values, number, [&](auto& lanes) {
    using Bits = std::decay_t<decltype(lanes[0])>;
    const Bits sign = Bits{1} << (bits_in(number) - 1);
    const Bits cleared = source.abs ? sign : 0;
    const Bits flipped = source.neg ? sign : 0;
    for (Bits& lane : lanes) lane = (lane & ~cleared) ^ flipped;
  });
}

// MODE has two bits of each kind for 32-bit floats, and two for the other widths.
u32 mode_bits(u32 mode, Number number) { return mode >> (number == Number::f32 ? 0 : 2) & 3; }
bool keeps_denormal_sources(u32 mode, Number number) {
  return (mode_bits(mode >> 4, number) & 1) != 0;
}
bool keeps_denormal_results(u32 mode, Number number) {
  return (mode_bits(mode >> 4, number) & 2) != 0;
}

bool tests_class(const Formula& formula) {
  return formula.result == Number::bit && !is_float(formula.sources[1]);
}

void flush_denormals(Number number, Values& values) {
  if (!is_float(number) || number == Number::bf16) return;
  const u64 sign = u64{1} << (bits_in(number) - 1);
  const u64 least_normal = u64{1} << (number == Number::f16 ? 10 : number == Number::f32 ? 23 : 52);
  with_lanes(values, number, [&](auto& lanes) {
    for (auto& lane : lanes) {
      if ((lane & (sign - 1)) < least_normal) lane &= sign;
    }
  });
}

void loop_with_rounding(const Formula& formula, const Formula::Arrays& arrays, u32 mode) {
  const u32 rounding = is_float(formula.result) ? mode_bits(mode, formula.result) : 0;
  if (rounding == 0) return formula.loop(arrays);
  if (bits_in(formula.result) == 16) throw Unsupported("with directed rounding");
  constexpr int kDirections[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  std::fesetround(kDirections[rounding]);
  formula.loop(arrays);
  std::fesetround(FE_TONEAREST);
}

template <class Real, class Array>
void scale_and_clamp(Array& lanes, float scale, bool clamp) {
  for (auto& lane : lanes) {
    auto value = from_word<Real>(lane) * scale;
    if (clamp) value = value > 0 ? std::min<decltype(value)>(value, 1) : 0;
    lane = to_word(Real(value));
  }
}

void apply_output_modifiers(const Wave& wave, const Modifiers& modifiers, Number number,
                            Values& result) {
  const bool ignores_scale = !is_rdna(wave.chip) && ((wave.mode & kIeeeMode) != 0 ||
                                                     keeps_denormal_results(wave.mode, number));
  const float scale = ignores_scale ? 1 : modifiers.scale;
  if (scale == 1 && !modifiers.clamp) return;
  if (number == Number::f16) scale_and_clamp<Half>(result.narrow, scale, modifiers.clamp);
  if (number == Number::bf16) scale_and_clamp<BFloat16>(result.narrow, scale, modifiers.clamp);
  if (number == Number::f32) scale_and_clamp<float>(result.narrow, scale, modifiers.clamp);
  if (number == Number::f64) scale_and_clamp<double>(result.wide, scale, modifiers.clamp);
}

void place_in_part(Lanes& values, const Lanes& before, Part part, Modifiers::Rest rest) {
  const auto [shift, bits] = field_of(part);
  const u32 field = (1U << bits) - 1;
  const u32 sign = rest == Modifiers::Rest::sign ? 1U << (bits - 1) : 0;
  const u32 kept = rest == Modifiers::Rest::kept ? ~(field << shift) : 0;
  for (int lane = 0; lane < kMostLanes; ++lane) {
    values[lane] = (((values[lane] & field) ^ sign) - sign) << shift | (before[lane] & kept);
  }
}

u64 mask_of(const std::array<u8, kMostLanes>& flags, int lanes) {
  u64 mask = 0;
  for (int first = 0; first < lanes; first += 8) {
    u64 eight = 0;
    std::memcpy(&eight, &flags[first], sizeof eight);
    mask |= (eight * 0x0102040810204080 >> 56) << first;  // Gathers each byte's lowest bit.
  }
  return mask;
}

void write_result(Wave& wave, const Operand& to, Number number, Modifiers::Rest rest,
                  Values& result, u64 lanes) {
  if (!to.is_vector()) return wave.set_scalar(to, result.narrow[0]);
  if (bits_in(number) == 64) return wave.set_wide_lanes(to.index, result.wide, lanes);
  if (to.part != Part::whole) place_in_part(result.narrow, wave.v[to.index], to.part, rest);
  wave.set_lanes(to.index, result.narrow, lanes);
}

}  // namespace lanewise

void run_lanewise(Wave& wave, const Instruction& instruction) {
  using namespace lanewise;
  if ((wave.mode & kIndexingMode) != 0) return run_indexed(wave, instruction);
  const Formula& formula = *instruction.formula;
  const auto& modifiers = instruction.get<Modifiers>();
  const bool is_plain = modifiers.is_plain && has_usual_floats(wave.mode);
  u64 lanes = wave.exec();

  std::array<Values, kMostSources> sources;
  Values result;
  std::array<u8, kMostLanes> flags;
  Formula::Arrays arrays{.result = &result, .flags = flags.data(), .lanes = wave.size};
  for (int i = 0; i < formula.arity; ++i) {
    const Operand& source = instruction.operands[modifiers.first_source + i];
    const Number number = formula.sources[i];
    arrays.sources[i] = read_plain(wave, source, number, sources[i]);
    if (is_plain) continue;
    if (arrays.sources[i] != &sources[i]) sources[i].narrow = wave.v[source.index];
    arrays.sources[i] = &sources[i];
    if (i == 0 && modifiers.dpp) {
      with_lanes(sources[i], number,
                 [&](auto& all) { lanes = apply_dpp(*modifiers.dpp, lanes, all); });
    }
    apply_marks(source, number, sources[i]);
    if (!keeps_denormal_sources(wave.mode, number) && !tests_class(formula))
      flush_denormals(number, sources[i]);
  }

  if (is_plain) {
    formula.loop(arrays);
  } else {
    loop_with_rounding(formula, arrays, wave.mode);
    if (formula.result == Number::f16) refuse_saturation(wave, result.narrow, lanes);
    apply_output_modifiers(wave, modifiers, formula.result, result);
    if (!keeps_denormal_results(wave.mode, formula.result)) flush_denormals(formula.result, result);
  }

  if (formula.result != Number::bit) {
    write_result(wave, instruction.operands[0], formula.result, modifiers.rest, result, lanes);
    if (!formula.carries) return;
  }
  const u64 mask = mask_of(flags, wave.size) & lanes;
  wave.set_scalar(instruction.operands[modifiers.first_source - 1], mask);
  if (modifiers.writes_exec) wave.set_scalar(wave.mask_operand(kExec), mask);
}

}  // namespace kbench::emulator
