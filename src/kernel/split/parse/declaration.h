#pragma once

#include <optional>
#include <string>
#include <vector>

#include "macros.h"

namespace kbench::split {

constexpr std::size_t kNoToken = static_cast<std::size_t>(-1);

// One declaration in a namespace or a class. Its places are indices in `code`.
struct Declaration {
  enum class Kind { function, variable, type, alias, using_namespace, assertion, macro_use };

  const CodeTokens* code = nullptr;
  std::size_t first = 0;
  std::size_t end = 0;
  Kind kind = Kind::variable;
  unsigned specifiers = 0;
  // Those that it declares. None for an operator, or if a macro makes the name.
  std::vector<std::string_view> names;
  std::size_t body = kNoToken;  // The `{` of a function or a class.

  // Of a function.
  std::size_t name = kNoToken;
  std::size_t parameters = kNoToken;  // The `(`.
  std::size_t head_end = kNoToken;    // The body, or the `:` of a constructor.
  bool is_defaulted = false;          // Or deleted.
  bool is_specialization = false;

  std::string scope;  // The namespaces around it, each with `::` after it.
  bool is_member = false;
  std::optional<std::size_t> parent;  // The class, among all declarations.
  const Macro* macro = nullptr;       // The one in whose body it is.

  [[nodiscard]] bool has(unsigned any) const { return (specifiers & any) != 0; }
  [[nodiscard]] bool is_function() const { return kind == Kind::function; }
  [[nodiscard]] bool is_kernel() const { return is_function() && has(kGlobal); }
  [[nodiscard]] bool is_device_only() const { return has(kDevice) && !has(kHost | kGlobal); }
};

// A word whose brackets hold no parameters, such as `alignas`.
bool is_attribute(std::string_view word);

// The `>` of the template arguments that follow the name at `i`, or else what group_end() gives.
std::size_t item_end(const CodeTokens& code, std::size_t i);

// The declaration that starts at `first`, and ends by `limit`. It is never empty.
Declaration read_declaration(const CodeTokens& code, std::size_t first, std::size_t limit,
                             const Macros& macros);

}  // namespace kbench::split
