// Where a matrix instruction's elements lie in registers, and what its modifiers do.
#include "plan.h"

#include "wave/narrow_floats.h"

namespace kbench::emulator::matrix {

using Values = std::array<float, 256>;

const Values* values_of(Element element, Chip chip) {
  constexpr std::size_t kKinds = static_cast<int>(Element::f16);
  static const auto kTables = [] {
    std::array<std::array<Values, kKinds>, 2> tables{};
    for (const Chip of : {Chip::gfx942, Chip::gfx950}) {
      const std::array floats{fp8_of(of), bf8_of(of), kFp6, kBf6, kFp4};
      for (int code = 0; code < 256; ++code) {
        auto* table = tables[of == Chip::gfx942].data();
        for (const NarrowFloat& type : floats) (*table++)[code] = type.decode(code);
        for (const int integer : {(code ^ 128) - 128, code, (code % 16 ^ 8) - 8, code % 16}) {
          (*table++)[code] = static_cast<float>(integer);
        }
      }
    }
    return tables;
  }();
  const auto kind = static_cast<std::size_t>(element);
  return kind < kKinds ? &kTables[chip == Chip::gfx942][kind] : nullptr;
}

u16 place(int element, int lane) { return static_cast<u16>(element * kMostLanes + lane); }

// The groups of `size` lanes take turns, each with `run` strips. Then come the next block's.
void deal(Fragment& fragment, const Shape& shape, int strips, int groups, int run) {
  fragment.per_lane = strips / groups;
  run = std::min(run, fragment.per_lane);
  for (int block = 0; block < shape.blocks; ++block) {
    for (int strip = 0; strip < strips; ++strip) {
      const int turn = strip / run;
      fragment.strips[block * strips + strip] = place(
          turn / groups * run + strip % run, (turn % groups * shape.blocks + block) * shape.size);
    }
  }
}

// In a wave of 64, RDNA 4 moves the upper half of the registers to the upper half of the lanes.
void fold(Fragment& fragment) {
  if (fragment.per_lane * fragment.stride <= 32) return;
  fragment.per_lane /= 2;
  const u16 half = place(fragment.per_lane, 0);
  for (u16& strip : fragment.strips) {
    if (strip >= half) strip = static_cast<u16>(strip - half + 32);
  }
}

void lay_out_mfma(Plan& plan) {
  const Shape& shape = plan.shape;
  const int groups = kMostLanes / shape.size / shape.blocks;
  // Four registers at a time, though the narrowest types keep all 32 elements together.
  const auto run = [](const Fragment& input) { return input.stride < 8 ? 32 : 128 / input.stride; };
  deal(plan.a, shape, shape.depth_of_a(), groups, run(plan.a));
  deal(plan.b, shape, shape.depth, groups, run(plan.b));
  const int rows_in_turn = shape.d == Element::f64 ? 1 : 4;
  if (shape.size == 4) return deal(plan.d, shape, shape.size, groups, rows_in_turn);
  // Larger blocks lie one below another, like one tall matrix.
  deal(plan.d, {.size = shape.size}, shape.size * shape.blocks, kMostLanes / shape.size,
       rows_in_turn);
}

void lay_out_wmma(Plan& plan, const Isa& isa) {
  const Shape& shape = plan.shape;
  if (isa.chip == Chip::gfx11) {
    for (Fragment* input : {&plan.a, &plan.b}) deal(*input, shape, shape.depth, 1, shape.depth);
    plan.d.stride = 32;
    return deal(plan.d, shape, shape.size, isa.wave_size / shape.size, 1);
  }
  const int run = 64 / plan.a.stride;
  deal(plan.a, shape, shape.depth_of_a(), 2, run);
  deal(plan.b, shape, shape.depth, 2, shape.is_sparse ? 2 * run : run);
  deal(plan.d, shape, shape.size, 2, shape.size / 2);
  if (isa.wave_size == 32) return;
  for (Fragment* fragment : {&plan.a, &plan.b, &plan.d}) fold(*fragment);
}

// Uses up a modifier, whose values on this instruction are those below `end`.
int choice(Syntax& syntax, std::string_view name, int end) {
  const i64 value = syntax.number(name).value_or(0);
  if (value < 0 || value >= end) throw Unsupported(std::string(name));
  return static_cast<int>(value);
}

bool has_bit(unsigned bits, int bit) { return (bits >> bit & 1) != 0; }

void read_elements(Plan& plan, Syntax& syntax, Chip chip) {
  Shape& shape = plan.shape;
  if (shape.a == Element::f8f6f4) {
    constexpr int kFormats = static_cast<int>(Element::fp4) + 1;
    shape.a = static_cast<Element>(choice(syntax, "cbsz", kFormats));
    shape.b = static_cast<Element>(choice(syntax, "blgp", kFormats));
  } else if (shape.a == Element::u8 || shape.a == Element::u4) {
    const Element with_sign = shape.a == Element::u8 ? Element::i8 : Element::i4;
    const unsigned signs = syntax.bits("neg_lo").value_or(0);
    if (has_bit(signs, 2)) throw Unsupported("neg_lo");
    if (has_bit(signs, 0)) shape.a = with_sign;
    if (has_bit(signs, 1)) shape.b = with_sign;
    plan.saturates = syntax.flag("clamp");
  }
  const auto fragment_of = [=](Element element) {
    return Fragment{
        .element = element, .stride = bits_in(element), .values = values_of(element, chip)};
  };
  plan.a = fragment_of(shape.a);
  plan.b = fragment_of(shape.b);
  plan.d = fragment_of(shape.d);
}

// In each 2^cbsz blocks, all use the A of number abid.
void read_broadcast(Plan& plan, Syntax& syntax) {
  const Shape& shape = plan.shape;
  const int blocks = 1 << choice(syntax, "cbsz", std::countr_zero(shape.blocks) + 1);
  const int source = choice(syntax, "abid", blocks == 1 ? 16 : blocks) % blocks;
  const auto strips = plan.a.strips;
  for (int strip = 0; strip < shape.blocks * shape.depth; ++strip) {
    const int block = strip / shape.depth;
    plan.a.strips[strip] = strips[strip + (source - block % blocks) * shape.depth];
  }
}

// The register of a sparse matrix's indices may have room for several sets.
void choose_indices(Plan& plan, int set) { plan.first_index_bit = set * 2 * plan.a.per_lane % 32; }

void read_scales(Plan& plan, const Instruction& instruction, Syntax& syntax) {
  const unsigned low = syntax.bits("op_sel").value_or(0);
  const unsigned high = syntax.bits("op_sel_hi").value_or(0b11);
  for (const int side : {0, 1}) {
    const Operand& scale = instruction.operands[4 + side];
    int& bit = (side == 0 ? plan.a : plan.b).scale_bit;
    bit = 8 * has_bit(low, side) + 16 * has_bit(high, side);
    if (scale.kind == Operand::Kind::real) {
      bit = 23;  // The exponent of a float.
    } else if (scale.is_constant() && scale.value != 0) {
      throw Unsupported("an integer constant as a scale");
    }
  }
}

void read_mfma_modifiers(Plan& plan, Syntax& syntax, Chip chip) {
  const Shape& shape = plan.shape;
  if (shape.is_sparse) {
    const bool takes_first = choice(syntax, "cbsz", 8) % 4 != 0;
    const int set = choice(syntax, "abid", 16);
    choose_indices(plan, takes_first ? 0 : set);
  } else if (shape.d == Element::f64) {
    const unsigned neg = syntax.bits("neg").value_or(0);
    plan.a.neg.fill(has_bit(neg, 0));
    plan.b.neg.fill(has_bit(neg, 1));
    plan.d.neg.fill(has_bit(neg, 2));
  } else {
    read_broadcast(plan, syntax);
    if (chip == Chip::gfx90a || shape.blocks > 1 || shape.a == Element::f32) {
      plan.lane_pattern = choice(syntax, "blgp", 8);
    }
  }
}

void read_wmma_modifiers(Plan& plan, Syntax& syntax, Chip chip) {
  if (plan.shape.is_sparse) choose_indices(plan, choice(syntax, "index_key", 4));
  if (chip == Chip::gfx11 && bits_in(plan.shape.d) == 16) {
    plan.d.first_bit = 16 * has_bit(syntax.bits("op_sel").value_or(0), 2);
  }
  if (plan.shape.d == Element::i32) return;
  const unsigned low = syntax.bits("neg_lo").value_or(0);
  const unsigned high = syntax.bits("neg_hi").value_or(0);
  if (plan.a.stride != 16 && (low | high) % 4 != 0) throw Unsupported("negating a byte");
  plan.a.neg = {has_bit(low, 0), has_bit(high, 0)};
  plan.b.neg = {has_bit(low, 1), has_bit(high, 1)};
  plan.d.neg.fill(has_bit(low, 2));
  plan.d.abs = has_bit(high, 2);
}

// Hardware rounds D after the same groups of products, but has its own ways to sum a group.
void choose_rounding(Plan& plan, Instruction& instruction, Chip chip) {
  const Shape& shape = plan.shape;
  const bool is_wide = shape.is_scaled || shape.d == Element::f64 || shape.d == Element::i32;
  instruction.execute = is_wide ? multiply_doubles : multiply_floats;
  if (is_wide || shape.a == Element::f32) return;
  plan.group = std::min(shape.depth_of_a(), 128 / std::max(plan.a.stride, 8));
  if (chip != Chip::gfx90a) return;
  // CDNA 2 has no subnormal numbers in a product of 16-bit types.
  plan.group = plan.a.per_lane;
  plan.d.flushes_below = std::numeric_limits<float>::min();
  plan.a.flushes_below = plan.b.flushes_below =
      shape.a == Element::f16 ? 0x1p-14F : plan.d.flushes_below;
}

// The text may have the widths for a wave of 32, but waits go by the registers that are used.
void fit_operands(Instruction& instruction, const Plan& plan) {
  auto& operands = instruction.operands;
  const std::array fragments{&plan.d, &plan.a, &plan.b, &plan.d};
  const auto is_modified = [](const Operand& operand) {
    return operand.neg || operand.abs || operand.part != Operand::Part::whole;
  };
  if (instruction.operand_count != (plan.shape.is_scaled ? 6 : 4) ||
      std::ranges::any_of(operands, is_modified)) {
    throw Unsupported("these operands");
  }
  for (int i = 0; i < 4; ++i) {
    if (!operands[i].is_vector()) {
      if (i < 3 || plan.shape.is_sparse) throw Unsupported("a matrix outside vector registers");
    } else if (i < 3 || !plan.shape.is_sparse) {
      operands[i].count = static_cast<u8>(fragments[i]->per_lane * fragments[i]->stride / 32);
    }
  }
}

void prepare_product(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  Plan plan{.shape = std::bit_cast<Shape>(instruction.detail)};
  read_elements(plan, syntax, isa.chip);
  if (is_rdna(isa.chip)) {
    lay_out_wmma(plan, isa);
    read_wmma_modifiers(plan, syntax, isa.chip);
  } else {
    if (isa.wave_size != kMostLanes) throw Unsupported("a wave of 32");
    lay_out_mfma(plan);
    read_mfma_modifiers(plan, syntax, isa.chip);
  }
  if (plan.shape.is_scaled) read_scales(plan, instruction, syntax);
  choose_rounding(plan, instruction, isa.chip);
  fit_operands(instruction, plan);
  instruction.details = plan;
}

}  // namespace kbench::emulator::matrix
