# Right: a kernel adds x in place, and PyTorch does the rest.
import torch
from torch.utils.cpp_extension import load_inline

SOURCE = """
__global__ void add(const float* x, float* residual, int D, long stride) {
  for (int i = threadIdx.x; i < D; i += 64)
    residual[blockIdx.x * D + i] += x[blockIdx.x * stride + i];
}
void add_to(torch::Tensor residual, torch::Tensor x) {
  add<<<x.size(0), 64>>>(x.data_ptr<float>(), residual.data_ptr<float>(), x.size(1), x.stride(0));
}
"""
extension = load_inline(
    "add_to",
    cpp_sources="void add_to(torch::Tensor residual, torch::Tensor x);",
    cuda_sources=SOURCE,
    functions=["add_to"],
)


class ModelNew(torch.nn.Module):
    def forward(self, x: torch.Tensor, residual: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
        if x.numel():
            extension.add_to(residual, x)
        residual += bias.float()
        return residual.to(bias.dtype)
