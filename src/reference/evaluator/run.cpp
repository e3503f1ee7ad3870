#include "evaluator/run.h"

#include <utility>

#include "kbench/core/limits.h"

namespace kbench::python {
namespace {

constexpr int kDeepestNesting = 2 * limits::kReferenceChainTokens;

thread_local Run* current_run = nullptr;

}  // namespace

Run::Run(const TensorRules& tensor_rules)
    : rules(tensor_rules), outer_(std::exchange(current_run, this)) {}

Run::~Run() {
  for (const std::weak_ptr<Scope>& captured : captured_) {
    if (const std::shared_ptr<Scope> scope = captured.lock()) scope->values.clear();
  }
  current_run = outer_;
}

Run& Run::current() { return *current_run; }

void Run::capture(const std::shared_ptr<Scope>& scope) {
  if (scope->is_prelude) return;  // It makes no such cycle, and its functions outlive the run.
  for (auto held = scope; held && !std::exchange(held->is_captured, true); held = held->outer) {
    captured_.push_back(held);
  }
}

at::ScalarType Run::observe(at::ScalarType dtype) {
  if (rules.seen == nullptr) {
    if (rules.is_widened && (dtype == at::kFloat || dtype == at::kDouble))
      throw NeedsOwnTypes{line};
    return dtype;
  }
  if (!rules.is_widened) return rules.seen->emplace_back(line, dtype).second;
  if (observations_ == rules.seen->size() || (*rules.seen)[observations_].first != line) {
    throw NeedsOwnTypes{line};  // The two runs took different branches.
  }
  return (*rules.seen)[observations_++].second;
}

Nesting::Nesting() {
  if (current_run->nesting == kDeepestNesting) {
    refuse("this nests deeper than the limit of " + std::to_string(kDeepestNesting));
  }
  ++current_run->nesting;
}

Nesting::~Nesting() { --current_run->nesting; }

}  // namespace kbench::python
