import torch
import torch.nn.functional as F

BLOCK = 128


def dequantize(x: torch.Tensor, scales: torch.Tensor, block_rows: int) -> torch.Tensor:
    rows, cols = x.shape
    scales = scales.repeat_interleave(block_rows, dim=0).repeat_interleave(BLOCK, dim=1)
    return x.float() * scales[:rows, :cols]


def forward(
    a: torch.Tensor,
    a_scales: torch.Tensor,
    b: torch.Tensor,
    b_scales: torch.Tensor,
    bias: torch.Tensor,
) -> torch.Tensor:
    activations = dequantize(a, a_scales, 1).to(bias.dtype)
    return F.linear(activations, dequantize(b, b_scales, BLOCK).to(bias.dtype), bias)
