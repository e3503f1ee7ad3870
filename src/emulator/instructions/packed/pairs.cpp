// A v_pk instruction runs as the plain instruction of its name, once for each half.

#include <algorithm>
#include <vector>

#include "packed.h"
#include "wave/float_mode.h"

namespace kbench::emulator::packed {
namespace pairs {

enum Form : u8 { plain, accumulates, moves };

struct Row {
  std::string_view name;
  std::string_view half;
  Form form = plain;
};

constexpr auto kRows = std::to_array<Row>({
    {"v_pk_add_i16", "v_add_i16"},           {"v_pk_add_u16", "v_add_u16"},
    {"v_pk_sub_i16", "v_sub_i16"},           {"v_pk_sub_u16", "v_sub_u16"},
    {"v_pk_mul_lo_u16", "v_mul_lo_u16"},     {"v_pk_mad_i16", "v_mad_i16"},
    {"v_pk_mad_u16", "v_mad_u16"},           {"v_pk_lshlrev_b16", "v_lshlrev_b16"},
    {"v_pk_lshrrev_b16", "v_lshrrev_b16"},   {"v_pk_ashrrev_i16", "v_ashrrev_i16"},
    {"v_pk_min_i16", "v_min_i16"},           {"v_pk_min_u16", "v_min_u16"},
    {"v_pk_max_i16", "v_max_i16"},           {"v_pk_max_u16", "v_max_u16"},
    {"v_pk_add_f16", "v_add_f16"},           {"v_pk_mul_f16", "v_mul_f16"},
    {"v_pk_fma_f16", "v_fma_f16"},           {"v_pk_fmac_f16", "v_fma_f16", accumulates},
    {"v_pk_min_f16", "v_min_f16"},           {"v_pk_max_f16", "v_max_f16"},
    {"v_pk_min_num_f16", "v_min_num_f16"},   {"v_pk_max_num_f16", "v_max_num_f16"},
    {"v_pk_minimum_f16", "v_minimum_f16"},   {"v_pk_maximum_f16", "v_maximum_f16"},
    {"v_pk_minimum3_f16", "v_minimum3_f16"}, {"v_pk_maximum3_f16", "v_maximum3_f16"},
    {"v_pk_add_f32", "v_add_f32"},           {"v_pk_mul_f32", "v_mul_f32"},
    {"v_pk_fma_f32", "v_fma_f32"},           {"v_pk_mov_b32", "v_mov_b32", moves},
});

struct Plan {
  std::vector<Instruction> steps;
  std::optional<Instruction> at_once;  // Faster, but only for the usual MODE.
};

void run(Wave& wave, const Instruction& instruction) {
  const auto& [steps, at_once] = instruction.get<Plan>();
  if (at_once && has_usual_floats(wave.mode)) return run_lanewise(wave, *at_once);
  for (const Instruction& step : steps) step.execute(wave, step);
}

Operand half_of(Operand pair, Number number, bool upper) {
  if (bits_in(number) == 16) {
    if (pair.is_constant()) return literal(as_pair(pair, number).value >> (16 * upper) & 0xffff);
    pair.part = upper ? Operand::Part::word1 : Operand::Part::word0;
  } else if (pair.is_scalar() || pair.is_vector()) {
    if (pair.count != 2) throw Unsupported("one register for a pair");
    pair.index += upper;
    pair.count = 1;
  } else if (upper && pair.value != 0) {
    throw Unsupported("the upper half of a constant");
  }
  return pair;
}

bool reads(const std::vector<Operand>& operands, const Operand& place) {
  return std::any_of(operands.begin() + 1, operands.end(), [&](const Operand& source) {
    return source.is_vector() && source.index == place.index && source.part == place.part;
  });
}

Instruction make_step(const Instruction& whole, Syntax syntax, const Isa& isa,
                      const Meaning& meaning, const std::vector<Operand>& operands) {
  Instruction step{.execute = meaning.execute,
                   .formula = meaning.formula,
                   .detail = meaning.detail | kKeepsHigh | kFloatSigns,
                   .address = whole.address};
  for (const Operand& operand : operands) step.append(operand);
  meaning.prepare(step, syntax, isa);
  if (syntax.has_modifiers()) throw Unsupported("a modifier");
  return step;
}

void prepare(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  const Row& row = kRows.at(instruction.detail);
  const Table& table = Table::of(isa.chip);
  const Meaning* meaning = table.find(row.half);
  if (meaning == nullptr || !instruction.operands[0].is_vector()) throw Unsupported();
  const Number number = meaning->formula->result;

  if (row.form == accumulates) {
    instruction.operands[1] = as_pair(instruction.operands[1], number, is_rdna(isa.chip));
    instruction.append(instruction.operands[0]);
  }
  const Selectors selectors(syntax);
  std::array<std::vector<Operand>, 2> halves;
  for (int half = 0; half < 2; ++half) {
    halves[half].push_back(half_of(instruction.operands[0], number, half == 1));
    for (int source = 0; source + 1 < instruction.operand_count; ++source) {
      // v_pk_mov_b32 has a source for each half, and op_sel alone selects in both.
      if (row.form == moves && source != half) continue;
      const unsigned upper = selectors.upper[row.form == moves ? 0 : half];
      halves[half].push_back(
          half_of(instruction.operands[source + 1], number, (upper >> source & 1) != 0));
      halves[half].back().neg = (selectors.negated[half] >> source & 1) != 0;
    }
  }

  Syntax modifiers = syntax;
  modifiers.mnemonic = row.half;
  syntax.ignore_modifiers();
  if (reads(halves[1], halves[0][0])) std::swap(halves[0], halves[1]);
  const Operand first_result = halves[0][0];
  const bool needs_spare = reads(halves[1], first_result);
  if (needs_spare) halves[0][0].index = kSpareVgpr;

  Plan plan;
  for (const auto& half : halves) {
    plan.steps.push_back(make_step(instruction, modifiers, isa, *meaning, half));
  }
  if (needs_spare) {
    const Meaning move{run_lanewise, prepare_lanewise, 0,
                       bits_in(number) == 16 ? formula_of([](u16 a) { return a; })
                                             : formula_of([](u32 a) { return a; })};
    plan.steps.push_back(make_step(instruction, syntax, isa, move, {first_result, halves[0][0]}));
  }
  if (const Formula* both = formula_for_both(row.half);
      both != nullptr && !modifiers.has_modifiers()) {
    std::vector<Operand> operands;
    operands.reserve(instruction.operand_count + 1U);
    for (int n = 0; n < instruction.operand_count; ++n) {
      operands.push_back(as_pair(instruction.operands[n], number));
    }
    operands.push_back(literal(selectors.control()));
    plan.at_once =
        make_step(instruction, syntax, isa, {run_lanewise, prepare_lanewise, 0, both}, operands);
  }
  instruction.details = std::move(plan);
}

}  // namespace pairs

void add_pairs(Table& table) {
  for (int row = 0; row < std::ssize(pairs::kRows); ++row) {
    table.add(pairs::kRows[row].name, {pairs::run, pairs::prepare, row});
  }
}

}  // namespace kbench::emulator::packed
