import torch


def forward(
    x: torch.Tensor, h: torch.Tensor, b: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    return x + h + b, -h, -b
