# Wrong: weight.t() only swaps strides, but the kernel reads it as a contiguous [K, N] matrix.
import torch.nn as nn
from torch.utils.cpp_extension import load_inline

cuda_source = """
#include <torch/extension.h>

__global__ void fused_kernel(const float* x, const float* wt, const float* b, float* out,
                             int M, int N, int K, float scale) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= M * N) return;
    const int row = i / N, col = i % N;
    float acc = b[col];
    for (int k = 0; k < K; ++k) acc += x[row * K + k] * wt[k * N + col];
    out[i] = fmaxf(acc * scale, 0.0f);
}

torch::Tensor fused_linear(torch::Tensor x, torch::Tensor wt, torch::Tensor b, float scale) {
    const int M = x.size(0), K = wt.size(0), N = wt.size(1);
    auto out = torch::zeros({M, N}, x.options());
    fused_kernel<<<(M * N + 255) / 256, 256>>>(
        x.data_ptr<float>(), wt.data_ptr<float>(), b.data_ptr<float>(),
        out.data_ptr<float>(), M, N, K, scale);
    return out;
}
"""

ext = load_inline(
    name="fused_linear_t",
    cpp_sources="torch::Tensor fused_linear("
    "torch::Tensor x, torch::Tensor wt, torch::Tensor b, float scale);",
    cuda_sources=cuda_source,
    functions=["fused_linear"],
)


class ModelNew(nn.Module):
    def __init__(self, in_features, out_features, scale):
        super().__init__()
        self.linear = nn.Linear(in_features, out_features)
        self.scale = scale

    def forward(self, x):
        return ext.fused_linear(x, self.linear.weight.t(), self.linear.bias, self.scale)
