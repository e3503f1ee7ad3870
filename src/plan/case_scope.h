#pragma once

#include <exception>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "buffers.h"
#include "constants.h"

namespace kbench {

// What a kernel file's pragmas come to in one case. Members throw InputError for a value that this
// case does not have, and NeedsConstants.
class CaseScope : public Scope {
 public:
  CaseScope(const KernelFile& file, const Case& which, const Target& target,
            const Constants& constants);

  [[nodiscard]] std::optional<Value> value(std::string_view name) const override;
  [[nodiscard]] std::optional<Shape> shape(std::string_view name) const override;
  [[nodiscard]] std::optional<Shape> strides(std::string_view name) const override;
  [[nodiscard]] std::optional<std::size_t> element_size(std::string_view tensor) const override;
  [[nodiscard]] std::optional<bool> is_arch(std::string_view name) const override;

  // A dim or a built-in value.
  [[nodiscard]] std::optional<Value> given_value(std::string_view name) const;
  [[nodiscard]] const Case& which() const { return case_; }
  [[nodiscard]] const Buffers& buffers() const { return buffers_; }
  [[nodiscard]] std::int64_t bytes_per_element(const PlannedBuffer& buffer) const;
  [[nodiscard]] std::int64_t bytes_of(const PlannedBuffer& buffer) const;

  // Gives every loop's index this value. Loops do not nest.
  void set_turn(std::int64_t turn);

  // The first `require` that is false, or null.
  [[nodiscard]] const Pragma* failed_requirement() const;
  [[nodiscard]] bool fires(const LaunchPragma& launch) const;
  // With its template arguments, as C++ spells them.
  [[nodiscard]] std::string kernel_name(const LaunchPragma& launch) const;

 private:
  // A fault counts only if the value is used: a launch that does not fire may divide by zero.
  using Deferred = std::variant<Value, std::exception_ptr>;
  [[nodiscard]] std::optional<Value> pragma_value(std::string_view name) const;
  [[nodiscard]] std::string spell(const TemplatePiece& piece) const;

  const KernelFile& file_;
  const Case& case_;
  Target target_;
  const Constants& constants_;
  Buffers buffers_;
  std::map<std::string, Deferred, std::less<>> lets_;
  std::map<std::string, Deferred, std::less<>> scratch_counts_;
};

}  // namespace kbench
