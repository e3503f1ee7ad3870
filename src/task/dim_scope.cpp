#include "dim_scope.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "kbench/core/limits.h"
#include "kbench/core/suggestion.h"

namespace kbench {

DimScope::DimScope(const std::vector<DimSpec>& specs, const Dims& drawn) : dims_(drawn) {
  Dims in_config_order;
  std::vector<std::string> path;
  for (const DimSpec& spec : specs) {
    resolve(spec, specs, path);
    in_config_order.push_back(*find_dim(dims_, spec.name));
  }
  dims_ = std::move(in_config_order);
}

void DimScope::resolve(const DimSpec& spec, const std::vector<DimSpec>& specs,
                       std::vector<std::string>& path) {
  if (find_dim(dims_, spec.name) != nullptr) return;
  if (const auto start = std::find(path.begin(), path.end(), spec.name); start != path.end()) {
    throw InputError(spec.where, fmt::format("dim '{0}' depends on itself: {1} -> {0}", spec.name,
                                             fmt::join(start, path.end(), " -> ")));
  }
  path.push_back(spec.name);
  for (const Expression& expression : spec.values) {
    for (const auto& names : {expression.value_names(), expression.tensor_names()}) {
      if (names.empty()) continue;
      for (const DimSpec& other : specs) {
        if (std::find(names.begin(), names.end(), other.name) != names.end())
          resolve(other, specs, path);
      }
    }
  }
  path.pop_back();

  Dim dim{spec.name};
  if (spec.is_list || find_list(spec.values[0].text()) != nullptr) {
    dim.value = evaluate_list(spec.values);
  } else {
    std::visit([&](auto number) { dim.value = number; }, spec.values[0].evaluate(*this));
  }
  dims_.push_back(std::move(dim));
}

std::optional<Value> DimScope::value(std::string_view name) const {
  const Dim* dim = find_dim(dims_, name);
  if (dim != nullptr) {
    if (const auto* whole = std::get_if<std::int64_t>(&dim->value)) return *whole;
    if (const auto* real = std::get_if<double>(&dim->value)) return *real;
  }
  if (shape(name)) {
    throw InputError(fmt::format("'{0}' is a {1}, not a number; use numel({0}) or size({0}, axis)",
                                 name, dim != nullptr ? "list" : "tensor"));
  }
  std::vector<std::string> known;
  for (const Dim& other : dims_) known.push_back(other.name);
  throw InputError(fmt::format("unknown dim '{}'{}", name, did_you_mean(name, known)));
}

std::optional<Shape> DimScope::shape(std::string_view name) const {
  if (const Shape* list = find_list(name)) return *list;
  const auto found = tensors_.find(name);
  return found == tensors_.end() ? std::nullopt : std::optional(found->second.shape);
}

std::optional<Shape> DimScope::strides(std::string_view tensor) const {
  const auto found = tensors_.find(tensor);
  return found == tensors_.end() ? std::nullopt : std::optional(found->second.strides);
}

const Shape* DimScope::find_list(std::string_view name) const {
  const Dim* dim = find_dim(dims_, name);
  return dim == nullptr ? nullptr : std::get_if<Shape>(&dim->value);
}

Shape DimScope::evaluate_list(const std::vector<Expression>& entries) const {
  Shape result;
  for (const Expression& entry : entries) {
    if (const Shape* list = find_list(entry.text())) {
      result.insert(result.end(), list->begin(), list->end());
    } else {
      result.push_back(entry.evaluate_integer(*this));
    }
    check_limit(result.size(), limits::kRank, "axes", entry.where());
  }
  return result;
}

}  // namespace kbench
