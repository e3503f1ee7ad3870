#pragma once

#include <algorithm>

#include "kbench/results/result.h"

namespace kbench {

inline constexpr std::string_view kSlowAttentionWarning =
    "the baseline's attention took PyTorch's slow math path, which inflates speedups";

// Whether it counts a time of attention's unfused path, which is far slower than a fused kernel.
inline bool scores_slow_attention(const CaseResult& one) {
  return one.scored && one.timing.reference_ms &&
         std::ranges::count(one.attention_backends, "math") > 0;
}

inline bool has_slow_baseline(const Result& result) {
  return std::ranges::any_of(result.cases, scores_slow_attention);
}

}  // namespace kbench
