#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/core/error.h"

namespace kbench::host {

// What diagnostics call kbench's own part of a translation unit.
constexpr std::string_view kPreludeName = "<kbench>";

struct ThreadLocal {
  std::string symbol;
  std::size_t bytes = 0;
  bool is_shared = false;  // Otherwise it is part of a reference to dynamic shared memory.
};

// All that a function calls and uses, itself included.
struct Reach {
  std::set<std::string_view> symbols;
  std::optional<int> max_threads;  // Set if it reaches a kernel.
  bool may_wait = false;
};

// g++'s output, which must outlive this view of it.
class AssemblyListing {
 public:
  explicit AssemblyListing(std::string_view text);

  // The listing without the definitions of thread_locals().
  [[nodiscard]] const std::string& code() const { return code_; }
  [[nodiscard]] const std::vector<ThreadLocal>& thread_locals() const { return thread_locals_; }
  [[nodiscard]] const std::vector<std::string>& initialized_shared() const { return initialized_; }
  // The names of what lies in its data sections.
  [[nodiscard]] const std::vector<std::string_view>& variables() const { return variables_; }
  // Where the code is that would run at load time, if there is any.
  [[nodiscard]] std::optional<Location> static_initializer() const;

  [[nodiscard]] Reach reach(std::string_view function) const;
  // In the user's code. Empty if unknown.
  [[nodiscard]] Location first_use(std::string_view symbol) const;

 private:
  struct Place {
    std::string_view file;  // As a literal.
    int line = 0;
  };
  struct Definition {
    std::set<std::string_view> uses;
    std::optional<int> max_threads;
    bool may_wait = false;
  };

  bool read_label(std::string_view label);
  bool read_statement(std::string_view statement);
  void read_place(std::string_view operands);
  void read_uses(std::string_view operands);

  std::string code_;
  std::vector<ThreadLocal> thread_locals_;
  std::vector<std::string> initialized_;
  std::vector<std::string_view> variables_;
  std::map<std::string_view, Definition> definitions_;
  std::map<std::string_view, Place> first_uses_;
  bool runs_at_load_ = false;
  Place initializer_;

  // While reading.
  std::map<std::size_t, std::string_view> files_;
  std::string_view section_;
  std::string_view symbol_;
  std::size_t alignment_ = 0;
  Place place_;
};

}  // namespace kbench::host
