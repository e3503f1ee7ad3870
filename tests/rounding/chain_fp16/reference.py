import torch
import torch.nn.functional as F


def forward(a: torch.Tensor, b: torch.Tensor, c: torch.Tensor) -> torch.Tensor:
    return F.silu(a) * b * 0.9 + c
