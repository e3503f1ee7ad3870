#pragma once

#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "kbench/kernel/code_tokens.h"

namespace kbench::split {

// The words before a declaration's name that decide its half, as bits.
enum Specifier : unsigned {
  kGlobal = 1U << 0,
  kDevice = 1U << 1,  // Or __constant__.
  kHost = 1U << 2,
  kShared = 1U << 3,
  kManaged = 1U << 4,
  kConstexpr = 1U << 5,
  kConst = 1U << 6,
  kCLinkage = 1U << 7,
};

struct Macro {
  std::string_view name;
  bool takes_arguments = false;
  std::vector<std::string_view> parameters;
  CodeTokens body;
};

// The source's own macros. Since no #if is evaluated, a name stands for all its definitions.
class Macros {
 public:
  explicit Macros(const ScannedText& source);

  [[nodiscard]] const std::deque<Macro>& all() const { return all_; }
  [[nodiscard]] const std::vector<const Macro*>& definitions(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const { return known_.contains(name); }

  // Of a keyword, or of what a macro stands for.
  [[nodiscard]] unsigned specifiers(std::string_view word) const;
  // Whether it stands for whole declarations or statements.
  [[nodiscard]] bool is_whole(std::string_view name) const;

 private:
  struct Known {
    std::vector<const Macro*> definitions;
    unsigned specifiers = 0;
    bool is_whole = false;
  };

  std::deque<Macro> all_;
  std::map<std::string_view, Known> known_;
};

}  // namespace kbench::split
