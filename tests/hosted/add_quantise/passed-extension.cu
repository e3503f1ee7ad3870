// Right: each bound function gives its results in another way that extensions have.
#include <torch/extension.h>

#include "add.h"

void into(torch::Tensor x, torch::Tensor residual, torch::Tensor bias, torch::Tensor q) {
  TORCH_CHECK(c10::isFloat8Type(bias.scalar_type()) && x.stride(0) == x.size(1) + 3);
  if (x.numel() == 0) return;
  const auto launch = [&](auto zero) {
    using Fp8 = decltype(zero);
    TORCH_CHECK(float(std::numeric_limits<Fp8>::max()) >= 240);
    add<Fp8><<<x.size(0), 64>>>(x.data_ptr<float>(), residual.data_ptr<float>(),
                                bias.data_ptr<Fp8>(), q.data_ptr<Fp8>(), x.size(1), x.stride(0),
                                q.stride(0));
  };
  if (bias.scalar_type() == torch::kFloat8_e4m3fnuz) return launch(c10::Float8_e4m3fnuz(0.0f));
  launch(c10::Float8_e4m3fn(0.0f));
}

torch::Tensor typed(torch::Tensor x, torch::Tensor residual, torch::Tensor bias,
                    torch::ScalarType type) {
  torch::Tensor q = torch::empty(x.sizes(), x.options().dtype(type));
  into(x, residual, bias, q);
  return q;
}

torch::Tensor forward(torch::Tensor x, torch::Tensor residual, torch::Tensor bias) {
  return typed(x, residual, bias, bias.scalar_type());
}

std::vector<torch::Tensor> both(torch::Tensor x, torch::Tensor residual, torch::Tensor bias) {
  return {residual, forward(x, residual, bias).view(torch::kUInt8)};
}

std::vector<torch::Tensor> fresh(torch::Tensor x, torch::Tensor residual, torch::Tensor bias) {
  return both(x, residual.clone(), bias);
}

// This one is wrong.
torch::Tensor forgetful(torch::Tensor x, torch::Tensor residual, torch::Tensor bias) {
  return forward(x, residual.clone(), bias);
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("into", &into);
  m.def("typed", &typed);
  m.def("forward", &forward);
  m.def("both", &both);
  m.def("fresh", &fresh);
  m.def("forgetful", &forgetful);
}
