import torch


def forward(
    x: torch.Tensor, residual: torch.Tensor, bias: torch.Tensor, fp8: torch.dtype
) -> tuple[torch.Tensor, torch.Tensor]:
    total = residual + x + bias.to(x.dtype)
    return total, total.to(fp8)
