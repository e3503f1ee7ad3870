import torch


def forward(x: torch.Tensor) -> torch.Tensor:
    return torch.exp(x)
