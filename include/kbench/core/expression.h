#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "kbench/core/error.h"

namespace kbench {

using Value = std::variant<std::int64_t, double>;

double to_double(const Value& value);
bool is_true(const Value& value);
std::string to_string(const Value& value);

// What the names in an expression mean. A member may throw InputError without a location.
class Scope {
 public:
  virtual ~Scope() = default;
  // A plain or qualified name: `B`, `tile::kRows`.
  [[nodiscard]] virtual std::optional<Value> value(std::string_view name) const = 0;
  // The first argument of numel() and size(): a tensor, or a dim that is a list.
  [[nodiscard]] virtual std::optional<std::vector<std::int64_t>> shape(std::string_view name) const;
  // The first argument of stride(), with one for each axis.
  [[nodiscard]] virtual std::optional<std::vector<std::int64_t>> strides(
      std::string_view tensor) const;
  // The size of the element in sizeof(dtype(t)).
  [[nodiscard]] virtual std::optional<std::size_t> element_size(std::string_view tensor) const;
  // arch("gfx942")
  [[nodiscard]] virtual std::optional<bool> is_arch(std::string_view name) const;
};

// C's expressions on 64-bit integers and doubles. Copies are cheap.
class Expression {
 public:
  Expression() = default;  // Evaluates to 0.

  // Throws InputError at `where` for bad syntax or an unknown function.
  static Expression parse(std::string_view text, Location where);

  // Throws InputError for an unknown name, an overflow or a division by zero.
  [[nodiscard]] Value evaluate(const Scope& scope) const;
  // Also throws if the value is not a whole number.
  [[nodiscard]] std::int64_t evaluate_integer(const Scope& scope) const;

  // What evaluating may ask of Scope::value, each once, whichever branches are taken.
  [[nodiscard]] std::vector<std::string> value_names() const;
  // Likewise of Scope::shape, Scope::strides and Scope::element_size.
  [[nodiscard]] std::vector<std::string> tensor_names() const;

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Location& where() const { return where_; }

  struct Node;

 private:
  std::shared_ptr<const Node> root_;
  std::string text_;
  Location where_;
};

}  // namespace kbench
