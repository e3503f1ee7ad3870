// Right: HIP spellings, packed accessors, a struct by value, and two outputs that are zeroed before
// the atomics.
#include <torch/extension.h>

#include <ATen/hip/HIPContext.h>
#include <hip/hip_runtime.h>
#include <vector>

struct Slab {
  int rows;
  float weight;
};

__global__ void moments_kernel(torch::PackedTensorAccessor32<float, 2, torch::RestrictPtrTraits> x,
                               float* mean, float* mean_square, Slab slab) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col >= x.size(1)) return;
  const int first = blockIdx.y * slab.rows;
  const int last = min(first + slab.rows, static_cast<int>(x.size(0)));
  float sum = 0.0f, squares = 0.0f;
  for (int row = first; row < last; ++row) {
    const float v = x[row][col];
    sum += v;
    squares += v * v;
  }
  atomicAdd(mean + col, sum * slab.weight);
  atomicAdd(mean_square + col, squares * slab.weight);
}

std::vector<torch::Tensor> forward(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.scalar_type() == torch::kFloat32,
              "x must be a float tensor on the GPU");
  const int rows = x.size(0), cols = x.size(1);
  hipStream_t stream = at::hip::getCurrentHIPStream();

  auto options = torch::TensorOptions().dtype(torch::kFloat32).device(x.device());
  auto mean = torch::zeros({cols}, options);
  auto mean_square = torch::empty({cols}, options);
  hipMemsetAsync(mean_square.data_ptr(), 0, cols * sizeof(float), stream);

  const Slab slab{128, 1.0f / rows};
  const dim3 grid((cols + 127) / 128, (rows + slab.rows - 1) / slab.rows);
  hipLaunchKernelGGL(moments_kernel, grid, dim3(128), 0, stream,
                     x.packed_accessor32<float, 2, torch::RestrictPtrTraits>(),
                     mean.data_ptr<float>(), mean_square.data_ptr<float>(), slab);
  return {mean, mean_square};
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward, "Column moments (HIP)"); }
