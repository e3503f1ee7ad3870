#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/kernel/scanner.h"

namespace kbench {

struct KernelDefinition {
  Location where;
  std::string scope;  // Its namespaces, each with `::` after it.
  std::vector<std::string> parameters;
  bool is_overloaded = false;
};

struct HostFunction {
  std::string name;
  std::string scope;
  std::vector<std::string> parameters;  // Empty where one has no name.
  bool is_defined = false;
  bool has_c_linkage = false;
  Location where;
};

// A call such as `m.def("forward", &gelu)`.
struct Binding {
  std::string name;
  std::vector<std::string> mentions;  // The names after the first argument, up to any lambda.
  std::optional<std::vector<std::string>> lambda_parameters;
};

// What a source declares, as far as its tokens tell.
struct SourceOutline {
  std::vector<KernelDefinition> kernels;             // By the number that its twin is given.
  std::map<std::string, Location> device_variables;  // By qualified name.
  std::vector<HostFunction> host_functions;          // Outside classes.
  std::vector<Binding> bindings;
  std::optional<InputError> unsupported;  // What the vendors' compilers take, and this cannot.
};

// CUDA or HIP with host code, as two halves in which every line keeps its number and its
// directives. Any text is accepted: what is not C++ is left for the compilers to refuse.
class SplitSource {
 public:
  // `source` is as KernelFile::source, and must outlive this.
  explicit SplitSource(std::string_view source);
  SplitSource(SplitSource&&) noexcept;
  ~SplitSource();

  [[nodiscard]] const ScannedText& text() const;
  [[nodiscard]] const SourceOutline& outline() const;

  // Plain C++, for the stand-in's <kbench/launch.h>. A kernel becomes a twin that reports its
  // arguments, and what only device code uses is gone.
  [[nodiscard]] const std::string& host_half() const;

  // The device code, with the types and constants that it or `other_code` names.
  [[nodiscard]] std::string device_half(std::string_view other_code) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kbench
