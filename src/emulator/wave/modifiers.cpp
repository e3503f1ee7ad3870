#include "modifiers.h"

#include <algorithm>
#include <span>

#include "dpp.h"

namespace kbench::emulator {
namespace modifying {

using Part = Operand::Part;

// The place among `names` of a modifier's value.
template <class Choice>
std::optional<Choice> choice(Syntax& syntax, std::string_view modifier,
                             std::initializer_list<std::string_view> names) {
  const std::optional<std::string_view> word = syntax.word(modifier);
  if (!word) return std::nullopt;
  const auto* const found = std::ranges::find(names, *word);
  if (found == names.end()) throw Unsupported();
  return static_cast<Choice>(found - names.begin());
}

void read_sdwa_part(Syntax& syntax, std::string_view modifier, Operand& operand) {
  operand.part = choice<Part>(syntax, modifier,
                              {"DWORD", "BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1"})
                     .value_or(operand.part);
}

// The list has an entry for each source that the encoding has, and then one for the result.
void read_op_sel(Syntax& syntax, const Formula& formula, Operand& result,
                 std::span<Operand> sources) {
  const std::vector<int> high = syntax.list("op_sel");
  for (std::size_t i = 0; i < high.size(); ++i) {
    if (high[i] == 0) continue;
    const bool is_result = i + 1 == high.size() && formula.result != Number::bit;
    if (!is_result && i >= sources.size()) throw Unsupported();
    if (bits_in(is_result ? formula.result : formula.sources[i]) != 16) throw Unsupported();
    (is_result ? result : sources[i]).part = Part::word1;
  }
}

void add_implied_operands(Instruction& instruction, int wanted, const Isa& isa) {
  const i64 quirks = instruction.detail;
  const auto mask = [&](int first) { return Operand::scalar(first, isa.wave_size / 32); };
  if ((quirks & kWritesExec) != 0 && instruction.operand_count < wanted)
    instruction.insert(0, mask(kExec));
  if ((quirks & kAccumulates) != 0) instruction.append(instruction.operands[0]);
  if ((quirks & kReadsVcc) != 0 && instruction.operand_count < wanted)
    instruction.append(mask(kVcc));
  if (instruction.operand_count != wanted) throw Unsupported();
  // On RDNA the disassembler prints a mask as one register, whatever the size of a wave.
  const Formula& formula = *instruction.formula;
  const int first_source = wanted - formula.arity;
  for (int i = 0; i < wanted; ++i) {
    const bool is_mask = i < first_source ? i == 1 || formula.result == Number::bit
                                          : formula.sources[i - first_source] == Number::bit;
    Operand& operand = instruction.operands[i];
    if (is_mask && operand.is_scalar()) operand.count = mask(operand.index).count;
  }
}

bool has_mark(const Operand& operand) {
  return operand.neg || operand.abs || operand.part != Part::whole;
}

}  // namespace modifying

void prepare_lanewise(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  using namespace modifying;
  const i64 quirks = instruction.detail;
  Modifiers read{.clamp = syntax.flag("clamp"), .writes_exec = (quirks & kWritesExec) != 0};
  if (read.clamp && (quirks & kClampedRow) != 0) {
    const Meaning* clamped = Table::of(isa.chip).find(std::string(syntax.mnemonic) + ":clamp");
    if (clamped == nullptr) throw Unsupported();
    instruction.formula = clamped->formula;
    read.clamp = false;
  }
  const Formula& formula = *instruction.formula;
  // On a comparison it only asks for signals, which are off.
  if (formula.result == Number::bit) read.clamp = false;
  read.scale = static_cast<float>(syntax.number("mul").value_or(1));
  if (syntax.number("div")) read.scale = 0.5F;
  if ((read.clamp || read.scale != 1) && !is_float(formula.result)) throw Unsupported();

  read.first_source = formula.carries ? 2 : 1;
  add_implied_operands(instruction, read.first_source + formula.arity, isa);
  Operand& result = instruction.operands[0];
  const auto sources = std::span(instruction.operands).subspan(read.first_source, formula.arity);
  read_op_sel(syntax, formula, result, sources);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (i < 2) read_sdwa_part(syntax, i == 0 ? "src0_sel" : "src1_sel", sources[i]);
    const bool has_sign = is_float(formula.sources[i]) || (quirks & kFloatSigns) != 0;
    if ((sources[i].neg || sources[i].abs) && !has_sign) throw Unsupported();
  }
  if ((quirks & kAccumulates) != 0 && result.part == Part::word1) sources.back().part = result.part;

  const auto rest = choice<Modifiers::Rest>(syntax, "dst_unused",
                                            {"UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"});
  read_sdwa_part(syntax, "dst_sel", result);
  if (rest) {
    read.rest = *rest;
  } else if (bits_in(formula.result) == 16 &&
             (is_rdna(isa.chip) || (quirks & kKeepsHigh) != 0 || result.part == Part::word1)) {
    if (result.part == Part::whole) result.part = Part::word0;
    read.rest = Modifiers::Rest::kept;
  }

  read.dpp = read_dpp(syntax, isa);
  read.is_plain =
      !read.clamp && read.scale == 1 && !read.dpp && std::ranges::none_of(sources, has_mark);
  instruction.details = read;
}

}  // namespace kbench::emulator
