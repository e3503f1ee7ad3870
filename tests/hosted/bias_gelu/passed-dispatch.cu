// Right: the usual extension, with input checks, a device guard, a dtype dispatch and the current
// stream.
#include <torch/extension.h>

#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <cuda.h>
#include <cuda_runtime.h>

#define CHECK_CUDA(t) TORCH_CHECK(t.is_cuda(), #t " must be a CUDA tensor")
#define CHECK_CONTIGUOUS(t) TORCH_CHECK(t.is_contiguous(), #t " must be contiguous")
#define CHECK_INPUT(t) \
  CHECK_CUDA(t);       \
  CHECK_CONTIGUOUS(t)

template <typename scalar_t>
__global__ void bias_gelu_kernel(const scalar_t* __restrict__ x, const scalar_t* __restrict__ bias,
                                 scalar_t* __restrict__ out, int64_t total, int cols) {
  const int64_t i = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= total) return;
  const float v = static_cast<float>(x[i]) + static_cast<float>(bias[i % cols]);
  out[i] = static_cast<scalar_t>(0.5f * v * (1.0f + erff(v * 0.70710678f)));
}

torch::Tensor forward(torch::Tensor x, torch::Tensor bias) {
  CHECK_INPUT(x);
  CHECK_INPUT(bias);
  TORCH_CHECK(x.dim() == 2 && bias.numel() == x.size(1), "bias has ", bias.numel(),
              " values for x of ", x.sizes());
  const at::cuda::CUDAGuard guard(x.device());

  auto out = torch::empty_like(x);
  const int64_t total = x.numel();
  const int threads = 256;
  const int blocks = (total + threads - 1) / threads;
  cudaStream_t stream = at::cuda::getCurrentCUDAStream();

  AT_DISPATCH_FLOATING_TYPES_AND_HALF(x.scalar_type(), "bias_gelu", ([&] {
                                        bias_gelu_kernel<scalar_t><<<blocks, threads, 0, stream>>>(
                                            x.data_ptr<scalar_t>(), bias.data_ptr<scalar_t>(),
                                            out.data_ptr<scalar_t>(), total, x.size(1));
                                      }));
  const cudaError_t err = cudaGetLastError();
  TORCH_CHECK(err == cudaSuccess, "bias_gelu failed: ", cudaGetErrorString(err));
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward, "Bias and GELU (CUDA)"); }
