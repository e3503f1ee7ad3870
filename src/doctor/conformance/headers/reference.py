import torch


def forward(x: torch.Tensor) -> torch.Tensor:
    return torch.exp(-torch.abs(x)) + torch.sqrt(torch.abs(x))
