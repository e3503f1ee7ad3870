// For PyTorch's own headers: each row of the stand-in's table is a function of just that type.
namespace kbench::stand_in {
using TensorPair = std::tuple<at::Tensor, at::Tensor>;
using TensorTriple = std::tuple<at::Tensor, at::Tensor, at::Tensor>;
}  // namespace kbench::stand_in

namespace at {
void match_signatures() {
#define KBENCH_FUNCTION(result, name, overload, ...) static_cast<result (*)(__VA_ARGS__)>(at::name);
#define KBENCH_METHOD(result, name, overload, ...) \
  static_cast<result (Tensor::*)(__VA_ARGS__) const>(&Tensor::name);
#define KBENCH_OUT(name, overload, ...) \
  static_cast<Tensor& (*)(Tensor&, __VA_ARGS__)>(at::name##_out);
#define KBENCH_DEFAULT(...)
#include "../../../../src/stand_in/include/kbench/operators/table.h"
}
}  // namespace at
