// Wrong: each thread takes a float4, and nothing handles the last numel % 4 values.
#include <torch/extension.h>

#include <cuda_runtime.h>

__device__ __forceinline__ float gelu(float v) { return 0.5f * v * (1.0f + erff(v * 0.70710678f)); }

__global__ void bias_gelu_vec4(const float4* x, const float* bias, float4* out, int quads,
                               int cols) {
  const int q = blockIdx.x * blockDim.x + threadIdx.x;
  if (q >= quads) return;
  float4 v = x[q];
  v.x = gelu(v.x + bias[(4 * q + 0) % cols]);
  v.y = gelu(v.y + bias[(4 * q + 1) % cols]);
  v.z = gelu(v.z + bias[(4 * q + 2) % cols]);
  v.w = gelu(v.w + bias[(4 * q + 3) % cols]);
  out[q] = v;
}

torch::Tensor forward(torch::Tensor x, torch::Tensor bias) {
  TORCH_CHECK(x.is_cuda() && bias.is_cuda(), "inputs must be on the GPU");
  x = x.contiguous();
  auto out = torch::empty(x.sizes(), x.options());
  const int quads = x.numel() / 4;
  bias_gelu_vec4<<<quads / 256 + 1, 256>>>(
      reinterpret_cast<const float4*>(x.data_ptr<float>()), bias.data_ptr<float>(),
      reinterpret_cast<float4*>(out.data_ptr<float>()), quads, x.size(1));
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
