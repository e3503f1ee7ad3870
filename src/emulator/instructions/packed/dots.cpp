// Dot products. Each formula has a fourth source, a constant that holds the modifiers.

#include <algorithm>

#include "packed.h"
#include "wave/narrow_floats.h"

namespace kbench::emulator::packed {
namespace dots {

// What a row says of itself. The first three are also bits of the constant.
enum Trait : u32 {
  kSignedA = 1,
  kSignedB = 2,
  kSignedSum = 4,
  kSigned = kSignedA | kSignedB | kSignedSum,
  kSignsByNeg = 8,  // neg_lo says which sources are signed.
  kIntoResult = 16,
  kPairs = 32,  // op_sel and neg apply to the halves of both factors.
  kOfHalves = 64 | kPairs,
  kOfBFloats = 128 | kPairs,
};

// The constant's other bits, besides those of Selectors.
constexpr u32 kSaturates = 1 << 8, kFlushes = 1 << 9;

template <int Bits>
struct IntegerDot {
  static i32 element(u32 word, int shift, bool is_signed) {
    const u32 sign = is_signed ? 1U << (Bits - 1) : 0;
    return static_cast<i32>(((word >> shift & ((1U << Bits) - 1)) ^ sign) - sign);
  }

  u32 operator()(u32 a, u32 b, u32 c, u32 control) const {
    if constexpr (Bits == 16) {
      a = arranged(a, control);
      b = arranged(b, control >> 1);
    }
    std::conditional_t<Bits == 16, i64, i32> products = 0;
#pragma GCC unroll 8
    for (int shift = 0; shift < 32; shift += Bits) {
      products += static_cast<decltype(products)>(element(a, shift, (control & kSignedA) != 0)) *
                  element(b, shift, (control & kSignedB) != 0);
    }
    // Moved by `offset`, the signed range is the unsigned one.
    const u32 offset = (control & kSignedSum) != 0 ? 0x80000000 : 0;
    const i64 sum = i64{c ^ offset} + products;
    const i64 saturated = std::clamp<i64>(sum, 0, 0xffffffff);
    return static_cast<u32>((control & kSaturates) != 0 ? saturated : sum) ^ offset;
  }
};

template <class Element, class Sum>
struct FloatDot {
  template <class Type>
  static float flushed(Type value, u32 control) {
    constexpr float kLeastNormal = std::is_same_v<Type, Half> ? 0x1p-14F : 0x1p-126F;
    const float least = (control & kFlushes) != 0 ? kLeastNormal : 0;
    return std::fabs(float{value}) < least ? std::copysign(0.F, float{value}) : float{value};
  }

