import torch
import torch.nn.functional as F

BLOCK = 32
MAGNITUDES = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0]


def dequantize(x: torch.Tensor, scales: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    values = torch.tensor(MAGNITUDES + [-size for size in MAGNITUDES], dtype=dtype, device=x.device)
    pairs = x.view(torch.uint8)
    codes = torch.stack([pairs & 15, pairs >> 4], dim=-1).view(x.size(0), -1, BLOCK)
    return (values[codes.int()] * scales.float().to(dtype).unsqueeze(-1)).flatten(1)


def forward(
    a: torch.Tensor,
    a_scales: torch.Tensor,
    b: torch.Tensor,
    b_scales: torch.Tensor,
    bias: torch.Tensor,
) -> torch.Tensor:
    return F.linear(dequantize(a, a_scales, bias.dtype), dequantize(b, b_scales, bias.dtype), bias)
