// Right, but cannot be recorded: the host reads a device value with item() to choose between two
// kernels.
#include <torch/extension.h>

template <bool kHasBias>
__global__ void bias_gelu_kernel(const float* x, const float* bias, float* out, int total,
                                 int cols) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= total) return;
  const float v = kHasBias ? x[i] + bias[i % cols] : x[i];
  out[i] = 0.5f * v * (1.0f + erff(v * 0.70710678f));
}

torch::Tensor forward(torch::Tensor x, torch::Tensor bias) {
  auto out = torch::empty_like(x);
  const int total = x.numel();
  const int cols = x.size(1);
  const int blocks = (total + 255) / 256;
  if (bias.abs().max().item<float>() > 0.0f) {
    bias_gelu_kernel<true><<<blocks, 256>>>(x.data_ptr<float>(), bias.data_ptr<float>(),
                                            out.data_ptr<float>(), total, cols);
  } else {
    bias_gelu_kernel<false>
        <<<blocks, 256>>>(x.data_ptr<float>(), nullptr, out.data_ptr<float>(), total, cols);
  }
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
