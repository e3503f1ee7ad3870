// The scalar unit's floats, from gfx11.5 on.
#include "floats.h"
#include "names.h"
#include "parts.h"
#include "relations.h"
#include "scalar_row.h"

namespace kbench::emulator::alu::scalar_floats {

// Each means what its vector namesake does, and that row's driver can write a scalar.
void prepare_as_vector(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  require_scalars(instruction);
  std::string name = "v" + std::string(syntax.mnemonic.substr(1));
  if (name == "v_cvt_hi_f32_f16") {
    name = "v_cvt_f32_f16";
    instruction.operands[1].part = Operand::Part::word1;
  }
  const Meaning* namesake = Table::of(isa.chip).find(name);
  if (namesake == nullptr) throw Unsupported();
  instruction.execute = namesake->execute;
  instruction.formula = namesake->formula;
  instruction.detail = namesake->detail;
  namesake->prepare(instruction, syntax, isa);
}

template <class Float>
void compare(Wave& wave, const Instruction& instruction) {
  const bool keeps_denormals = (wave.mode >> (sizeof(Float) == 4 ? 4 : 6) & 1) != 0;
  const auto source = [&](int n) -> float {
    const auto value = from_word<Float>(
        static_cast<u32>(wave.scalar(instruction.operands[n], number_of<Float>())));
    return keeps_denormals ? value : flushed(value);
  };
  wave.scc = holds(source(0), source(1), static_cast<u32>(instruction.detail >> kQuirkBits));
}

template <class Float>
void add_type(Table& table) {
  table.add(typed<Float>("s_add s_sub s_mul s_fmac s_fmaak s_fmamk s_ceil s_floor s_trunc s_rndne "
                         "s_min s_max s_min_num s_max_num s_minimum s_maximum"),
            {run_lanewise, prepare_as_vector});
  for (i64 relations = 1; relations < 15; ++relations) {
    table.add(typed<Float>("s_cmp_" + std::string(kFloatComparisons[relations])),
              {compare<Float>, prepare_scalar, relations << kQuirkBits});
  }
}

}  // namespace kbench::emulator::alu::scalar_floats

void kbench::emulator::alu::add_scalar_floats(Table& table) {
  scalar_floats::add_type<Half>(table);
  scalar_floats::add_type<float>(table);
  table.add(
      "s_cvt_f32_i32 s_cvt_f32_u32 s_cvt_i32_f32 s_cvt_u32_f32 s_cvt_f16_f32 s_cvt_f32_f16 "
      "s_cvt_hi_f32_f16 s_cvt_pk_rtz_f16_f32",
      {run_lanewise, scalar_floats::prepare_as_vector});
}
