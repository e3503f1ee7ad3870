// GELU as a PyTorch extension, which kbench judges as it stands.
// Task: tasks/level1/gelu
#include <torch/extension.h>

__global__ void gelu(const float* x, float* out, long n) {
  const long i = blockIdx.x * 256L + threadIdx.x;
  if (i < n) out[i] = 0.5f * x[i] * (1 + erff(x[i] * 0.70710678f));
}

torch::Tensor forward(torch::Tensor x) {
  auto out = torch::empty_like(x);
  const long n = x.numel();
  gelu<<<(n + 255) / 256, 256>>>(x.data_ptr<float>(), out.data_ptr<float>(), n);
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
