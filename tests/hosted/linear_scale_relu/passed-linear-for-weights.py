# Right: nn.Linear is kept for its weights alone, one tiled kernel does the work, and the scale
# is an argument.
import torch.nn as nn
from torch.utils.cpp_extension import load_inline

cuda_source = """
#include <torch/extension.h>
#include <cuda_runtime.h>

#define TILE 16

__global__ void fused_kernel(const float* x, const float* w, const float* b, float* out,
                             int M, int N, int K, float scale) {
    __shared__ float xs[TILE][TILE + 1], ws[TILE][TILE + 1];
    const int tx = threadIdx.x, ty = threadIdx.y;
    const int row = blockIdx.x * TILE + ty, col = blockIdx.y * TILE + tx;
    const int w_row = blockIdx.y * TILE + ty;
    float acc = 0.0f;
    for (int k0 = 0; k0 < K; k0 += TILE) {
        xs[ty][tx] = (row < M && k0 + tx < K) ? x[(size_t)row * K + k0 + tx] : 0.0f;
        ws[ty][tx] = (w_row < N && k0 + tx < K) ? w[(size_t)w_row * K + k0 + tx] : 0.0f;
        __syncthreads();
        for (int k = 0; k < TILE; ++k) acc += xs[ty][k] * ws[tx][k];
        __syncthreads();
    }
    if (row < M && col < N) out[(size_t)row * N + col] = fmaxf((acc + b[col]) * scale, 0.0f);
}

torch::Tensor fused_linear_cuda(torch::Tensor x, torch::Tensor w, torch::Tensor b, float scale) {
    TORCH_CHECK(x.is_cuda(), "x must be a CUDA tensor");
    const int M = x.size(0), K = x.size(1), N = w.size(0);
    auto out = torch::empty({M, N}, x.options());
    dim3 block(TILE, TILE), grid((M + TILE - 1) / TILE, (N + TILE - 1) / TILE);
    fused_kernel<<<grid, block>>>(x.data_ptr<float>(), w.data_ptr<float>(), b.data_ptr<float>(),
                                  out.data_ptr<float>(), M, N, K, scale);
    return out;
}
"""
cpp_source = (
    "torch::Tensor fused_linear_cuda("
    "torch::Tensor x, torch::Tensor w, torch::Tensor b, float scale);"
)

fused_linear = load_inline(
    name="fused_linear",
    cpp_sources=cpp_source,
    cuda_sources=cuda_source,
    functions=["fused_linear_cuda"],
    extra_cuda_cflags=["-O3"],
    verbose=False,
)


class ModelNew(nn.Module):
    def __init__(self, in_features, out_features, scale):
        super().__init__()
        self.linear = nn.Linear(in_features, out_features)
        self.scale = scale
        self.op = fused_linear

    def forward(self, x):
        return self.op.fused_linear_cuda(
            x.contiguous(), self.linear.weight, self.linear.bias, self.scale
        )
