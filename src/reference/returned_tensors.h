#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/core/ivalue.h>

#include "kbench/reference/reference.h"

namespace kbench {

// Each is a tensor, or else the name of its type.
using ReturnedValues = std::vector<c10::IValue>;

// One call of a reference's function, as it stands once it has been queued.
struct FinishedCall {
  std::string function;
  Location where;
  ReturnedValues result;
  std::vector<at::Tensor> inputs;  // Over the judge's memory, all at version 0 before the call.
  std::vector<CaseTensor> declared;
  Widening widening = Widening::none;
  bool uncounted_writes = false;

  [[nodiscard]] bool changed_inputs() const;
  [[noreturn]] void refuse(const std::string& what_it_returns) const;
  // Throws InputError unless the results have the declared count, shapes and types.
  void check_results(const std::string& role) const;
  // Widened, contiguous, aligned, and apart from the inputs.
  [[nodiscard]] at::Tensor comparable(at::Tensor tensor) const;
};

at::ScalarType widened_type(const at::Tensor& tensor, Widening widening);

std::unique_ptr<Outputs> make_outputs(FinishedCall call);

}  // namespace kbench
