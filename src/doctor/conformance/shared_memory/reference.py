import torch


def forward(x: torch.Tensor) -> torch.Tensor:
    return torch.flip(x.transpose(1, 2), [2])
