# Right: the weights have other names but the same order and shapes; at::matmul is followed by a
# kernel, in place.
import math

import torch
import torch.nn as nn
from torch.utils.cpp_extension import load_inline

source = """
#include <torch/extension.h>
#include <c10/cuda/CUDAStream.h>

__global__ void epilogue(float* y, const float* b, long total, int cols, float scale) {
    const long i = blockIdx.x * (long)blockDim.x + threadIdx.x;
    if (i < total) y[i] = fmaxf((y[i] + b[i % cols]) * scale, 0.0f);
}

torch::Tensor linear_scale_relu(torch::Tensor x, torch::Tensor w, torch::Tensor b, double scale) {
    auto y = at::matmul(x, w.t()).contiguous();
    const long total = y.numel();
    epilogue<<<(total + 255) / 256, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        y.data_ptr<float>(), b.data_ptr<float>(), total, y.size(1), static_cast<float>(scale));
    return y;
}
"""

ext = load_inline(
    name="linear_scale_relu_ext",
    cpp_sources=[
        "torch::Tensor linear_scale_relu("
        "torch::Tensor x, torch::Tensor w, torch::Tensor b, double scale);"
    ],
    cuda_sources=[source],
    functions=["linear_scale_relu"],
)


class ModelNew(nn.Module):
    def __init__(self, in_features, out_features, scale):
        super().__init__()
        self.w = nn.Parameter(torch.empty(out_features, in_features))
        self.b = nn.Parameter(torch.empty(out_features))
        nn.init.kaiming_uniform_(self.w, a=math.sqrt(5))
        nn.init.uniform_(self.b, -1 / math.sqrt(in_features), 1 / math.sqrt(in_features))
        self.scale = float(scale)

    def forward(self, x):
        if not x.is_cuda:
            x = x.cuda()
        return ext.linear_scale_relu(x, self.w, self.b, self.scale)
