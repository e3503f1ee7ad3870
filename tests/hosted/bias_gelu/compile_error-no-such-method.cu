// Does not compile, with real PyTorch either: a C++ Tensor has size(), but no shape().
#include <torch/extension.h>

__global__ void bias_gelu_kernel(const float* x, const float* bias, float* out, int rows,
                                 int cols) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rows * cols) return;
  const float v = x[i] + bias[i % cols];
  out[i] = 0.5f * v * (1.0f + erff(v * 0.70710678f));
}

torch::Tensor forward(torch::Tensor x, torch::Tensor bias) {
  const int rows = x.shape(0);
  const int cols = x.shape(1);
  auto out = torch::empty_like(x);
  bias_gelu_kernel<<<(rows * cols + 255) / 256, 256>>>(x.data_ptr<float>(), bias.data_ptr<float>(),
                                                       out.data_ptr<float>(), rows, cols);
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
