#include "name_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "buffers.h"
#include "name_table.h"

namespace kbench {
namespace {

// Visits each pragma, and each part of one that holds names.
class NameChecker {
 public:
  NameChecker(const KernelFile& file, std::span<const Case> cases, const Defines& defines)
      : names_(file, cases, defines), buffers_(file, cases.front()) {}

  void check(const Pragma& pragma) {
    where_ = pragma.where;
    if (loop_ != nullptr && !may_be_in_loop(pragma)) {
      throw InputError(where_, fmt::format("only `launch`, `zero` and `copy` may be in the loop "
                                           "that starts at {}",
                                           to_string(loop_->where)));
    }
    if (pragma.as<ForPragma>() != nullptr) loop_ = &pragma;
    std::visit(*this, pragma.action);
  }

  [[nodiscard]] PragmaNames result() const {
    if (loop_ != nullptr) throw InputError(loop_->where, "this `for` has no `#pragma kbench end`");
    return names_.result();
  }

  void operator()(const LaunchPragma& launch) {
    names_.use_kernel(launch.kernel, where_);
    for (const TemplatePiece& piece : launch.template_arguments) std::visit(*this, piece);
    if (loop_ != nullptr) usable_index_ = loop_->as<ForPragma>()->index;
    for (const Expression& axis : launch.grid) (*this)(axis);
    for (const Expression& axis : launch.block) (*this)(axis);
    (*this)(launch.shared_bytes);
    for (const LaunchArgument& argument : launch.arguments) check_argument(argument);
    usable_index_.clear();
    if (launch.condition) (*this)(*launch.condition);
  }

  void operator()(const ScratchPragma& scratch) {
    (*this)(scratch.count);
    names_.declare(scratch.name, NameTable::Kind::scratch, where_);
    if (const auto& size = buffers_.find(scratch.name)->element.own_size) (*this)(*size);
  }

  void operator()(const ZeroPragma& zero) { use_writable(zero.buffer); }

  void operator()(const CopyPragma& copy) {
    use_writable(copy.to);
    names_.use_buffer(copy.from, where_);
    if (copy.to == copy.from) throw InputError(where_, "cannot copy a buffer onto itself");
  }

  void operator()(const LetPragma& let) {
    (*this)(let.value);
    names_.declare(let.name, NameTable::Kind::let, where_);
  }

  void operator()(const ForPragma& loop) {
    (*this)(loop.count);
    if (indices_.insert(loop.index).second)
      names_.declare(loop.index, NameTable::Kind::index, where_);
  }

  void operator()(const EndPragma& /*end*/) {
    if (loop_ == nullptr) throw InputError(where_, "this `end` has no `#pragma kbench for`");
    loop_ = nullptr;
  }

  void operator()(const OptionPragma& /*option*/) {}
  void operator()(const RequirePragma& require) { (*this)(require.condition); }

  void operator()(const TunePragma& tune) {
    if (!tuned_.insert(tune.name).second) {
      throw InputError(where_, fmt::format("'{}' already has a `tune`", tune.name));
    }
  }

  void operator()(const std::string& /*text*/) {}
  void operator()(const BareName& bare) {
    check_index(bare.name);
    names_.use_template_name(bare.name, where_);
  }
  void operator()(const DTypeOf& dtype) { names_.use_buffer(dtype.tensor, where_); }

  void operator()(const Expression& expression) {
    for (const std::string& name : expression.value_names()) {
      check_index(name);
      names_.use_value(name, where_);
    }
    for (const std::string& name : expression.tensor_names()) names_.use_shape(name, where_);
  }

 private:
  static bool may_be_in_loop(const Pragma& pragma) {
    return pragma.as<LaunchPragma>() != nullptr || pragma.as<ZeroPragma>() != nullptr ||
           pragma.as<CopyPragma>() != nullptr || pragma.as<EndPragma>() != nullptr;
  }

  // Template arguments and conditions choose what is compiled, once for all turns.
  void check_index(const std::string& name) const {
    if (!indices_.contains(name) || name == usable_index_) return;
    throw InputError(where_,
                     fmt::format("'{}' is a loop's index, which serves only between the <<< and "
                                 ">>>, and in the arguments, of that loop's launches",
                                 name));
  }

  void check_argument(const LaunchArgument& argument) {
    for (const LaunchArgument& field : argument.fields) check_argument(field);
    if (argument.is_braced) return;
    if (!buffers_.is_pointer(argument)) return (*this)(*argument.number);
    const PointerArgument& pointer = *argument.pointer;
    if (!pointer.buffer.empty()) names_.use_buffer(pointer.buffer, where_);
    for (const PointerOffset& offset : pointer.offsets) {
      (*this)(offset.elements);
      if (offset.element_bytes) (*this)(*offset.element_bytes);
    }
  }

  void use_writable(const std::string& name) {
    names_.use_buffer(name, where_);
    if (!buffers_.find(name)->is_input) return;
    throw InputError(where_,
                     fmt::format("'{}' is an input, which must not change; only an output or "
                                 "a scratch buffer can be written",
                                 name));
  }

  NameTable names_;
  Buffers buffers_;
  std::set<std::string> tuned_;
  std::set<std::string> indices_;
  std::string usable_index_;
  const Pragma* loop_ = nullptr;  // The `for` that is open.
  Location where_;
};

}  // namespace

PragmaNames check_names(const KernelFile& file, std::span<const Case> cases,
                        const Defines& defines) {
  if (cases.empty()) return {};
  NameChecker checker(file, cases, defines);
  for (const Pragma& pragma : file.pragmas) checker.check(pragma);
  return checker.result();
}

std::string_view unqualified(std::string_view name) {
  const std::size_t colon = name.rfind(':');
  return colon == std::string_view::npos ? name : name.substr(colon + 1);
}

}  // namespace kbench
