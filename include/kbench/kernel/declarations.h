#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kbench {

// What a source declares in a namespace or a class, as far as its tokens tell.
struct DeclaredName {
  // A plain function is marked for neither side.
  enum class Kind {
    kernel,
    device_function,
    host_function,
    plain_function,
    shared_function,
    type,
    other
  };

  std::string name;  // Empty for an operator.
  Kind kind = Kind::other;
  std::string scope;  // Its namespaces, each with `::` after it.
  bool is_member = false;
  bool is_specialization = false;
  // Indices among the tokens of ScannedText(source).
  std::size_t first = 0;
  std::size_t head_last = 0;  // Where a function's body starts, or else `last`.
  std::size_t last = 0;
};

std::vector<DeclaredName> declared_names(std::string_view source);

}  // namespace kbench
