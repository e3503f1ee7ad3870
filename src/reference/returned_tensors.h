#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/core/ivalue.h>

#include "kbench/reference/reference.h"

namespace kbench {

// Each is a tensor, or else the name of its type.
using ReturnedValues = std::vector<c10::IValue>;

// One call of forward(), as it stands once it has been queued.
struct FinishedCall {
  Location where;
  ReturnedValues result;
  std::vector<at::Tensor> inputs;  // Over the judge's memory, all at version 0 before the call.
  std::vector<CaseTensor> declared;
  std::optional<at::ScalarType> widened;
  bool uncounted_writes = false;
};

std::unique_ptr<Outputs> make_outputs(FinishedCall call);

}  // namespace kbench
