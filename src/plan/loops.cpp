#include "loops.h"

#include <fmt/format.h>

#include <algorithm>

#include "kbench/core/limits.h"

namespace kbench {

std::vector<PragmaTurn> unroll_loops(const KernelFile& file, const CaseScope& scope) {
  std::vector<PragmaTurn> turns;
  std::size_t launches = 0;  // In a loop, a `zero` or a `copy` counts as one.
  const auto add = [&](const Pragma& pragma, std::int64_t turn, bool counts) {
    if (counts && ++launches > limits::kLaunches) {
      throw InputError(pragma.where, fmt::format("more than {} launches, with loops unrolled",
                                                 limits::kLaunches));
    }
    turns.push_back({&pragma, turn});
  };
  const auto is_end = [](const Pragma& pragma) { return pragma.as<EndPragma>() != nullptr; };
  for (auto at = file.pragmas.begin(); at != file.pragmas.end(); ++at) {
    const auto* loop = at->as<ForPragma>();
    if (loop == nullptr) {
      add(*at, 0, at->as<LaunchPragma>() != nullptr);
      continue;
    }
    const auto body = at + 1;
    at = std::find_if(body, file.pragmas.end(), is_end);
    const std::int64_t count = body == at ? 0 : loop->count.evaluate_integer(scope);
    for (std::int64_t turn = 0; turn < count; ++turn) {
      for (auto inner = body; inner != at; ++inner) add(*inner, turn, true);
    }
  }
  return turns;
}

}  // namespace kbench
