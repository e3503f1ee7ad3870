#include "wave.h"

#include <cstring>

#include "half.h"
#include "launch/launch.h"

namespace kbench::emulator {

u64 constant_bits(const Operand& operand, Number number) {
  if (operand.kind == Operand::Kind::real) {
    const auto value = std::bit_cast<double>(operand.value);
    const auto single = std::bit_cast<u32>(static_cast<float>(value));
    if (number == Number::bf16) return single >> 16;
    if (bits_in(number) == 16) return Half(static_cast<float>(value)).bits;
    return bits_in(number) == 64 ? operand.value : single;
  }
  if (operand.kind == Operand::Kind::literal && operand.value <= UINT32_MAX) {
    if (number == Number::f64) return operand.value << 32;
    if (number == Number::i64) return static_cast<u64>(i64{static_cast<i32>(operand.value)});
  }
  return bits_in(number) == 64 || number == Number::bit ? operand.value
                                                        : static_cast<u32>(operand.value);
}

u64 Wave::other_scalar(const Operand& operand, Number number) const {
  switch (operand.kind) {
    case Operand::Kind::scc:
      return scc ? 1 : 0;
    case Operand::Kind::vccz:
      return (pair(kVcc) & all_lanes()) == 0 ? 1 : 0;
    case Operand::Kind::execz:
      return exec() == 0 ? 1 : 0;
    default:
      return constant_bits(operand, number);
  }
}

const Lanes& Wave::lanes(const Operand& operand, Number number, Lanes& spare, int nth) const {
  if (operand.is_vector()) return v[operand.index + nth];
  if (operand.is_scalar()) {
    spare.fill(s[operand.index + nth]);
  } else {
    const bool is_high = bits_in(number) == 64 && nth % 2 == 1;
    spare.fill(static_cast<u32>(other_scalar(operand, number) >> (is_high ? 32 : 0)));
  }
  return spare;
}

void Wave::wide_lanes(const Operand& operand, Number number, WideLanes& into) const {
  if (!operand.is_vector()) return into.fill(scalar(operand, number));
  const u32* __restrict low = v[operand.index].data();
  const u32* __restrict high = v[operand.index + 1].data();
  for (int lane = 0; lane < kMostLanes; ++lane) into[lane] = low[lane] | u64{high[lane]} << 32;
}

void Wave::set_lanes(int vgpr, const Lanes& values, u64 mask) {
  Lanes& to = v[vgpr];
  if (mask == all_lanes()) {
    to = values;
    return;
  }
  Lanes chosen;
  expand_mask(mask, chosen);
  for (int lane = 0; lane < kMostLanes; ++lane) {
    chosen[lane] = (values[lane] & chosen[lane]) | (to[lane] & ~chosen[lane]);
  }
  to = chosen;
}

void Wave::set_wide_lanes(int vgpr, const WideLanes& values, u64 mask) {
  Lanes low;
  Lanes high;
  for (int lane = 0; lane < kMostLanes; ++lane) {
    low[lane] = static_cast<u32>(values[lane]);
    high[lane] = static_cast<u32>(values[lane] >> 32);
  }
  set_lanes(vgpr, low, mask);
  set_lanes(vgpr + 1, high, mask);
}

u64 Wave::address_of(const Instruction& instruction) const {
  return launch->program.object.base() + instruction.address;
}

u64 Wave::clock() const { return launch->clock; }

}  // namespace kbench::emulator
