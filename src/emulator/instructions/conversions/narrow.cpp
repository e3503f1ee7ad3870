// Conversions to and from the floating types of 8 bits or fewer, and those that round
// stochastically. A mnemonic spells out its work: v_cvt_[scalef32_][sr_][pk_]TO_FROM.

#include <fmt/format.h>

#include "conversions.h"
#include "instructions/packed/packed.h"
#include "wave/dpp.h"
#include "wave/float_mode.h"
#include "wave/narrow_floats.h"

namespace kbench::emulator::conversions {
namespace narrow {

struct Type {
  std::string_view name;
  NarrowFloat format;
  Number number = Number::u32;  // How a constant is taken.
};

std::array<Type, 8> types_of(Chip chip) {
  constexpr auto kIeee = NarrowFloat::Specials::ieee;
  return {{{"f32", {8, 23, 127, kIeee}, Number::f32},
           {"f16", {5, 10, 15, kIeee}, Number::f16},
           {"bf16", {8, 7, 127, kIeee}, Number::bf16},
           {"fp8", fp8_of(chip)},
           {"bf8", bf8_of(chip)},
           {"fp6", kFp6},
           {"bf6", kBf6},
           {"fp4", kFp4}}};
}

struct Conversion {
  Type to;
  Type from;
  int elements = 1;
  int sources = 1;  // Two give elements in turn.
  bool is_scaled = false;
  bool is_stochastic = false;
  // Where elements that fill less than a register lie in it. The rest of the result's is kept.
  int from_bit = 0;
  int to_bit = 0;
  std::optional<Dpp> dpp;
};

// The op_sel field as it is encoded, since LLVM's releases print it in several ways.
unsigned read_op_sel(Syntax& syntax) {
  syntax.bits("op_sel");
  syntax.number("byte_sel");
  const bool is_vop3 = (syntax.encoding >> 31 & 1) != 0;
  return is_vop3 ? syntax.encoding >> 11 & 15 : 0;
}

// The register that holds a bit of an operand, and the next.
u64 words_at(const Wave& wave, const Operand& operand, int bit, int lane) {
  const int index = operand.index + bit / 32;
  if (operand.is_vector()) return wave.v[index][lane] | u64{wave.v[index + 1][lane]} << 32;
  return operand.is_scalar() ? wave.pair(index) : wave.scalar(operand, Number::f32);
}

float element_of(const Type& type, u32 bits) {
  if (type.number == Number::f32) return from_word<float>(bits);
  if (type.number == Number::f16) return from_word<Half>(bits);
  return type.number == Number::bf16 ? from_word<BFloat16>(bits) : type.format.decode(bits);
}

u32 bits_of(const Conversion& conversion, double value, u32 random, bool saturates) {
  const NarrowFloat& format = conversion.to.format;
  if (conversion.to.number == Number::f32) return to_word(static_cast<float>(value));
  if (!conversion.is_stochastic) return format.encode(value, saturates);
  // It takes as many of the top random bits as a float has bits to lose.
  return format.encode(value, saturates, (random & ~0U << (9 + format.mantissa_bits)) * 0x1p-32);
}

void run(Wave& wave, const Instruction& instruction) {
  const auto& conversion = instruction.get<Conversion>();
  const Operand* const sources = &instruction.operands[1];
  const int from_bits = conversion.from.format.bits();
  const int to_bits = conversion.to.format.bits();
  const int registers = (conversion.elements * to_bits + 31) / 32;
  const int first = instruction.operands[0].index;
  const bool saturates = (wave.mode & kSaturatingMode) != 0 && conversion.to.number != Number::bf16;

  u64 written = wave.exec();
  Lanes moved;
  if (conversion.dpp) {
    moved = wave.v[sources[0].index];
    written = apply_dpp(*conversion.dpp, written, moved);
  }

  for (const int lane : LanesOf(written)) {
    auto random = static_cast<u32>(words_at(wave, sources[conversion.sources], 0, lane));
    double scale = 1;
    if (conversion.is_scaled) {
      const Operand& operand = sources[conversion.sources + conversion.is_stochastic];
      scale = decode_e8m0(static_cast<u32>(words_at(wave, operand, 0, lane) >> 23));
      if (to_bits < from_bits) scale = 1 / scale;
    }
    std::array<u32, kWidestOperand + 1> result;
    std::fill_n(result.begin(), registers + 1, 0);
    for (int element = 0; element < conversion.elements; ++element) {
      const int nth = element & (conversion.sources - 1);
      const Operand& source = sources[nth];
      const int from = conversion.from_bit + (element >> (conversion.sources - 1)) * from_bits;
      const u64 words =
          conversion.dpp && nth == 0 ? moved[lane] : words_at(wave, source, from, lane);
      float value = element_of(conversion.from, static_cast<u32>(words >> from % 32));
      if (source.abs) value = std::fabs(value);
      if (source.neg) value = -value;

      const int to = conversion.to_bit + element * to_bits;
      const u64 bits = u64{bits_of(conversion, value * scale, random, saturates)} << to % 32;
      result[to / 32] |= static_cast<u32>(bits);
      result[to / 32 + 1] |= static_cast<u32>(bits >> 32);
      random = next_random(random);
    }
    if (const int width = conversion.elements * to_bits; width < 32) {
      result[0] |= wave.v[first][lane] & ~(((1U << width) - 1) << conversion.to_bit);
    }
    for (int nth = 0; nth < registers; ++nth) wave.v[first + nth][lane] = result[nth];
  }
}

Conversion spelled_by(std::string_view mnemonic, Chip chip) {
  const auto has = [&](std::string_view word) { return mnemonic.find(word) != mnemonic.npos; };
  Conversion conversion{.is_scaled = has("_scalef32_"), .is_stochastic = has("_sr_")};
  for (const Type& type : types_of(chip)) {
    if (has(fmt::format("_{}_", type.name))) conversion.to = type;
    if (mnemonic.ends_with(fmt::format("_{}", type.name))) conversion.from = type;
  }
  if (has("pk")) conversion.elements = has("_pk_") ? 2 : 32;
  const bool of_floats = conversion.from.number == Number::f32;
  if (has("pk") && of_floats && !conversion.is_stochastic) conversion.sources = 2;
  return conversion;
}

void prepare(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  Conversion conversion = spelled_by(syntax.mnemonic, isa.chip);
  const int from_width = conversion.elements / conversion.sources * conversion.from.format.bits();
  const int to_width = conversion.elements * conversion.to.format.bits();
  const auto op_sel = static_cast<int>(read_op_sel(syntax));
  if (from_width < 32) conversion.from_bit = op_sel * from_width % 32;
  if (to_width < 32) conversion.to_bit = (op_sel >> (to_width == 8 ? 2 : 3)) * to_width;
  conversion.dpp = read_dpp(syntax, isa);

  Operand& source = instruction.operands[1];
  if (bits_in(conversion.from.number) == 16)
    source = packed::as_pair(source, conversion.from.number);
  const int count = 1 + conversion.sources + conversion.is_stochastic + conversion.is_scaled;
  const bool lacks_vector = !instruction.operands[0].is_vector() ||
                            (!source.is_vector() && (conversion.dpp || from_width > 32));
  const bool has_signs = source.neg || source.abs;
  if (instruction.operand_count != count || lacks_vector ||
      (has_signs && conversion.from.number != Number::f32 &&
       from_width != conversion.from.format.bits())) {
    throw Unsupported("these operands");
  }
  instruction.details = conversion;
}

// Unscaled widening takes SDWA and output modifiers, so the common driver runs it.
void prepare_widening(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  using enum Operand::Part;
  // The two bits that select a byte are in reverse order.
  const unsigned op_sel = read_op_sel(syntax) & 3;
  const bool is_pair = instruction.formula->result == Number::u64;
  if (op_sel != 0) {
    instruction.operands[1].part = is_pair ? std::array{word0, word1}[op_sel & 1]
                                           : std::array{byte0, byte2, byte1, byte3}[op_sel];
  }
  prepare_lanewise(instruction, syntax, isa);
}

template <const NarrowFloat& Format>
void add_widening(Table& table, std::string_view name) {
  static const auto kValues = [] {
    std::array<float, 256> values{};
    for (u32 code = 0; code < values.size(); ++code) values[code] = Format.decode(code);
    return values;
  }();
  const auto one = [](u32 a) { return kValues[a & 0xff]; };
  const auto two = [](u32 a) {
    return to_word(kValues[a & 0xff]) | u64{to_word(kValues[a >> 8 & 0xff])} << 32;
  };
  table.add(fmt::format("v_cvt_f32_{}", name),
            {run_lanewise, prepare_widening, 0, formula_of(one)});
  table.add(fmt::format("v_cvt_pk_f32_{}", name),
            {run_lanewise, prepare_widening, 0, formula_of(two)});
}

}  // namespace narrow

void add_narrow(Table& table) {
  using namespace narrow;
  if (table.chip == Chip::gfx942) {
    add_widening<kFp8Fnuz>(table, "fp8");
    add_widening<kBf8Fnuz>(table, "bf8");
  } else {
    add_widening<kFp8>(table, "fp8");
    add_widening<kBf8>(table, "bf8");
  }

  const Meaning meaning{run, prepare};
  table.add("v_cvt_pk_fp8_f32 v_cvt_pk_bf8_f32 v_cvt_sr_fp8_f32 v_cvt_sr_bf8_f32", meaning);
  table.add("v_cvt_sr_f16_f32 v_cvt_sr_bf16_f32", meaning);
  table.add("v_cvt_scalef32_2xpk16_fp6_f32 v_cvt_scalef32_2xpk16_bf6_f32", meaning);
  const auto add_scaled = [&](std::string_view form, std::string_view to, std::string_view from) {
    table.add(fmt::format("v_cvt_scalef32_{}{}_{}", form, to, from), meaning);
  };
  for (const std::string_view wide : {"f32", "f16", "bf16"}) {
    for (const std::string_view small : {"fp8", "bf8", "fp6", "bf6", "fp4"}) {
      const std::string several = small.ends_with('6') ? "pk32_" : "pk_";
      const bool is_byte = small.ends_with('8');
      add_scaled(several, wide, small);
      add_scaled(several, small, wide);
      add_scaled(is_byte ? "sr_" : "sr_" + several, small, wide);
      if (is_byte) add_scaled("", wide, small);
    }
  }
}

}  // namespace kbench::emulator::conversions
