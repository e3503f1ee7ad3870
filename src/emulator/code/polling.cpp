#include "polling.h"

#include <algorithm>

namespace kbench::emulator {
namespace polling {

constexpr std::ptrdiff_t kLongestLoop = 64;

using Loop = std::span<const Instruction>;

bool overlap(const Operand& a, const Operand& b) {
  return a.kind == b.kind && (a.is_scalar() || a.is_vector()) && a.index < b.index + b.count &&
         b.index < a.index + a.count;
}

// Whether the register holds another value on each turn. One that is only copied into does not.
bool varies(const Operand& used, Loop loop, int depth = 0) {
  constexpr int kLongestChain = 3;
  return std::ranges::any_of(loop, [&](const Instruction& writer) {
    const bool has_result =
        writer.role == Role::computes ? !writer.only_tests : writer.has_late_result;
    if (!has_result || !overlap(writer.operands[0], used)) return false;
    const Operand& source = writer.operands[1];
    return writer.role != Role::computes || writer.operand_count != 2 || depth == kLongestChain ||
           varies(source, loop, depth + 1);
  });
}

bool repeats_itself(const Instruction& access, Loop loop) {
  return access.has_late_result && (access.role == Role::loads || access.role == Role::updates) &&
         std::ranges::none_of(std::span(access.operands).subspan(1),
                              [&](const Operand& used) { return varies(used, loop); });
}

}  // namespace polling

std::vector<std::size_t> find_polls(std::span<const Instruction> instructions) {
  std::vector<std::size_t> polls;
  for (const Instruction& branch : instructions) {
    if (branch.role != Role::branches || branch.target > &branch ||
        &branch - branch.target > polling::kLongestLoop) {
      continue;
    }
    const polling::Loop loop(branch.target, &branch);
    // A branch back to a shared tail is no loop, and what it passes over uses what it loads.
    const auto does_work = [&](const Instruction& one) {
      return one.role == Role::stores || one.role == Role::meets || one.role == Role::leaves ||
             ((one.role == Role::loads || one.role == Role::updates) &&
              !polling::repeats_itself(one, loop));
    };
    if (std::ranges::any_of(loop, does_work)) continue;
    for (const Instruction& one : loop) {
      if (one.role == Role::loads || one.role == Role::updates)
        polls.push_back(&one - instructions.data());
    }
  }
  return polls;
}

}  // namespace kbench::emulator
