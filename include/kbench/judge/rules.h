#pragma once

namespace kbench {

// Raise this with any change that can give the same kernel, task and settings another verdict.
// --resume, tune's progress and the cache of imports then keep nothing that older rules judged, and
// a kbench with other rules is refused as a remote end.
inline constexpr int kRulesVersion = 4;

}  // namespace kbench