  Sum operator()(u32 a, u32 b, Sum c, u32 control) const {
    a = arranged(a, control);
    b = arranged(b, control >> 1);
    const auto product = [&](int shift) {
      return double{flushed(from_word<Element>(a >> shift), control)} *
             double{flushed(from_word<Element>(b >> shift), control)};
    };
    const auto sum = static_cast<Sum>(product(0) + product(16) + flushed(c, control));
    return static_cast<Sum>(flushed(sum, control));
  }
};

// Here the sources whose "signed" bit is set are bf8, and the others fp8.
float dot_of_bytes(u32 a, u32 b, float c, u32 control) {
  const NarrowFloat& of_a = (control & kSignedA) != 0 ? kBf8 : kFp8;
  const NarrowFloat& of_b = (control & kSignedB) != 0 ? kBf8 : kFp8;
  double sum = c;
  for (int shift = 0; shift < 32; shift += 8) {
    sum += double{of_a.decode(a >> shift)} * double{of_b.decode(b >> shift)};
  }
  return static_cast<float>(sum);
}

u32 read_selectors(Instruction& instruction, Syntax& syntax, u32 traits) {
  const Selectors selectors(syntax);
  const bool has_float_sum = instruction.formula->result != Number::u32;
  unsigned negated = selectors.negated[0] | selectors.negated[1];
  u32 control = 0;
  if ((traits & kSignsByNeg) != 0) {
    control = selectors.negated[0] & 3;
    negated &= ~3U;
  } else if (has_float_sum) {
    // For the addend, which has no halves, neg_hi is abs.
    Operand& addend = instruction.operands[3];
    addend.neg |= (selectors.negated[0] & 4) != 0;
    addend.abs |= (selectors.negated[1] & 4) != 0;
    negated &= (traits & kPairs) != 0 ? 0 : 3;
  }
  const bool selects = (selectors.upper[0] & 3) != 0 || (selectors.upper[1] & 3) != 3;
  if (negated != 0 || (selects && (traits & kPairs) == 0)) throw Unsupported("op_sel or neg");
  return control | selectors.control();
}

void prepare(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  const auto traits = static_cast<u32>(instruction.detail);
  const Number result = instruction.formula->result;
  const bool is_narrow = bits_in(result) == 16;
  if ((traits & kIntoResult) != 0) instruction.append(instruction.operands[0]);

  // With a 16-bit result it is no packed instruction, and op_sel is for the driver.
  u32 control = traits & kSigned;
  control |= is_narrow ? 3 * kHighFromUpper : read_selectors(instruction, syntax, traits);
  if (syntax.flag("clamp")) {
    // RDNA ignores it on floats. What CDNA does is not documented.
    if (result != Number::u32 && !is_rdna(isa.chip)) throw Unsupported("clamp");
    control |= kSaturates;
  }
  if (isa.chip == Chip::gfx90a || result == Number::bf16) control |= kFlushes;

  const bool of_bfloats = (traits & kOfBFloats) == kOfBFloats;
  if (of_bfloats || (traits & kOfHalves) == kOfHalves) {
    const bool copies =
        is_rdna(isa.chip) && (of_bfloats || is_narrow || (traits & kIntoResult) != 0);
    for (int source = 0; source < 2; ++source) {
      Operand& factor = instruction.operands[source + 1];
      if (factor.abs) throw Unsupported("abs");
      if (std::exchange(factor.neg, false)) control ^= (kLowNegated | kHighNegated) << source;
      factor = as_pair(factor, of_bfloats ? Number::bf16 : Number::f16, copies);
    }
  }
  instruction.append(literal(control));
  instruction.detail = 0;
  prepare_lanewise(instruction, syntax, isa);
}

}  // namespace dots

void add_dots(Table& table) {
  using namespace dots;
  const auto add_row = [&](std::string_view names, const Formula* formula, u32 traits) {
    table.add(names, {run_lanewise, prepare, traits, formula});
  };
  const Formula* of_words = formula_of(IntegerDot<16>{});
  add_row("v_dot2_u32_u16", of_words, kPairs);
  add_row("v_dot2_i32_i16", of_words, kPairs | kSigned);
  add_row("v_dot2c_i32_i16", of_words, kPairs | kSigned | kIntoResult);

  const Formula* of_bytes = wide_formula_of(IntegerDot<8>{});
  add_row("v_dot4_u32_u8", of_bytes, 0);
  add_row("v_dot4_i32_i8", of_bytes, kSigned);
  add_row("v_dot4c_i32_i8", of_bytes, kSigned | kIntoResult);
  add_row("v_dot4_i32_iu8", of_bytes, kSignedSum | kSignsByNeg);

  const Formula* of_nibbles = wide_formula_of(IntegerDot<4>{});
  add_row("v_dot8_u32_u4", of_nibbles, 0);
  add_row("v_dot8_i32_i4", of_nibbles, kSigned);
  add_row("v_dot8c_i32_i4", of_nibbles, kSigned | kIntoResult);
  add_row("v_dot8_i32_iu4", of_nibbles, kSignedSum | kSignsByNeg);

  const Formula* of_halves = wide_formula_of(FloatDot<Half, float>{});
  add_row("v_dot2_f32_f16", of_halves, kOfHalves);
  add_row("v_dot2c_f32_f16 v_dot2acc_f32_f16", of_halves, kOfHalves | kIntoResult);
  add_row("v_dot2_f16_f16", formula_of(FloatDot<Half, Half>{}), kOfHalves);

  const Formula* of_bfloats = wide_formula_of(FloatDot<BFloat16, float>{});
  add_row("v_dot2_f32_bf16", of_bfloats, kOfBFloats);
  add_row("v_dot2c_f32_bf16 v_dot2acc_f32_bf16", of_bfloats, kOfBFloats | kIntoResult);
  add_row("v_dot2_bf16_bf16", formula_of(FloatDot<BFloat16, BFloat16>{}), kOfBFloats);

  const Formula* of_narrow =
      formula_of([](u32 a, u32 b, float c, u32 control) { return dot_of_bytes(a, b, c, control); });
  add_row("v_dot4_f32_fp8_fp8", of_narrow, 0);
  add_row("v_dot4_f32_bf8_fp8", of_narrow, kSignedA);
  add_row("v_dot4_f32_fp8_bf8", of_narrow, kSignedB);
  add_row("v_dot4_f32_bf8_bf8", of_narrow, kSignedA | kSignedB);
}

}  // namespace kbench::emulator::packed
