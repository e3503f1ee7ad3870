// The libraries in the device half of an extension.
#include <hip/hip_fp8.h>
#include <torch/extension.h>

#include <hipcub/block/block_reduce.hpp>
#include <tuple>

#include "ck/utility/math.hpp"

#if defined(__gfx942__)
using Fp8 = __hip_fp8_e4m3_fnuz;
#else
using Fp8 = __hip_fp8_e4m3;
#endif

template <class Element>
__global__ void product(const Element* a, const Element* b, float* out, int64_t size) {
  using Reduce = hipcub::BlockReduce<float, 64, hipcub::BLOCK_REDUCE_RAKING>;
  __shared__ typename Reduce::TempStorage storage;
  const auto [row, column] = std::make_tuple(blockIdx.x / size, blockIdx.x % size);
  const int k = ck::math::min(int(threadIdx.x), int(size) - 1);
  const float term = float(a[row * size + k]) * float(b[k * size + column]);
  const float sum = Reduce(storage).Sum(threadIdx.x < size ? term : float(Fp8(0.0f)));
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

torch::Tensor forward(torch::Tensor a, torch::Tensor b) {
  torch::Tensor out = torch::empty({16, 16}, a.options().dtype(torch::kFloat32));
  product<at::Half>
      <<<256, 64>>>(a.data_ptr<at::Half>(), b.data_ptr<at::Half>(), out.data_ptr<float>(), 16);
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
