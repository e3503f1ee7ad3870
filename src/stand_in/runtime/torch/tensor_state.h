#pragma once

#include <ATen/ATen.h>

#include "connection.h"

namespace kbench::stand_in {

using at::Tensor;
using Sizes = std::vector<std::int64_t>;

struct TensorState {
  bool on_host = false;  // Then it has real values.
  c10::ScalarType type = c10::kFloat;
  Sizes shape;
  Sizes strides;
  std::uint64_t storage = 0;
  std::int64_t offset = 0;  // In elements.

  // Throws if it is undefined.
  static TensorState& of(const Tensor& tensor);
  [[nodiscard]] std::uint64_t address() const { return storage + offset * c10::elementSize(type); }
};

Tensor tensor_with(TensorState state);
Sizes strides_for(c10::IntArrayRef shape, c10::MemoryFormat format = c10::MemoryFormat::Contiguous);
std::int64_t wrap_dim(std::int64_t dim, std::int64_t dims);

// As ask(), but a refusal is thrown as PyTorch would throw it.
Json ask_as_torch(Json request);
// Lets a caught exception be traced to the user's line.
void note_throw(const void* exception);
Json place_of_throw(const void* exception);

// The values of the protocol.
const char* python_name(c10::ScalarType type);
c10::ScalarType type_named(const std::string& name);
Json real_to_json(double value);
Json tensor_to_json(const Tensor& tensor);
Tensor tensor_from_json(const Json& value);

// Tensors on the host.
c10::Scalar read_element(c10::ScalarType type, std::uint64_t address);
void write_element(c10::ScalarType type, std::uint64_t address, const c10::Scalar& value);
// Broadcasts and converts, as copy_() does.
void copy_on_host(const Tensor& to, const Tensor& from);
// The few views that are computed for them. `args` are the operator's.
std::optional<Tensor> view_on_host(std::string_view name, const Tensor& self, const Json& args);

}  // namespace kbench::stand_in
