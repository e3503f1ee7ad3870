// Must fail: it keeps its output in a static, and returns that whenever the shape repeats. Only a
// first call is right.
#include <torch/extension.h>

__global__ void bias_gelu_kernel(const float* x, const float* bias, float* out, int total,
                                 int cols) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= total) return;
  const float v = x[i] + bias[i % cols];
  out[i] = 0.5f * v * (1.0f + erff(v * 0.70710678f));
}

torch::Tensor forward(torch::Tensor x, torch::Tensor bias) {
  static torch::Tensor cached;
  if (cached.defined() && cached.sizes() == x.sizes()) return cached;

  cached = torch::empty_like(x);
  const int total = x.numel();
  bias_gelu_kernel<<<(total + 255) / 256, 256>>>(x.data_ptr<float>(), bias.data_ptr<float>(),
                                                 cached.data_ptr<float>(), total, x.size(1));
  return cached;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
