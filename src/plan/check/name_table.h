#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "name_check.h"

namespace kbench {

// The names that a pragma can see, as the pragmas are read in order. Members throw InputError.
class NameTable {
 public:
  enum class Kind { builtin, dim, list, tensor, scratch, let, index };

  NameTable(const KernelFile& file, std::span<const Case> cases, const Defines& defines);

  void declare(const std::string& name, Kind kind, const Location& where);

  void use_value(const std::string& name, const Location& where);
  void use_shape(const std::string& name, const Location& where) const;
  void use_buffer(const std::string& name, const Location& where) const;
  void use_template_name(const std::string& name, const Location& where);
  void use_kernel(const std::string& name, const Location& where) const;

  [[nodiscard]] bool is_buffer(const std::string& name) const;
  [[nodiscard]] PragmaNames result() const;

 private:
  [[nodiscard]] bool has(const std::string& name, Kind kind) const;
  [[nodiscard]] bool compiler_may_know(const std::string& name) const;
  void refuse_early_use(const std::string& name, const Location& where) const;
  [[noreturn]] void unknown(std::string_view what, const std::string& name,
                            const Location& where) const;
  void query(const std::string& name, const Location& where, bool may_be_absent);

  const KernelFile& file_;
  const Defines& defines_;
  std::map<std::string, Kind> kinds_;
  std::map<std::string, Location> declarations_;  // Of every let and scratch, read yet or not.
  std::vector<NameQuery> queries_;
  std::set<std::string> queried_;
};

}  // namespace kbench
