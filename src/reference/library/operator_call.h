#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/core/dispatch/Dispatcher.h>

#include <nlohmann/json.hpp>

#include "kbench/reference/library.h"

namespace kbench {

// The overload that a recorded operator means, with its arguments in the schema's order.
class OperatorCall {
 public:
  // Throws UnrecordableOp.
  OperatorCall(const LibraryOp& op, std::size_t operand_count);

  [[nodiscard]] const c10::FunctionSchema& schema() const { return handle_->schema(); }
  [[nodiscard]] std::vector<std::size_t> written_operands() const;
  // Whether the shape of its result may.
  [[nodiscard]] bool depends_on_values() const;
  // Every tensor that it returns. Any device among its arguments becomes `device`.
  [[nodiscard]] std::vector<at::Tensor> run(const std::vector<at::Tensor>& operands,
                                            at::Device device) const;

 private:
  std::optional<c10::OperatorHandle> handle_;
  std::vector<std::optional<nlohmann::json>> arguments_;  // Unset where the default serves.
};

}  // namespace kbench
