// out = 2 x, with PyTorch's streams, guards and checks in both spellings.
#include <ATen/cuda/CUDAContext.h>
#include <ATen/hip/impl/HIPStreamMasqueradingAsCUDA.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/hip/HIPStream.h>
#include <hip/hip_runtime.h>
#include <torch/extension.h>

template <class Real, int kFactor>
__global__ void scale(const Real* x, Real* out, long n) {
  for (long i = threadIdx.x; i < n; i += blockDim.x) out[i] = kFactor * x[i];
}

torch::Tensor forward(torch::Tensor x) {
  const at::cuda::OptionalCUDAGuard optional_guard(device_of(x));
  const c10::cuda::CUDAGuard guard(x.device());
  const at::cuda::CUDAStreamGuard stream_guard(at::cuda::getStreamFromPool());
  const hipStream_t stream = c10::hip::getCurrentHIPStreamMasqueradingAsCUDA().stream();
  TORCH_CHECK(stream == at::cuda::getCurrentCUDAStream(x.get_device()));
  TORCH_CHECK(at::cuda::getCurrentDeviceProperties()->warpSize == at::cuda::warp_size());

  torch::Tensor out = torch::empty_like(x);
  const int threads = max(min(x.numel(), 64), 1L);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(scale<float, 2>), dim3(1), threads, 0, stream,
                     x.data_ptr<float>(), out.data_ptr<float>(), x.numel());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  AT_CUDA_CHECK(hipDeviceSynchronize());
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
