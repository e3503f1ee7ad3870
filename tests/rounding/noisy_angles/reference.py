import torch


def forward(x: torch.Tensor, position: torch.Tensor, rate: torch.Tensor) -> torch.Tensor:
    return x * torch.cos(position * rate)
