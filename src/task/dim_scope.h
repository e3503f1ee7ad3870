#pragma once

#include <map>
#include <string>
#include <vector>

#include "schema.h"

namespace kbench {

// The names of one case: its dims, and the tensors added so far.
class DimScope : public Scope {
 public:
  // Evaluates the dims, each after those that it uses. Those in `drawn` keep the value given.
  DimScope(const std::vector<DimSpec>& specs, const Dims& drawn);
  explicit DimScope(Dims evaluated) : dims_(std::move(evaluated)) {}

  [[nodiscard]] std::optional<Value> value(std::string_view name) const override;
  [[nodiscard]] std::optional<Shape> shape(std::string_view name) const override;
  [[nodiscard]] std::optional<Shape> strides(std::string_view tensor) const override;

  [[nodiscard]] const Dims& dims() const { return dims_; }
  void add_tensor(const CaseTensor& tensor) {
    tensors_[tensor.name] = {tensor.dtype, tensor.shape, strides_of(tensor.shape, tensor.strides)};
  }

  // An entry that is the name of a list is spliced in.
  [[nodiscard]] Shape evaluate_list(const std::vector<Expression>& entries) const;

 private:
  void resolve(const DimSpec& spec, const std::vector<DimSpec>& specs,
               std::vector<std::string>& path);
  [[nodiscard]] const Shape* find_list(std::string_view name) const;

  Dims dims_;
  std::map<std::string, TensorLayout, std::less<>> tensors_;
};

}  // namespace kbench
