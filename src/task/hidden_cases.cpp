#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "cases.h"
#include "kbench/core/hash.h"

namespace kbench {
namespace {

constexpr int kDrawAttempts = 256;

// The standard distributions differ between libraries; these draws are the same everywhere.
class Draws {
 public:
  explicit Draws(std::uint64_t seed) : seed_(seed) {}

  // From 0 to `most`, inclusive.
  std::uint64_t up_to(std::uint64_t most) {
    const std::uint64_t bits = derive_seed(seed_, count_++);
    return most == std::numeric_limits<std::uint64_t>::max() ? bits : bits % (most + 1);
  }

  std::int64_t within(const VarySpec& range, bool favour_edges) {
    const auto low = static_cast<std::uint64_t>(range.low);
    const auto step = static_cast<std::uint64_t>(range.step);
    const std::uint64_t last = (static_cast<std::uint64_t>(range.high) - low) / step;
    return static_cast<std::int64_t>(low + step * (favour_edges ? edge(last) : up_to(last)));
  }

 private:
  // Each end a quarter of the time, and otherwise one of the first few values.
  std::uint64_t edge(std::uint64_t last) {
    const std::uint64_t choice = up_to(3);
    return choice == 0 ? 0 : choice == 1 ? last : up_to(std::min<std::uint64_t>(last, 7));
  }

  std::uint64_t seed_;
  std::uint64_t count_ = 0;
};

Dims redraw(const Dims& start, const std::vector<VarySpec>& vary, bool favour_edges, Draws& draws) {
  Dims drawn;
  for (const VarySpec& range : vary) {
    const Dim* original = find_dim(start, range.name);
    if (original == nullptr) continue;
    auto& value = drawn.emplace_back(*original).value;
    if (auto* list = std::get_if<Shape>(&value)) {
      for (std::int64_t& element : *list) element = draws.within(range, favour_edges);
    } else if (auto* real = std::get_if<double>(&value)) {
      *real = static_cast<double>(draws.within(range, favour_edges));
    } else {
      value = draws.within(range, favour_edges);
    }
  }
  return drawn;
}

Case draw_case(const TaskSchema& schema, const CaseSpec& spec, CaseTypes types, bool favour_edges,
               Draws draws) {
  const Case start = evaluate_case(schema, spec, types);
  for (int attempt = 1;; ++attempt) {
    // The edges of the ranges may all be invalid.
    const Dims drawn =
        redraw(start.dims, schema.vary, favour_edges && attempt <= kDrawAttempts / 4, draws);
    try {
      Case hidden = evaluate_case(schema, spec, types, drawn);
      // A size such as `H - 2` reaches 0 by chance, and no kernel was asked to expect that.
      if (has_empty_tensor(start) || !has_empty_tensor(hidden)) return hidden;
      throw InputError("it has an empty tensor, but every size must be at least 1");
    } catch (const InputError& error) {
      if (attempt < kDrawAttempts) continue;
      throw InputError(schema.vary[0].where,
                       fmt::format("vary gave no valid case in {} draws; the last was {}, and {}",
                                   kDrawAttempts, to_string(drawn), error.cause()));
    }
  }
}

}  // namespace

std::vector<Case> hidden_cases(const TaskSchema& schema, CaseTypes types, std::uint64_t seed) {
  std::vector<Case> cases;
  const std::uint64_t rotation = derive_seed(seed, "start") >> 1;
  for (std::size_t i = 0; i < kHiddenCases && !schema.vary.empty(); ++i) {
    CaseSpec spec = schema.smoke.empty() ? schema.listed[0]
                                         : schema.smoke[(rotation + i) % schema.smoke.size()];
    spec.name = default_case_name(CaseKind::hidden, i);
    spec.kind = CaseKind::hidden;
    spec.scored = spec.is_source = false;
    cases.push_back(draw_case(schema, spec, types, i == 0, Draws(derive_seed(seed, i))));
  }
  return cases;
}

}  // namespace kbench
